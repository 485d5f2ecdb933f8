import { checkValue, FUNCTION, NUMBER } from '../platform/check-options.js'
import type { RegisteredError } from '../platform/register.js'

/** The wait in ms before the next retry. `attempt` counts the retries made so far. */
export type Backoff = (attempt: number, error?: RegisteredError) => number

/** The default `retryDelay`: 0, then 1, 2, 4, 8 and 16 s, then 30 s from there on. */
export const calculateBackoffDelay = (attempt: number): number =>
  attempt && Math.min(1000 * 2 ** (attempt - 1), 30_000)

/** Retries at once, then every `ms`. */
export function constantBackoff(ms: number): Backoff {
  checkValue('constantBackoff(ms)', ms, NUMBER)
  return (attempt) => attempt && ms
}

/** Retries at once, then waits `step` ms longer each time (default 1,000), up to `max` ms (default 30,000). */
export function linearBackoff({ step = 1000, max = 30_000 }: { step?: number; max?: number } = {}): Backoff {
  checkValue('step', step, NUMBER)
  checkValue('max', max, NUMBER)
  return (attempt) => attempt && Math.min(step * attempt, max)
}

/** Retries at once, then waits `base` ms (default 1,000), doubling up to `max` ms (default 30,000). */
export function exponentialBackoff({
  base = 1000,
  max = 30_000,
}: {
  base?: number
  max?: number
} = {}): Backoff {
  checkValue('base', base, NUMBER)
  checkValue('max', max, NUMBER)
  return (attempt) => attempt && base && Math.min(base * 2 ** (attempt - 1), max)
}

/** Makes each wait a random 50 to 100% of `backoff`'s, so that clients do not retry in step. */
export function withJitter(backoff: Backoff): Backoff {
  checkValue('withJitter(backoff)', backoff, FUNCTION)
  return (attempt, error) => Math.round(backoff(attempt, error) * (0.5 + Math.random() / 2))
}
