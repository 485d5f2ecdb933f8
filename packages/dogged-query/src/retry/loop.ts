import type { Job } from './job.js'
import { type RetryOptions, retryWait } from './policy.js'

/** Stands between the loop and the network. It sits out outages, and passes every other outcome on. */
export interface Gate {
  _send<Value>(job: Job, tryOnce: () => Promise<Value>): Promise<Value>
}

/**
 * Try; check that this job is still the current one; wait; check again; try again.
 * An outdated job throws here, and so never calls again. Its owner checks once more before it writes.
 */
export async function retryLoop<Value>(
  job: Job,
  options: RetryOptions,
  send: (signal: AbortSignal) => Value | PromiseLike<Value>,
  gate?: Gate,
): Promise<Value> {
  const tryOnce = (): Promise<Value> => job._try(send, options)
  for (;;) {
    job._check()
    try {
      return await (gate ? gate._send(job, tryOnce) : tryOnce())
    } catch (error) {
      job._check()
      const wait = retryWait(options, job._attempt, error as Error)
      if (wait === undefined) throw error
      job._attempt++
      job._failure = error as Error
      if (job._onHold) continue
      job._enter('retrying', Date.now() + wait, true)
      job._check()
      // Only the first retry may skip the timer: an endless run of them would starve the event loop.
      await ((wait || job._attempt > 1) && job._sleep(wait))
      job._check()
      job._enter('retrying')
    }
  }
}
