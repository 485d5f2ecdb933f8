import { startTimer } from '../platform/timer.js'
import type { Task } from '../retry/task.js'

/** How long a request that `authenticate` may be waiting for waits for `authenticate` in its turn, in ms. */
const LONGEST_STANDOFF = 5000

/** One call of `authenticate`. */
export interface Renewal {
  /** Resolves to its failure, if it had one. */
  readonly _outcome: Promise<Error | undefined>
}

/** What the session was doing when a request was made. */
export interface Circumstances {
  readonly _during: Renewal | undefined
  readonly _isAtItsStart: boolean
}

/** Turns any number of 401s into one call of `authenticate`. */
export class Session {
  /** Counts finished renewals, so that a 401 to a request from before one causes no other. */
  _generation = 0
  private readonly _authenticate: () => unknown
  private _latest: Renewal | undefined
  private _isRenewing = false
  /** True for the rest of the task in which a renewal begins. */
  private _isStarting = false
  private _endStart: (() => void) | undefined

  constructor(authenticate: () => unknown) {
    this._authenticate = authenticate
  }

  _circumstances(): Circumstances {
    return { _during: this._isRenewing ? this._latest : undefined, _isAtItsStart: this._isStarting }
  }

  /**
   * Waits until the session has been renewed since `generation`, and gives the reason if it was not.
   *
   * A request that the app made during this very renewal may be one of `authenticate`'s own, and then each waits for
   * the other. Nothing tells for sure. One made as the renewal began is taken to be, and any other waits only so long.
   */
  async _renewSince(
    generation: number | undefined,
    task: Task,
    { _during: during, _isAtItsStart: isAtItsStart }: Circumstances,
    refusal: Error,
  ): Promise<Error | undefined> {
    if (generation === this._generation && !this._isRenewing) this._renew()
    const renewal = this._latest as Renewal
    if (!this._isRenewing || during !== renewal || !task._isAskedFor) return renewal._outcome
    if (isAtItsStart) return refusal
    let outcome: Error | undefined = refusal
    await task._waitFor((end) => {
      const cancel = startTimer(end, LONGEST_STANDOFF)
      renewal._outcome.then((failure) => {
        outcome = failure
        cancel()
        end()
      })
      return { _cancel: cancel }
    })
    return outcome
  }

  _dispose(): void {
    this._endStart?.()
  }

  private _renew(): void {
    let settle!: (outcome: Promise<Error | undefined>) => void
    this._latest = { _outcome: new Promise((resolve) => (settle = resolve)) }
    this._isRenewing = this._isStarting = true
    this._endStart = startTimer(() => (this._isStarting = false), 0, true)
    settle(this._callAuthenticate())
  }

  private async _callAuthenticate(): Promise<Error | undefined> {
    try {
      await this._authenticate()
    } catch (error) {
      return (error ?? new Error(`authenticate failed with ${error}`)) as Error
    } finally {
      this._dispose()
      this._isRenewing = this._isStarting = false
      this._generation++
    }
  }
}
