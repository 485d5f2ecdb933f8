import type { ReactNode } from 'react'
import type { DogId } from '../../../protocol/dogs'
import { links } from '../../route'
import { useApp } from '../../store'
import { ignoreRestOfDoubleClick } from '../../ui/double-click'
import { deleteDog } from './data'

/** The deletions that have not been sent yet. They are the same in every tab, and after a reload. */
export function UndoList(): ReactNode {
  const calls = useApp((state) => deleteDog(state).calls)

  function undo(dogId: DogId, cancel: () => void): void {
    ignoreRestOfDoubleClick()
    cancel()
    location.assign(links.dog(dogId))
  }

  return (
    <ul className="deletions" aria-label="Deleted dogs" aria-live="polite">
      {calls
        .filter((call) => call.status === 'delayed')
        .map(({ id, input, cancel }) => (
          <li key={id}>
            <p>
              Deleted <strong>{input.name}</strong>.
            </p>
            <button type="button" onClick={() => undo(input.id, cancel)}>
              Undo
            </button>
          </li>
        ))}
    </ul>
  )
}
