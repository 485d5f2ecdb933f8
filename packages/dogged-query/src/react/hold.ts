import { version } from 'react'
import { listen } from '../platform/page.js'
import { startTimer } from '../platform/timer.js'
import type { Slot } from '../query/slot.js'
import type { Task } from '../store/world.js'

/** How long a loaded query waits for its suspended component, which React may have given up on, in ms. */
const COMMIT_GRACE = 5000
const RETHROW_GRACE = 1000

/** Stands in as the reader of a query for a component that is suspended, and so has no effects yet. */
export class Hold {
  readonly _slot: Slot
  _throws = 0
  _cancelTimer?: Task
  _stopClicks?: Task

  readonly _observer = (): void => {
    const slot = this._slot
    if (slot._entry._hasValue() || !slot._run) this._endIn(COMMIT_GRACE)
    else this._cancelTimer?.()
  }

  readonly _end = (): void => {
    const slot = this._slot
    if (slot._hold !== this) return
    slot._hold = undefined
    slot._observers.delete(this._observer)
    slot._node._world._cleanups.delete(this._end)
    this._cancelTimer?.()
    this._stopClicks?.()
    slot._release()
  }

  constructor(slot: Slot) {
    this._slot = slot
    slot._retain()
    slot._refresh()
    slot._observers.add(this._observer)
    slot._node._world._cleanups.add(this._end)
  }

  _endIn(delay: number): void {
    this._cancelTimer?.()
    this._cancelTimer = startTimer(this._end, delay, true)
  }

  /**
   * Nothing tells a hook that a boundary was reset. But React renders a component that throws once more, then
   * commits the boundary in the same task, so a render that comes later is a reset and gets a new hold and run.
   * React 18 may pause between any two throws, so there the sign of a reset is a click, or a second of quiet.
   */
  _noteThrow(): void {
    this._endIn(RETHROW_GRACE)
    if (version < '19') this._stopClicks ??= listen(globalThis.document, 'click', this._end, true)
    else if (++this._throws > 1) Promise.resolve().then(this._end)
  }
}
