import { startTimer } from '../platform/timer.js'

/** Storage that never answers must not stop the queries, so no wait is longer than this, in ms. */
const LONGEST_WAIT = 10_000

/** Lets features delay one stage of every run. */
export class Barrier {
  private readonly _latches = new Set<object>()
  private _opening: Promise<void> | undefined
  /** Set from when it opens until those who waited have gone on, so that nobody overtakes them. */
  private _passing: Promise<void> | undefined
  private _endWait: (() => void) | undefined

  /** Returns the function that lets go. */
  _shut(): () => void {
    const latch = {}
    this._latches.add(latch)
    return () => {
      if (this._latches.delete(latch) && !this._latches.size) this._open()
    }
  }

  _isShut(): boolean {
    return this._latches.size > 0
  }

  /** Gives a promise only if there is something to wait for. */
  _wait(): Promise<void> | undefined {
    if (!this._latches.size) return this._passing
    this._opening ??= this._beginWait()
    return this._opening
  }

  _open(): void {
    this._latches.clear()
    this._endWait?.()
    const passing: Promise<void> | undefined = this._opening?.then(() => {
      if (this._passing === passing) this._passing = undefined
    })
    this._passing = passing ?? this._passing
    this._opening = undefined
  }

  private _beginWait(): Promise<void> {
    return new Promise((resolve) => {
      const cancel = startTimer(() => this._open(), LONGEST_WAIT, true)
      this._endWait = () => {
        cancel()
        resolve()
      }
    })
  }
}
