import { memo, type ReactNode, useRef } from 'react'
import type { DogSummary } from '../../protocol/dogs'
import { links } from '../route'
import { useApp } from '../store'
import { countOf } from '../ui/count-of'
import { dogDetails } from './detail/data'
import { Portrait } from './portrait'
import { ToyBadge } from './toys/toy-badge'

interface DogCardProps {
  dog: DogSummary
  isTabStop?: boolean
}

// A dog that a change does not touch stays the same object, so its card need not render again.
export const DogCard = memo(function DogCard({ dog, isTabStop = true }: DogCardProps): ReactNode {
  const isSelected = useApp((state) => state.selectedId === dog.id)
  const interest = useRef<AbortController>(null)

  // Losing interest stops any retries, and still lets a request in flight fill the cache.
  function loseInterest(): void {
    interest.current?.abort()
  }

  function prefetch(): void {
    loseInterest()
    interest.current = new AbortController()
    dogDetails(useApp.getState()).at(dog.id).load({ signal: interest.current.signal })
  }

  return (
    <a
      className="dog-card"
      href={links.dog(dog.id)}
      tabIndex={isTabStop ? 0 : -1}
      aria-current={isSelected}
      onPointerEnter={prefetch}
      onFocus={prefetch}
      onPointerLeave={loseInterest}
      onBlur={loseInterest}
    >
      <Portrait dog={dog} />
      <strong title={dog.name}>{dog.name}</strong>
      <small>{dog.breed}</small>
      <ToyBadge dogId={dog.id} />
      {dog.treats > 0 && <span className="treats">{countOf(dog.treats, 'treat')}</span>}
    </a>
  )
})
