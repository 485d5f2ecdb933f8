import { useQuery } from 'dogged-query/react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { type DogId, NO_SUCH_DOG } from '../../../protocol/dogs'
import { links } from '../../route'
import { useApp } from '../../store'
import { deleteDog } from '../delete/data'
import { dogRecords } from '../dog-records'
import { RunStatus } from '../run-status'
import { dogDetails } from './data'
import { DogProfile } from './dog-profile'
import { Playmates } from './playmates'

export function DogDetail({ id }: { id: DogId }): ReactNode {
  const { value, status, error, isLoading } = useQuery(useApp, dogDetails.at(id))
  // What a list has told of the dog is enough to start with, even offline.
  const known = useApp(dogRecords.at(id)).value
  // A query keeps its last good value through any failure, but this one says that there is no such dog.
  // A refetch clears the error, so it is remembered until a reply says otherwise.
  const [wasMissing, setWasMissing] = useState(false)
  const isMissing = error?.body?.code === NO_SUCH_DOG || (wasMissing && status !== 'success')
  if (isMissing !== wasMissing) setWasMissing(isMissing)
  // A removal takes the dog out of lists and its record, and leaves its own page's value as it was.
  const isBeingDeleted = useApp((state) => deleteDog(state).pending.some((deletion) => deletion.id === id))
  const isDeleted = isBeingDeleted || (!!value && !known)
  const dog = isMissing || isDeleted ? undefined : (value ?? known)
  const panel = useRef<HTMLElement>(null)

  useEffect(() => panel.current?.focus(), [])

  // Once a new dog has its number, the address has it too, and so works in any browser.
  const savedId = dog?.id ?? id
  useEffect(() => {
    if (savedId !== id) location.replace(links.dog(savedId))
  }, [savedId, id])

  return (
    <section ref={panel} className="panel side" aria-label="Selected dog" tabIndex={-1}>
      <div className="row">
        {typeof savedId === 'string' && !error ? (
          <p className="run-status" data-status="paused">
            <strong>Not on the server yet</strong>
          </p>
        ) : (
          <RunStatus label="Dog" of={dogDetails.at(id)} />
        )}
        <a className="close" href={links.kennel} aria-label="Close">
          ×
        </a>
      </div>
      {isMissing && <p className="empty">The server knows of no such dog.</p>}
      {isDeleted && !isMissing && <p className="empty">This dog has been deleted.</p>}
      {isLoading && !dog && !isDeleted && !isMissing && <p className="empty">Whistling for this dog…</p>}
      {dog && (
        <>
          <DogProfile dog={dog} />
          <Playmates />
        </>
      )}
    </section>
  )
}
