import type { ReactNode } from 'react'
import type { KnownDog } from '../../../protocol/dogs'
import { useApp } from '../../store'
import { editDog } from './data'

/** A dog that is known only from a list has no diary for a change to show on, so its waiting notes stand in. */
export function Diary({ dog }: { dog: KnownDog }): ReactNode {
  const pending = useApp((state) => editDog(state).pending)
  const waiting = pending.flatMap(({ id, change }) =>
    id === dog.id && change.type === 'note' ? change.text : [],
  )

  return (
    <ol className="notes" aria-label="Diary" aria-live="polite">
      {(dog.notes ?? waiting).map((note, position) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: notes are only appended, and two may read the same
        <li key={position}>{note}</li>
      ))}
    </ol>
  )
}
