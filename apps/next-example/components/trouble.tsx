import { HttpError, type Status } from 'dogged-query'
import type { ReactNode } from 'react'
import { USER_CHANGED } from '@/kennel/api'
import { UserChanged } from './user-changed'

interface TroubleProps {
  status: Status
  error: Error | undefined
}

const isStillTrying = (status: Status): boolean => status === 'retrying' || status === 'paused'

const hasUserChanged = (error: Error | undefined): boolean =>
  error instanceof HttpError && error.status === USER_CHANGED

/** Why a query's value is missing or may be old, if so. */
export function LoadTrouble({ status, error }: TroubleProps): ReactNode {
  if (hasUserChanged(error)) return <UserChanged />
  if (error) return <p role="alert">This could not be brought up to date. Reload to try again.</p>
  return isStillTrying(status) && <p role="status">Waiting for the server…</p>
}

/** What is known of a write that has not succeeded. Only a refusal shows that it did not happen. */
export function SaveTrouble({ status, error }: TroubleProps): ReactNode {
  if (hasUserChanged(error)) return <UserChanged />
  if (error instanceof HttpError && [404, 422].includes(error.status)) {
    return (
      <p role="alert">Not saved: {(error.body as { error?: string } | undefined)?.error ?? error.message}.</p>
    )
  }
  if (error) return <p role="alert">This may or may not have been saved. Check before you send it again.</p>
  return (
    isStillTrying(status) && (
      <p role="status">Not confirmed yet. Keep this page open, and it will be sent again.</p>
    )
  )
}
