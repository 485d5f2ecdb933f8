import { checkValue, FUNCTION, NUMBER, type OptionTypes } from '../platform/check-options.js'
import { guarded } from '../platform/errors.js'
import { calculateBackoffDelay } from './backoff.js'
import { retryAfter, statusOf } from './http-failure.js'

export interface RetryOptions {
  /**
   * How many retries follow a failure: a count, `false` for none, or a function of the retries made so far.
   * A count skips HTTP 4xx other than 408, 425 and 429. Default 5 for queries, none for effects.
   */
  retry?: number | false | ((attempt: number, error: Error) => boolean)
  /** The wait in ms before each retry. Default `calculateBackoffDelay`. */
  retryDelay?: (attempt: number, error: Error) => number
  /** Aborts one attempt after this many ms; `Infinity` never does. Default 30,000 for queries, none for effects. */
  timeout?: number
}

export const RETRY_OPTION_TYPES: OptionTypes = {
  retry: 'number or false or function',
  retryDelay: FUNCTION,
  timeout: NUMBER,
}

export const LONGEST_RETRY_AFTER = 300_000

export function mayRetry({ retry = 0 }: RetryOptions, attempt: number, error: Error): boolean | undefined {
  if (typeof retry === 'function') return guarded(() => retry(attempt, error))
  return attempt < +retry && !/^4(?!08|25|29)\d\d$/.test(`${statusOf(error)}`)
}

/** The wait in ms before the next retry, or `undefined` to give up. */
export function retryWait(options: RetryOptions, attempt: number, error: Error): number | undefined {
  const asked = retryAfter(error)
  if (asked > LONGEST_RETRY_AFTER || !mayRetry(options, attempt, error)) return
  return guarded(() => {
    const delay = (options.retryDelay ?? calculateBackoffDelay)(attempt, error)
    checkValue('the result of retryDelay', delay, NUMBER)
    return Math.max(delay, asked)
  })
}
