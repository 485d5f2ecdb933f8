import { startTimer } from '../platform/timer.js'
import type { Barrier } from '../store/barrier.js'

/** A queue is draining until it has settled no call for this long, in ms, or for twice as long as its last one took. */
const LONGEST_GAP = 1000
const LONGEST_LULL = 10_000
const MOST_CALLS = 100

/** While a queue drains, each call would outdate the refetch that the last one caused. This delays those. */
export class Lull {
  private readonly _refetches: Barrier
  private _calls = 0
  /** When the call before the present one settled, if this one was queued by then. */
  private _lastAt: number | undefined
  private _release: (() => void) | undefined
  private _cancelTimer: (() => void) | undefined

  constructor(refetches: Barrier) {
    this._refetches = refetches
  }

  /** A call is about to settle. */
  _note(hasMoreBehind: boolean): void {
    const release = hasMoreBehind && ++this._calls % MOST_CALLS ? this._refetches._shut() : undefined
    const now = Date.now()
    const gap = Math.max(LONGEST_GAP, 2 * (now - (this._lastAt ?? now)))
    this._end()
    this._release = release
    this._lastAt = hasMoreBehind ? now : undefined
    if (release) this._cancelTimer = startTimer(release, Math.min(gap, LONGEST_LULL))
  }

  _end(): void {
    this._cancelTimer?.()
    this._release?.()
  }
}
