import { startTimer } from '../platform/timer.js'

/** Storage that never answers must not stop the queries, so no wait is longer than this, in ms. */
const LONGEST_WAIT = 10_000

/** Lets features hold back one stage of every run. */
export class Barrier {
  private readonly _holds = new Set<object>()
  private _opening: Promise<void> | undefined
  private _endWait: (() => void) | undefined

  /** Returns the function that lets go. */
  _hold(): () => void {
    const hold = {}
    this._holds.add(hold)
    return () => {
      if (this._holds.delete(hold) && !this._holds.size) this._open()
    }
  }

  _isHeld(): boolean {
    return this._holds.size > 0
  }

  /** Gives a promise only if there is something to wait for. */
  _wait(): Promise<void> | undefined {
    if (!this._holds.size) return
    this._opening ??= new Promise((resolve) => {
      const cancel = startTimer(() => this._open(), LONGEST_WAIT, true)
      this._endWait = () => {
        cancel()
        resolve()
      }
    })
    return this._opening
  }

  _open(): void {
    this._holds.clear()
    this._endWait?.()
    this._opening = undefined
  }
}
