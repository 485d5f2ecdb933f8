import { onQueryEvent } from 'dogged-query'
import { type ReactNode, useEffect, useState } from 'react'
import { countOf } from '../ui/count-of'
import { describeError } from '../ui/describe-error'
import { useKennel } from './store'

/** Listens to the store, not to a call, because an edit may have been made before the last reload. */
export function OutboxStatus(): ReactNode {
  const waiting = useKennel((state) => state.editDog.pending.length)
  const [failure, setFailure] = useState<Error>()

  useEffect(
    () =>
      onQueryEvent(useKennel, ({ type, name, error }) => {
        if (type === 'error' && name === 'editDog') setFailure(error)
      }),
    [],
  )

  return (
    <>
      <p role="status" aria-label="Outbox" className="outbox" data-waiting={waiting > 0}>
        {waiting > 0 ? `${countOf(waiting, 'edit')} waiting` : 'No edits waiting'}
      </p>
      {failure && (
        <div role="alert" className="banner toast">
          <p>An edit was undone: {describeError(failure)}</p>
          <button type="button" onClick={() => setFailure(undefined)}>
            Dismiss
          </button>
        </div>
      )}
    </>
  )
}
