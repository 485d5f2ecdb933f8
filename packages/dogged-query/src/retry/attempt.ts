import { namedError } from '../platform/errors.js'
import { type Expiring, startTimeout, type Timed, type Timeout } from './timeout.js'

/** Makes one attempt. The signal is made only if it is asked for. */
export type Send<Result> = (getSignal: () => AbortSignal) => Result | PromiseLike<Result>

/** What an attempt is made for. */
export interface Sender {
  /** The attempt has its outcome, and is about to settle. */
  _onAttemptEnd(): void
}

/** One call of a fetcher or a write. It ends on timeout or cancellation even if that ignores its signal. */
export class Attempt<Result> implements Expiring {
  readonly _promise: Promise<Result>
  private readonly _sender: Sender
  /** Unset once the attempt has ended. */
  private _timeout: Timeout | undefined
  private _controller: AbortController | undefined = undefined
  private _resolve!: (result: Result) => void
  private _reject!: (error: unknown) => void

  constructor(sender: Sender, timed: Timed) {
    this._sender = sender
    this._timeout = startTimeout(timed, this)
    this._promise = new Promise((resolve, reject) => {
      this._resolve = resolve
      this._reject = reject
    })
  }

  _make(send: Send<Result>): void {
    try {
      Promise.resolve(send(() => this._getController().signal)).then(
        (result) => this._end() && this._resolve(result),
        (error) => this._fail(error),
      )
    } catch (error) {
      this._fail(error)
    }
  }

  _cancel(reason: Error): void {
    this._fail(reason)
    this._getController().abort(reason)
  }

  _expire(timeout: number): void {
    this._cancel(namedError('TimeoutError', `No reply in ${timeout} ms`))
  }

  private _getController(): AbortController {
    this._controller ??= new AbortController()
    return this._controller
  }

  private _fail(error: unknown): void {
    if (this._end()) this._reject(error ?? new Error(`Failed with ${error}`))
  }

  /** Says whether it was still under way. */
  private _end(): boolean {
    if (!this._timeout) return false
    this._timeout._remove(this)
    this._timeout = undefined
    this._sender._onAttemptEnd()
    return true
  }
}
