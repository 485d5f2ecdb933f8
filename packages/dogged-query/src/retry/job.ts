import { ignorable, namedError } from '../platform/errors.js'
import { startTimer } from '../platform/timer.js'
import { startTimeout, type Timed } from './timeout.js'

export type Phase = 'loading' | 'retrying' | 'paused'

/** One piece of work that may take several attempts: a query's run or an effect's call. */
export abstract class Job<Value = unknown> {
  _resolve!: (value: Value | PromiseLike<Value>) => void
  _reject!: (error: unknown) => void
  _promise: Promise<Value> = new Promise<Value>((resolve, reject) => {
    this._resolve = resolve
    this._reject = reject
  })
  _phase: Phase = 'loading'
  /** 0 for the first try, n for the nth retry. */
  _attempt = 0
  _failure?: Error
  _retryAt?: number
  _inFlight?: boolean
  /** Why the connection that this job waits for is offline. */
  _offline?: Error
  /** The connection has taken the last failure for an outage, and times the next try itself. */
  _onHold?: boolean
  /** The user asked for this job, so it is worth a probe. */
  _isManual?: boolean
  /** This job, or one that it replaced, has waited for the connection, so its arrival there is no news. */
  _wasWaiting?: boolean
  /** It waits out any number of outages without spending a retry. */
  _isTireless?: boolean
  /** Set for a poll or stream, which a healthy server may hold open: the further failures that are outages to it. */
  _isLiveOutage?: (error: Error) => boolean
  /** Set for a write that may have happened: whether it may be sent again after this failure. */
  _mayResend?: (error: Error) => unknown
  /** Ends whatever the job is waiting for, with an error. */
  _interrupt?: (reason: Error) => void
  /** Cuts the current wait short. */
  _skip?: () => void

  abstract _isCurrent(): boolean
  /** Tells the owner that the fields above have changed; `isRetry` when a failure is to be tried again. */
  abstract _changed(isRetry?: boolean): void

  _check(): void {
    if (!this._isCurrent()) throw this
  }

  _enter(phase: Phase, retryAt?: number, isRetry?: boolean): void {
    this._phase = phase
    this._retryAt = retryAt
    this._changed(isRetry)
  }

  _fail(error: unknown): void {
    ignorable(this._promise)
    this._reject(error)
  }

  _sleep(delay: number): Promise<void> {
    return new Promise((resolve) => {
      const cancel = startTimer(resolve, delay)
      this._skip = this._interrupt = () => {
        cancel()
        resolve()
      }
    })
  }

  /** One attempt. It ends on timeout or interruption even if `send` ignores its signal. */
  _try<Result>(send: (signal: AbortSignal) => Result | PromiseLike<Result>, timed: Timed): Promise<Result> {
    return new Promise((resolve, reject) => {
      const controller = new AbortController()
      let isOver = false
      const finish = <Outcome>(settle: (outcome: Outcome) => void, outcome: Outcome): void => {
        if (isOver) return
        isOver = true
        cancel()
        this._inFlight = false
        this._interrupt = undefined
        settle(outcome)
      }
      const fail = (error: unknown): void => finish(reject, error ?? new Error(`Failed with ${error}`))
      const abort = (reason: Error): void => {
        fail(reason)
        controller.abort(reason)
      }
      const cancel = startTimeout(timed, () =>
        abort(namedError('TimeoutError', `No reply in ${timed.timeout} ms`)),
      )
      this._inFlight = true
      this._interrupt = abort
      this._skip = undefined
      try {
        Promise.resolve(send(controller.signal)).then((result) => finish(resolve, result), fail)
      } catch (error) {
        fail(error)
      }
    })
  }
}
