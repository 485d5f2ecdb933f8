import { version } from 'react'
import { listen } from '../../platform/page.js'
import { startTimer } from '../../platform/timer.js'
import type { Job } from '../../store/scheduler.js'
import { ANSWER_TIME, type Attempts } from './attempts.js'

/** A render that follows a throw by more than this many ms is no longer part of the same attempt. */
const QUIET = 1000
/** How many guesses in a row may start a run: of those that a render followed at once, and in all. */
const MOST_HASTY_GUESSES = 2
const MOST_GUESSES = 6
const USER_EVENTS = ['click', 'pointerdown', 'keydown', 'input', 'change', 'submit', 'popstate']

/** The guesses that led to a run. */
export interface Guesses {
  readonly _hasty: number
  readonly _all: number
}

const NO_GUESSES: Guesses = { _hasty: 0, _all: 0 }

/**
 * An error on its way to a boundary. React may render its component many times before it commits that, and each
 * render must throw. A render after the commit is a reset, and must load. Nothing tells a hook which is which, so
 * this goes by signs: the user has done something, or all has been quiet, or, on React 19, the error was thrown twice
 * in one task in which nothing suspended, which is how that version commits a boundary.
 */
export class Failure {
  private readonly _attempts: Attempts
  private readonly _stopListening: Job[]
  /** The mounted components that have thrown it. A boundary that caught it would have unmounted them. */
  private readonly _throwers = new WeakSet<object>()
  private _guesses: Guesses
  private _hasUserActed = false
  private _isQuiet = false
  /** When it was guessed that the boundary had been committed, in epoch ms. */
  private _guessedAt: number | undefined
  private _throwsInTask = 0
  private _wakesAtThrow = Infinity
  private _cancelTimer: Job | undefined

  /** React has `patience` ms to come for it. */
  constructor(attempts: Attempts, patience: number, guesses: Guesses = NO_GUESSES) {
    const noteUser = (): void => {
      this._hasUserActed = true
    }
    this._attempts = attempts
    this._guesses = guesses
    this._stopListening = USER_EVENTS.map((type) => listen(globalThis.window, type, noteUser, true))
    this._awaitQuiet(patience)
  }

  /** Whether a render that comes now is to load again. `mounted` stands for its component, if that has mounted. */
  _isReset(mounted?: object): boolean {
    if (this._hasUserActed) return true
    if (mounted && this._throwers.has(mounted)) return false
    if (this._attempts._isAnswering(this._wakesAtThrow)) return false
    // Wrong guesses show that a sibling unknown to us delays the commit. The render after the quiet is its doing.
    return this._isGuessing() && (this._isQuiet || this._guessedAt !== undefined)
  }

  _noteThrow(mounted?: object): void {
    if (mounted) this._throwers.add(mounted)
    if (this._isQuiet) this._guesses = NO_GUESSES
    this._hasUserActed = false
    this._guessedAt = undefined
    this._wakesAtThrow = this._attempts._wakes
    this._awaitQuiet(QUIET)
    if (!this._throwsInTask++) Promise.resolve().then(() => this._guess())
  }

  /** Gives what the query's next failure is to know. */
  _end(): Guesses {
    this._cancelTimer?.()
    for (const stop of this._stopListening) stop()
    if (this._hasUserActed || this._isQuiet || this._guessedAt === undefined) return NO_GUESSES
    const isHasty = Date.now() - this._guessedAt < ANSWER_TIME
    return { _hasty: isHasty ? this._guesses._hasty + 1 : 0, _all: this._guesses._all + 1 }
  }

  private _isGuessing(): boolean {
    return this._guesses._hasty < MOST_HASTY_GUESSES && this._guesses._all < MOST_GUESSES
  }

  private _guess(): void {
    const isCommitted = this._throwsInTask > 1 && version >= '19' && !this._attempts._hasJustSuspended
    this._throwsInTask = 0
    if (!isCommitted) return
    this._guessedAt = Date.now()
    this._attempts._noteCommit()
  }

  private _awaitQuiet(delay: number): void {
    this._isQuiet = false
    this._cancelTimer?.()
    this._cancelTimer = startTimer(() => (this._isQuiet = true), delay, true)
  }
}
