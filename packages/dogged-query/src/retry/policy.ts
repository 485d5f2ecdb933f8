import { checkValue, FUNCTION, NUMBER, type OptionTypes } from '../platform/check-options.js'
import { guarded } from '../platform/errors.js'
import type { RegisteredError } from '../platform/register.js'
import { calculateBackoffDelay } from './backoff.js'
import { describeFailure, type FailureOptions, isControlFlow, isLasting, isRefusal } from './failure.js'

export interface RetryOptions extends FailureOptions {
  /**
   * How many retries follow a failure: a count, `false` for none, or a function of the retries made so far.
   * A count skips validation errors, redirected writes, and HTTP 4xx other than 408, 425 and 429.
   * Default 5 for queries, none for effects.
   */
  retry?: number | false | ((attempt: number, error: RegisteredError) => boolean)
  /** The wait in ms before each retry. Default `calculateBackoffDelay`. */
  retryDelay?: (attempt: number, error: RegisteredError) => number
  /** Aborts one attempt after this many ms; `Infinity` never does. Default 30,000 for queries, none for effects. */
  timeout?: number
}

export const RETRY_OPTION_TYPES: OptionTypes = {
  retry: 'number or false or function',
  retryDelay: FUNCTION,
  timeout: NUMBER,
  describeFailure: FUNCTION,
}

export const LONGEST_RETRY_AFTER = 300_000

export function mayRetry(options: RetryOptions, attempt: number, error: Error): boolean | undefined {
  const { retry = 0 } = options
  if (isControlFlow(error)) return false
  if (typeof retry === 'function') return guarded(() => retry(attempt, error))
  return attempt < +retry && !isLasting(error) && !isRefusal(describeFailure(error, options))
}

/** The wait in ms before the next retry, or `undefined` to give up. */
export function retryWait(options: RetryOptions, attempt: number, error: Error): number | undefined {
  const asked = describeFailure(error, options).retryAfter || 0
  if (asked > LONGEST_RETRY_AFTER || !mayRetry(options, attempt, error)) return
  return guarded(() => {
    const delay = (options.retryDelay ?? calculateBackoffDelay)(attempt, error)
    checkValue('the result of retryDelay', delay, NUMBER)
    return Math.max(delay, asked)
  })
}
