import { useQuery } from 'dogged-query/react'
import { type ReactNode, useEffect, useRef } from 'react'
import { DogProfile } from './dog-profile'
import { Playmates } from './playmates'
import { RunStatus } from './run-status'
import { useKennel } from './store'
import { links } from './store/route-slice'

export function DogDetail({ id }: { id: number }): ReactNode {
  const { value: dog, isLoading } = useQuery(useKennel, (state) => state.dog.at(id))
  const panel = useRef<HTMLElement>(null)

  // The list is endless, so tabbing from a card would never get here.
  useEffect(() => panel.current?.focus(), [])

  return (
    <section ref={panel} className="panel side" aria-label="Selected dog" tabIndex={-1}>
      <div className="row">
        <RunStatus label="Dog" of={(state) => state.dog.at(id)} />
        <a className="close" href={links.kennel} aria-label="Close" onClick={() => returnToCard(id)}>
          ×
        </a>
      </div>
      {isLoading && <p className="empty">Whistling for number {id}…</p>}
      {dog && <DogProfile dog={dog} />}
      <Playmates />
    </section>
  )
}

function returnToCard(id: number): void {
  document.querySelector<HTMLElement>(`.dog-list a[href="${links.dog(id)}"]`)?.focus()
}
