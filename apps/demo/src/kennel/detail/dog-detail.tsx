import { useQuery } from 'dogged-query/react'
import { type ReactNode, useEffect, useRef } from 'react'
import { NO_SUCH_DOG } from '../../../protocol/dogs'
import { links } from '../../route'
import { useApp } from '../../store'
import { dogRecords } from '../dog-records'
import { RunStatus } from '../run-status'
import { dogDetails } from './data'
import { DogProfile } from './dog-profile'
import { Playmates } from './playmates'

export function DogDetail({ id }: { id: number }): ReactNode {
  const { value, error, isLoading } = useQuery(useApp, dogDetails.at(id))
  // What a list has told of the dog is enough to start with, even offline.
  const known = useApp(dogRecords.at(id)).value
  // A query keeps its last good value through any failure, but this one says that there is no such dog.
  const isMissing = error?.body?.code === NO_SUCH_DOG
  const dog = isMissing ? undefined : (value ?? known)
  const panel = useRef<HTMLElement>(null)

  useEffect(() => panel.current?.focus(), [])

  return (
    <section ref={panel} className="panel side" aria-label="Selected dog" tabIndex={-1}>
      <div className="row">
        <RunStatus label="Dog" of={dogDetails.at(id)} />
        <a className="close" href={links.kennel} aria-label="Close">
          ×
        </a>
      </div>
      {isMissing && <p className="empty">The server knows of no such dog.</p>}
      {isLoading && !dog && <p className="empty">Whistling for number {id}…</p>}
      {dog && (
        <>
          <DogProfile dog={dog} />
          <Playmates />
        </>
      )}
    </section>
  )
}
