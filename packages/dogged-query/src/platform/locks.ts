import { tabLocks } from './host.js'

const untilAborted = (signal: AbortSignal): Promise<unknown> | undefined =>
  signal.aborted ? undefined : new Promise((release) => signal.addEventListener('abort', release))

/**
 * Waits for a Web Lock, calls `onGranted`, and keeps the lock until `signal` aborts, which also leaves its queue.
 * A tab that has no locks, or is refused them as a sandboxed page is, has nobody to wait for.
 */
export function takeLock(name: string, signal: AbortSignal, onGranted?: () => void): void {
  const keep = (): Promise<unknown> | undefined => {
    if (!signal.aborted) onGranted?.()
    return untilAborted(signal)
  }
  const request = tabLocks()?.request(name, { signal }, keep)
  if (request) request.catch(keep)
  else Promise.resolve().then(keep)
}

/** Takes a Web Lock only if it is free, keeps it until `signal` aborts, and says whether it was free. */
export function takeLockIfFree(name: string, signal: AbortSignal): Promise<boolean> {
  return new Promise((answer) => {
    const keep = (lock: Lock | null): unknown => {
      answer(!!lock)
      return lock && untilAborted(signal)
    }
    const request = tabLocks()?.request(name, { ifAvailable: true }, keep)
    if (request) request.catch(() => answer(true))
    else answer(true)
  })
}

/** The names of the Web Locks that any tab has at present. */
export async function takenLocks(): Promise<Set<string | undefined>> {
  const snapshot = await tabLocks()
    ?.query()
    .catch(() => undefined)
  return new Set(snapshot?.held?.map((lock) => lock.name))
}
