import { startTimer } from '../platform/timer.js'

interface Batch {
  readonly _startedAt: number
  readonly _expiries: Set<() => void>
  _cancel(): void
}

/** The options of one node of one store. */
export interface Timed {
  readonly timeout?: number
}

const latestBatches = /* @__PURE__ */ new WeakMap<Timed, Batch>()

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
  let batch = latestBatches.get(timed)
  if (!batch?._expiries.size || batch._startedAt !== Date.now()) {
    batch = startBatch(timed.timeout)
    latestBatches.set(timed, batch)
  }
  const { _expiries, _cancel } = batch
  _expiries.add(expire)
  return () => {
    _expiries.delete(expire)
    if (!_expiries.size) _cancel()
  }
}
