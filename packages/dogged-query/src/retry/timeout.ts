import { startTimer } from '../platform/timer.js'

interface Batch {
  _startedAt: number
  _expiries: Set<() => void>
  _cancel(): void
}

/** The options of one node, which also carry its latest batch. */
export interface Timed {
  timeout?: number
  _batch?: Batch
}

/** A function of its own, since the batch outlives its attempts and its closures must not hold one. */
function startBatch(timeout = Infinity): Batch {
  const expiries = new Set<() => void>()
  const expireAll = (): void => {
    for (const expire of expiries) expire()
  }
  return { _startedAt: Date.now(), _expiries: expiries, _cancel: startTimer(expireAll, timeout) }
}

/**
 * Starts an attempt's timeout, and returns the function that ends it. A node's attempts that start in the same
 * millisecond share one timer, since browsers make thousands of timers slowly.
 */
export function startTimeout(timed: Timed, expire: () => void): () => void {
  if (!timed._batch?._expiries.size || timed._batch._startedAt !== Date.now())
    timed._batch = startBatch(timed.timeout)
  const { _expiries, _cancel } = timed._batch
  _expiries.add(expire)
  return () => {
    _expiries.delete(expire)
    if (!_expiries.size) _cancel()
  }
}
