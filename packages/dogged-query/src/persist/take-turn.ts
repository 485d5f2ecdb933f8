import { tabLocks } from '../platform/host.js'
import { startTimer } from '../platform/timer.js'

/** A tab may be frozen in the middle of its turn, so none waits longer than this, in ms. */
const LONGEST_WAIT = 5000

/** Gives the function that says whether the other tabs may have stopped waiting for this one since. */
export function timeTurn(): () => boolean {
  const since = Date.now()
  return () => !!tabLocks() && Date.now() - since >= LONGEST_WAIT
}

/** Runs `save` while no other tab saves under this name, so that none writes between its read and its write. */
export async function inTurn(name: string, save: () => Promise<void>): Promise<void> {
  const locks = tabLocks()
  if (!locks) return save()
  const patience = new AbortController()
  const stopWaiting = startTimer(() => patience.abort(), LONGEST_WAIT)
  let saving: Promise<void> | undefined
  const start = (): Promise<void> => {
    stopWaiting()
    saving ??= save()
    return saving
  }
  // A sandboxed page is refused every lock.
  await locks.request(`dogged-query:persist:${name}`, { signal: patience.signal }, start).catch(start)
}
