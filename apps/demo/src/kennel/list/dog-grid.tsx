import { type KeyboardEvent, type ReactNode, useState } from 'react'
import type { DogId, DogSummary } from '../../../protocol/dogs'
import { useApp } from '../../store'
import { DogCard } from '../dog-card'
import { dogRecords } from '../dog-records'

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
  // A record's key stays the same when a new dog gets its number, so its card keeps the focus.
  const records = dogRecords(useApp.getState())
  const [focusedId, setFocusedId] = useState<DogId>()
  const tabStop = dogs.find((dog) => dog.id === focusedId) ?? dogs[0]

  return (
    <ul className="dog-grid" aria-label="Use the arrow keys to move" aria-busy={isBusy} onKeyDown={moveFocus}>
      {dogs.map((dog) => (
        <li key={records.at(dog.id).key} onFocus={() => setFocusedId(dog.id)}>
          <DogCard dog={dog} isTabStop={dog === tabStop} />
        </li>
      ))}
    </ul>
  )
}
