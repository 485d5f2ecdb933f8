import { startTimer } from '../platform/timer.js'
import type { Task } from '../retry/task.js'

/** How long a request that `authenticate` may be waiting for waits for `authenticate` in its turn, in ms. */
const LONGEST_STANDOFF = 5000
/** What the app asks for this soon after `authenticate` is called follows from that call: no event can come between. */
const OPENING_MICROTASKS = 100

/** One call of `authenticate`. */
interface Renewal {
  /** Resolves to its failure, if it had one. */
  readonly _outcome: Promise<Error | undefined>
  /** The tasks that the app has asked for meanwhile, each with how long it may wait for the outcome, in ms. */
  readonly _patience: WeakMap<Task, number>
}

/**
 * Turns any number of 401s into one call of `authenticate`.
 *
 * A request that the app makes during a renewal may be one of `authenticate`'s own, and if it meets a 401, each waits
 * for the other. Nothing tells for sure. One made as the renewal opens is taken to be, and any other waits only so long.
 */
export class Session {
  /** Counts finished renewals, so that a 401 to a request from before one causes no other. */
  _generation = 0
  private readonly _authenticate: () => unknown
  private _latest: Renewal | undefined
  private _isRenewing = false
  /** Set while a renewal opens. It resolves after that. */
  private _opening: Promise<void> | undefined

  constructor(authenticate: () => unknown) {
    this._authenticate = authenticate
  }

  /** `task` is about to make requests. */
  _follow(task: Task): void {
    if (this._isRenewing && task._isAskedFor)
      this._latest?._patience.set(task, this._opening ? 0 : LONGEST_STANDOFF)
    // `load()` makes no request where there is one to wait for.
    task._whenAskedFor(() => this._opening && this._latest?._patience.set(task, 0))
  }

  /** Waits until the session has been renewed since `generation`, and gives the reason if it was not. */
  async _renewSince(generation: number | undefined, task: Task, refusal: Error): Promise<Error | undefined> {
    if (generation === this._generation && !this._isRenewing) this._renew()
    const renewal = this._latest as Renewal
    await this._opening
    const patience = this._isRenewing ? renewal._patience.get(task) : undefined
    if (patience === undefined) return renewal._outcome
    if (!patience || !task._isCurrent()) return refusal
    let outcome: Error | undefined = refusal
    await task._waitFor((end) => {
      const cancel = startTimer(end, patience)
      renewal._outcome.then((failure) => {
        outcome = failure
        cancel()
        end()
      })
      return { _cancel: cancel }
    })
    return outcome
  }

  private _renew(): void {
    let settle!: (outcome: Promise<Error | undefined>) => void
    this._latest = { _outcome: new Promise((resolve) => (settle = resolve)), _patience: new WeakMap() }
    this._isRenewing = true
    this._opening = this._open()
    settle(this._callAuthenticate())
  }

  private async _open(): Promise<void> {
    for (let left = OPENING_MICROTASKS; left && this._isRenewing; left--) await undefined
    this._opening = undefined
  }

  private async _callAuthenticate(): Promise<Error | undefined> {
    try {
      await this._authenticate()
    } catch (error) {
      return (error ?? new Error(`authenticate failed with ${error}`)) as Error
    } finally {
      this._isRenewing = false
      this._generation++
    }
  }
}
