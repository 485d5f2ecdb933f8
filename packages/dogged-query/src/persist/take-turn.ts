import { tabLocks } from '../platform/host.js'
import { startTimer } from '../platform/timer.js'

/** A tab may be frozen in the middle of its turn, so none waits longer than this, in ms. */
const LONGEST_WAIT = 5000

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
