import type { Status } from 'dogged-query'
import type { ReactNode } from 'react'
import { hasUserChanged } from '@/kennel/http-api'

const isStillTrying = (status: Status): boolean => status === 'retrying' || status === 'paused'

/** Why a query's value is missing or may be old, if so. A change of user has its own notice. */
export function LoadTrouble({ status, error }: { status: Status; error: Error | undefined }): ReactNode {
  if (hasUserChanged(error)) return null
  if (error) return <p role="alert">This could not be brought up to date. Reload to try again.</p>
  return isStillTrying(status) && <p role="status">Waiting for the server…</p>
}

/** Says that a write is still being tried. One that has failed has its own notice. */
export function SaveTrouble({ status }: { status: Status }): ReactNode {
  return (
    isStillTrying(status) && (
      <p role="status">Not confirmed yet. Keep this tab open, and it will be sent again.</p>
    )
  )
}
