import { startTimer } from '../platform/timer.js'
import type { Barrier } from '../store/barrier.js'

/** A queue that has settled no call for this long, in ms, is not draining. */
const LONGEST_GAP = 1000
const MOST_CALLS = 100

/** While a queue drains, each call would outdate the refetch that the last one caused. This holds those back. */
export class Lull {
  private readonly _refetches: Barrier
  private _calls = 0
  private _release: (() => void) | undefined
  private _cancelTimer: (() => void) | undefined

  constructor(refetches: Barrier) {
    this._refetches = refetches
  }

  /** A call is about to settle, with so many behind it. */
  _note(callsLeft: number): void {
    const release = callsLeft && ++this._calls % MOST_CALLS ? this._refetches._hold() : undefined
    this._end()
    this._release = release
    if (release) this._cancelTimer = startTimer(release, LONGEST_GAP)
  }

  _end(): void {
    this._cancelTimer?.()
    this._release?.()
  }
}
