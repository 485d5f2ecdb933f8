import { type RetryOptions, retryWait } from './policy.js'
import type { Send, Task } from './task.js'

/** Stands between the loop and the network. It sits out outages, and passes every other outcome on. */
export interface Gate {
  _send<Value>(task: Task, tryOnce: () => Promise<Value>, options: RetryOptions): Promise<Value>
  /** A node's options, with what the gate knows of its backend's failures. */
  _refine(options: RetryOptions): RetryOptions
  /** Whether the gate will time the try that follows the failure it has just passed on. */
  _pacesRetry(task: Task): boolean | undefined
}

/**
 * Try; check that this task is still the current one; wait; check again; try again.
 * An outdated task throws here, and so never calls again. Its owner checks once more before it writes.
 */
export async function retryLoop<Value>(
  task: Task,
  given: RetryOptions,
  send: Send<Value>,
  gate?: Gate,
): Promise<Value> {
  const options = gate?._refine(given) ?? given
  const tryOnce = (): Promise<Value> => task._try(send, given)
  for (;;) {
    task._throwIfOutdated()
    try {
      return await (gate ? gate._send(task, tryOnce, options) : tryOnce())
    } catch (error) {
      task._throwIfOutdated()
      const { _attempt: retriesMade } = task._progress
      const wait = retryWait(options, retriesMade, error as Error)
      if (wait === undefined) throw error
      task._spendRetry(error as Error)
      if (gate?._pacesRetry(task)) continue
      task._report({ _phase: 'retrying', _retryAt: Date.now() + wait }, true)
      task._throwIfOutdated()
      // Only the first retry may skip the timer: an endless run of them would starve the event loop.
      await ((wait || retriesMade) && task._sleep(wait))
      task._throwIfOutdated()
      task._report({ _phase: 'retrying' })
    }
  }
}
