import { useCallback, useSyncExternalStore } from 'react'

function everyMoment(notify: () => void): () => void {
  const timer = setInterval(notify, 100)
  return () => clearInterval(timer)
}

/** The whole seconds from now to a moment in epoch ms: below 0 once that is a second past, and 0 if there is none. */
export function useSecondsUntil(at: number | undefined): number {
  const read = useCallback(() => (at === undefined ? 0 : Math.ceil((at - Date.now()) / 1000)), [at])
  return useSyncExternalStore(everyMoment, read)
}
