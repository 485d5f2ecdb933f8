import { type ReactNode, useRef } from 'react'
import type { DogSummary } from '../../protocol/dogs'
import { countOf } from '../ui/count-of'
import { Portrait } from './portrait'
import { useKennel } from './store'
import { links } from './store/route-slice'

export function DogCard({ dog }: { dog: DogSummary }): ReactNode {
  const isSelected = useKennel((state) => state.selectedId === dog.id)
  const interest = useRef<AbortController>(null)

  // Losing interest stops any retries, and still lets a request in flight fill the cache.
  function loseInterest(): void {
    interest.current?.abort()
  }

  function prefetch(): void {
    loseInterest()
    interest.current = new AbortController()
    useKennel.getState().dog.at(dog.id).load({ signal: interest.current.signal })
  }

  return (
    <a
      className="dog-card"
      href={links.dog(dog.id)}
      aria-current={isSelected}
      onPointerEnter={prefetch}
      onFocus={prefetch}
      onPointerLeave={loseInterest}
      onBlur={loseInterest}
    >
      <Portrait dog={dog} />
      <strong>{dog.name}</strong>
      <small>{dog.breed}</small>
      {dog.treats > 0 && <span className="treats">{countOf(dog.treats, 'treat')}</span>}
    </a>
  )
}
