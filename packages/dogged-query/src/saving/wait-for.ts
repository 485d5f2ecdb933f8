import { startTimer } from '../platform/timer.js'

/** Resolves when `work` does, or after `limit` ms, since a storage may never answer. */
export function waitFor(work: Promise<unknown>, limit: number): Promise<void> {
  return new Promise((resolve) => {
    const cancel = startTimer(resolve, limit)
    work.then(cancel).then(resolve)
  })
}
