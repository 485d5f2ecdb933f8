import type { ReactNode } from 'react'
import { useSecondsUntil } from './use-seconds-until'

/** Reads "in 2 s" until the moment comes, and "now" from then on or if there is none. */
export function Countdown({ to }: { to: number | undefined }): ReactNode {
  const seconds = useSecondsUntil(to)
  return <span className="countdown">{seconds > 0 ? `in ${seconds} s` : 'now'}</span>
}
