import type { ReactNode } from 'react'
import type { DogId } from '../../../protocol/dogs'
import { links } from '../../route'
import { useApp } from '../../store'
import { describeError } from '../../ui/describe-error'
import { dogRecords } from '../dog-records'
import { admitDog } from './data'

/** Goes by the dog's record, so it follows a rename, and says nothing once the dog is deleted. */
function Arrival({ id, isSaved }: { id: DogId; isSaved: boolean }): ReactNode {
  const dog = useApp(dogRecords.at(id)).value
  if (!dog) return null
  const link = <a href={links.dog(id)}>{dog.name}</a>
  return isSaved ? (
    <p>{link} was admitted.</p>
  ) : (
    <p>
      Admitting {link} the {dog.breed}…
    </p>
  )
}

/** Reads the effect itself, not one hook's calls, so it also shows what was sent before a reload or from another tab. */
export function Arrivals(): ReactNode {
  const { pending, status, lastFailure, value: latest } = useApp(admitDog)

  return (
    <div role="status" aria-label="Arrivals" className="arrivals">
      {pending.map(({ ref, id }) => (
        <Arrival key={ref} id={id} isSaved={false} />
      ))}
      {(lastFailure || status === 'paused') && (
        <p className="muted">{lastFailure && `${describeError(lastFailure)}. `}Waiting to try again.</p>
      )}
      {latest && <Arrival id={latest.id} isSaved />}
    </div>
  )
}
