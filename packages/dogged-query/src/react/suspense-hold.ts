import { version } from 'react'
import { listen } from '../platform/page.js'
import { startTimer } from '../platform/timer.js'
import type { Job } from '../store/scheduler.js'

/** How long a loaded query waits for its suspended component, which React may have given up on, in ms. */
const COMMIT_GRACE = 5000
const RETHROW_GRACE = 1000

/** How long a query is read on behalf of a component that is suspended, and so has no effects yet. */
export class SuspenseHold {
  private _onEnd: Job | undefined
  private _throws = 0
  private _cancelTimer?: Job
  private _stopClicks?: Job

  readonly _end = (): void => {
    const onEnd = this._onEnd
    this._onEnd = undefined
    this._renew()
    this._stopClicks?.()
    onEnd?.()
  }

  constructor(onEnd: Job) {
    this._onEnd = onEnd
  }

  _renew(): void {
    this._cancelTimer?.()
  }

  /** Ends the hold after `delay` ms, unless it is renewed. */
  _endLater(delay: number = COMMIT_GRACE): void {
    this._renew()
    this._cancelTimer = startTimer(this._end, delay, true)
  }

  /**
   * Nothing tells a hook that a boundary was reset. But React renders a component that throws once more, then
   * commits the boundary in the same task, so a render that comes later is a reset and gets a new hold and run.
   * React 18 may pause between any two throws, so there the sign of a reset is a click, or a second of quiet.
   */
  _noteThrow(): void {
    this._endLater(RETHROW_GRACE)
    if (version < '19') this._stopClicks ??= listen(globalThis.document, 'click', this._end, true)
    else if (++this._throws > 1) Promise.resolve().then(this._end)
  }
}
