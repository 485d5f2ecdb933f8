import type { ReactNode } from 'react'
import type { DogSummary } from '../../../protocol/dogs'
import { links } from '../../route'
import { useApp } from '../../store'
import { ignoreRestOfDoubleClick } from '../../ui/double-click'
import { writeTo } from '../outbox/writes'
import { deleteDog } from './data'

export function DeleteButton({ dog }: { dog: DogSummary }): ReactNode {
  const trigger = useApp((state) => deleteDog(state).trigger)

  function remove(): void {
    ignoreRestOfDoubleClick()
    trigger({ kind: 'deletion', breed: dog.breed, ...writeTo(dog) })
    location.replace(links.kennel)
  }

  return (
    <button type="button" className="problem" onClick={remove}>
      Delete
    </button>
  )
}
