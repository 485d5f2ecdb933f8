import { startTimer } from '../platform/timer.js'

/** The options of one node of one store. */
export interface Timed {
  readonly timeout?: number
}

export interface Expiring {
  /** It has had `timeout` ms. */
  _expire(timeout: number): void
}

/** One timer for a node's attempts that start in the same millisecond, since browsers make thousands of timers slowly. */
export class Timeout {
  readonly _startedAt: number = Date.now()
  readonly _attempts = new Set<Expiring>()
  private readonly _cancel: () => void

  constructor(timeout = Infinity) {
    this._cancel = startTimer(() => {
      for (const attempt of this._attempts) attempt._expire(timeout)
    }, timeout)
  }

  _remove(attempt: Expiring): void {
    this._attempts.delete(attempt)
    if (!this._attempts.size) this._cancel()
  }
}

const latestTimeouts = /* @__PURE__ */ new WeakMap<Timed, Timeout>()

/** Starts an attempt's timeout. The attempt removes itself when it ends. */
export function startTimeout(timed: Timed, attempt: Expiring): Timeout {
  let timeout = latestTimeouts.get(timed)
  if (!timeout?._attempts.size || timeout._startedAt !== Date.now()) {
    timeout = new Timeout(timed.timeout)
    latestTimeouts.set(timed, timeout)
  }
  timeout._attempts.add(attempt)
  return timeout
}
