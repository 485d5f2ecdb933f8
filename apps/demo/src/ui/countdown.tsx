import { type ReactNode, useCallback, useSyncExternalStore } from 'react'

function everyMoment(notify: () => void): () => void {
  const timer = setInterval(notify, 100)
  return () => clearInterval(timer)
}

/** Reads "in 2 s" until the moment comes, and "now" from then on or if there is none. */
export function Countdown({ to }: { to: number | undefined }): ReactNode {
  const readSeconds = useCallback(() => (to === undefined ? 0 : Math.ceil((to - Date.now()) / 1000)), [to])
  const seconds = useSyncExternalStore(everyMoment, readSeconds)
  return seconds > 0 ? `in ${seconds} s` : 'now'
}
