import { checkOptions, FUNCTION, NUMBER } from '../platform/check-options.js'
import { misuse } from '../platform/errors.js'
import type { RegisteredError } from '../platform/register.js'
import type { FailureOptions } from '../retry/failure.js'
import type { Connection } from '../store/gate.js'
import { define } from '../store/node.js'
import { ConnectionNode } from './connection-node.js'

export interface ConnectionOptions extends FailureOptions {
  /**
   * In ms. All but the last are the waits before the retries made while still online. The last is the heartbeat
   * interval once offline. Default `[1000, 3000, 3000]`.
   */
  retryIntervals?: readonly number[]
  /** Online retries and heartbeats together. When the last one fails, the status is `stopped`. Default `Infinity`. */
  maxRetries?: number
  /** Cuts each wait by a random share of up to this fraction, so that clients do not probe in step. Default 0. */
  jitter?: number
  /** Called on going offline, on coming back, and on reaching `maxRetries`. */
  onStatus?: (online: boolean, error: RegisteredError | undefined, maxRetriesReached: boolean) => unknown
  /** Used only without `onStatus`: called once on going offline. */
  onError?: (error: RegisteredError) => unknown
  /** The probe. Without it, the waiting requests take turns at being the probe. */
  heartbeat?: (context: { signal: AbortSignal }) => unknown
  /** Default: a network error, a timeout, a captive portal's reply, 502 to 504, 511, 520 to 524, or 530. */
  isOutage?: (error: RegisteredError) => boolean
  /** Renews the session. Any number of 401s cause one call, then each request is tried once more. */
  authenticate?: () => unknown
  /** Most requests in flight; polls and streams do not count. Default `Infinity`. */
  concurrency?: number
}

const SHORTEST_INTERVAL = 10

/** Notices an outage once, pauses the requests that use it, probes, and releases them when the server is back. */
export function connection(options?: ConnectionOptions): Connection {
  const checked = checkOptions(options, {
    maxRetries: NUMBER,
    jitter: NUMBER,
    describeFailure: FUNCTION,
    onStatus: FUNCTION,
    onError: FUNCTION,
    heartbeat: FUNCTION,
    isOutage: FUNCTION,
    authenticate: FUNCTION,
    concurrency: NUMBER,
  })
  const { retryIntervals: intervals = [SHORTEST_INTERVAL], concurrency = 1, jitter = 0 } = checked
  const isInterval = (ms: unknown): boolean =>
    typeof ms === 'number' && ms >= SHORTEST_INTERVAL && ms < Infinity
  if (!Array.isArray(intervals) || !intervals.length || !intervals.every(isInterval)) {
    throw misuse(
      `retryIntervals must list one or more waits of 10 ms or longer (the unit is ms), not [${intervals}]`,
    )
  }
  if (jitter > 1) throw misuse(`jitter must be a fraction from 0 to 1, not ${jitter}`)
  if (concurrency < 1) throw misuse(`concurrency must be 1 or more, not ${concurrency}`)
  return define('retryNow', ConnectionNode, () => checked)
}
