import { type KeyboardEvent, type ReactNode, useState } from 'react'
import type { DogSummary } from '../../../protocol/dogs'
import { DogCard } from '../dog-card'

interface DogGridProps {
  dogs: DogSummary[]
  isBusy: boolean
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const cards = [...event.currentTarget.querySelectorAll('a')]
  const columns = getComputedStyle(event.currentTarget).gridTemplateColumns.split(' ').length
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key]
  // With Alt or Command, an arrow is the browser's Back or Forward.
  if (!step || event.altKey || event.metaKey) return
  event.preventDefault()
  cards[cards.indexOf(event.target as HTMLAnchorElement) + step]?.focus()
}

/** The list is endless, so it is one stop for Tab, and the arrow keys move within it. */
export function DogGrid({ dogs, isBusy }: DogGridProps): ReactNode {
  const [focusedId, setFocusedId] = useState<number>()
  const tabStop = dogs.find((dog) => dog.id === focusedId) ?? dogs[0]

  return (
    <ul className="dog-grid" aria-label="Use the arrow keys to move" aria-busy={isBusy} onKeyDown={moveFocus}>
      {dogs.map((dog) => (
        <li key={dog.id} onFocus={() => setFocusedId(dog.id)}>
          <DogCard dog={dog} isTabStop={dog === tabStop} />
        </li>
      ))}
    </ul>
  )
}
