import type { Runtime } from '../../store/runtime.js'

/** React answers a wake within this many ms, as a rule. */
export const ANSWER_TIME = 100

/** What one store knows of why React is rendering now. */
export class Attempts {
  /** Whether a component has suspended in the present task. */
  _hasJustSuspended = false
  /** Counts the times that React has been woken. */
  _wakes = 0
  /** When the latest of those was, in epoch ms, until a commit follows. */
  private _wokenAt = -Infinity

  async _noteSuspending(): Promise<void> {
    this._hasJustSuspended = true
    // Two turns, so that it outlasts the question that a throw in the same task leaves behind.
    await undefined
    await undefined
    this._hasJustSuspended = false
  }

  _noteWake(): void {
    this._wakes++
    this._wokenAt = Date.now()
  }

  _noteCommit(): void {
    this._wokenAt = -Infinity
  }

  /** Whether React is probably answering a wake that came after the first `wakes`. */
  _isAnswering(wakes: number): boolean {
    return this._wakes > wakes && Math.abs(Date.now() - this._wokenAt) < ANSWER_TIME
  }
}

export const attemptsOf = (runtime: Runtime): Attempts => runtime._feature('attempts', () => new Attempts())
