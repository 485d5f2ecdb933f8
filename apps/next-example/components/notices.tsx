'use client'

import { HttpError } from 'dogged-query'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { USER_CHANGED } from '@/kennel/api'
import { useKennelStore } from '@/kennel/provider'
import type { Failure } from '@/kennel/store'
import { UserChanged } from './user-changed'

/** Only a refusal shows that a write did not happen. */
function describe({ what, error }: Failure): string {
  const isRefusal = error instanceof HttpError && [404, 422, USER_CHANGED].includes(error.status)
  if (!isRefusal) return `${what} may or may not have been saved. Check before you send it again.`
  const body = error.body as { error?: string } | undefined
  return `${what} was not saved: ${body?.error ?? error.message}.`
}

/** What the user must hear of on any page. */
export function Notices(): ReactNode {
  const { userChangedAt, failures, setFailure } = useStore(useKennelStore())

  return (
    <div className="notices">
      {Object.entries(failures).map(
        ([form, failure]) =>
          failure && (
            <div key={form}>
              <p role="alert">{describe(failure)}</p>
              {/* The second half of a double click would dismiss the notice that takes this one's place. */}
              <button type="button" onClick={({ detail }) => detail <= 1 && setFailure(form, undefined)}>
                Dismiss
              </button>
            </div>
          ),
      )}
      {userChangedAt !== undefined && <UserChanged />}
    </div>
  )
}
