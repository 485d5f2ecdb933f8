import { version } from 'react'
import { listen } from '../platform/page.js'
import { startTimer } from '../platform/timer.js'
import type { Job } from '../store/scheduler.js'

/** How long a loaded query waits for its suspended component, which React may have given up on, in ms. */
const COMMIT_GRACE = 5000
const RETHROW_GRACE = 1000
/** A render this soon after a guess, in ms, is probably React's own next attempt. Two of those end the guessing. */
const TOO_SOON = 100
const MOST_BAD_GUESSES = 2

/** How long a query is read on behalf of a component that is suspended, and so has no effects yet. */
export class SuspenseHold {
  private _onEnd: Job | undefined
  private _throws = 0
  /** When it ended on the guess that a boundary had been committed, in epoch ms. */
  private _guessedAt = -Infinity
  /** How many such guesses in a row were followed by a render too soon. */
  private readonly _badGuesses: number
  private _cancelTimer: Job | undefined
  private _stopClicks: Job | undefined

  readonly _end = (): void => {
    const onEnd = this._onEnd
    this._onEnd = undefined
    this._renew()
    this._stopClicks?.()
    onEnd?.()
  }

  /** `previous` is the last hold on the same query. */
  constructor(onEnd: Job, previous?: SuspenseHold) {
    this._onEnd = onEnd
    this._badGuesses = previous && Date.now() - previous._guessedAt < TOO_SOON ? previous._badGuesses + 1 : 0
  }

  _renew(): void {
    this._cancelTimer?.()
  }

  /** Calls `then`, or else ends the hold, after `delay` ms, unless it is renewed. */
  _endLater(then: Job = this._end, delay: number = COMMIT_GRACE): void {
    this._renew()
    if (this._onEnd) this._cancelTimer = startTimer(then, delay, true)
  }

  /**
   * Nothing tells a hook that a boundary was reset, which calls for a new hold and a new run. The signs are a click,
   * or a second of quiet. React 19 gives one more: it renders a component that throws once more, and then commits the
   * boundary in the same task. `isUncommitted` is asked after that task, since a sibling may have suspended in it.
   */
  _noteThrow(isUncommitted?: () => boolean): void {
    this._endLater(this._end, RETHROW_GRACE)
    this._stopClicks ??= listen(globalThis.document, 'click', this._end, true)
    const isRethrow = ++this._throws > 1
    Promise.resolve().then(() => {
      if (isUncommitted?.()) this._throws = 0
      else if (isRethrow && version >= '19' && this._badGuesses < MOST_BAD_GUESSES) {
        this._guessedAt = Date.now()
        this._end()
      }
    })
  }
}
