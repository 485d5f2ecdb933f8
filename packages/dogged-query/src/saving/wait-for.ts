import { startTimer } from '../platform/timer.js'
import type { Runtime } from '../store/runtime.js'
import { DISPOSE } from '../store/topics.js'

/** Resolves when `work` does or the store is disposed of, or after `limit` ms, since a storage may never answer. */
export function waitFor(runtime: Runtime, work: Promise<unknown>, limit: number): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      cancel()
      stopListening()
      resolve()
    }
    const cancel = startTimer(finish, limit)
    const stopListening = runtime._events._on(DISPOSE, finish)
    work.then(finish)
  })
}
