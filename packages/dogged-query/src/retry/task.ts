import { ignorable } from '../platform/errors.js'
import { startTimer } from '../platform/timer.js'
import { Attempt, type Send, type Sender } from './attempt.js'
import type { Timed } from './timeout.js'

export type { Send }

export type Phase = 'loading' | 'retrying' | 'paused'

/** How far a task has got. It is replaced, never changed. */
export interface Progress {
  readonly _phase: Phase
  /** 0 for the first try, n for the nth retry. */
  readonly _attempt: number
  readonly _failure?: Error
  /** When the retry that is waiting starts, in epoch ms. */
  readonly _retryAt?: number
  /** Set while it is paused with no end in sight: why. */
  readonly _blockedBy?: Error
}

/** What a gate may assume of a task. */
export interface TaskPolicy {
  /** It waits out any number of outages without spending a retry. */
  readonly _outagesAreFree?: boolean
  /** A healthy server may keep its request open. */
  readonly _staysOpen?: boolean
  /** Picks failures that it treats as outages, beyond those that the gate does. */
  _isOutage?(error: Error): boolean
  /** The least wait in ms between an outage and its next try. `retryAfter` is what the server asked of everyone. */
  _leastWait?(retryAfter: number): number | undefined
  /** Whether the gate may send it again after this failure. Default: always. */
  _mayResend?(error: Error): unknown
}

/** `user` is a refresh that someone is waiting to see, and so is worth a probe. */
export type Reason = 'user' | 'auto'

/** The ways to end a task's wait early. */
export interface Wait {
  /** Goes on at once. */
  _skip?(): void
  /** Gives up. The wait ends even without this. */
  _cancel?(reason: Error): void
}

/** Unwinds a task that is no longer current. Nothing outside the library sees it. */
class OutdatedError {}

const FIRST_TRY: Progress = { _phase: 'loading', _attempt: 0 }

/** One piece of work that may take several attempts, such as a query's run or an effect's call. */
export abstract class Task<Value = unknown> implements Sender {
  readonly _promise: Promise<Value>
  readonly _policy: TaskPolicy
  readonly _reason: Reason
  /** The first of the tasks that have replaced one another up to this one. */
  readonly _lineage: object
  /** The app has called for it, and may be waiting on its promise. */
  _isAskedFor: boolean
  _progress: Progress = FIRST_TRY
  _isInFlight = false
  protected _resolve!: (value: Value | PromiseLike<Value>) => void
  private _rejectPromise!: (error: unknown) => void
  private _wait: Wait | undefined = undefined
  private _onAsk: (() => void) | undefined = undefined

  constructor(policy: TaskPolicy, reason: Reason, replaced?: Task) {
    this._policy = policy
    this._reason = reason
    this._isAskedFor = reason === 'user'
    this._lineage = replaced?._lineage ?? this
    this._promise = new Promise((resolve, reject) => {
      this._resolve = resolve
      this._rejectPromise = reject
    })
  }

  abstract _isCurrent(): boolean

  /** `isRetry` when the news is a failure that will be tried again. */
  protected abstract _onProgress(isRetry?: boolean): void

  /** The task whose request this one makes. */
  _standsFor(): object {
    return this
  }

  _askFor(): void {
    this._isAskedFor = true
    this._onAsk?.()
  }

  /** `listener` hears each time that the app calls for it from now on. It replaces any other. */
  _whenAskedFor(listener: () => void): void {
    this._onAsk = listener
  }

  _throwIfOutdated(): void {
    if (!this._isCurrent()) throw new OutdatedError()
  }

  _report(change: Partial<Progress>, isRetry?: boolean): void {
    this._progress = { ...this._progress, _retryAt: undefined, ...change }
    this._onProgress(isRetry)
  }

  /** The next report shows it. */
  _spendRetry(failure: Error): void {
    this._progress = { ...this._progress, _attempt: this._progress._attempt + 1, _failure: failure }
  }

  /** Back to before its first try. The next report shows it. */
  protected _startOver(): void {
    this._progress = FIRST_TRY
  }

  /** Waits until the function that `begin` is given is called, or the task is interrupted. */
  _waitFor(begin: (end: () => void) => Wait): Promise<void> {
    return new Promise((end) => {
      const wait = begin(end)
      this._wait = {
        _skip: wait._skip,
        _cancel(reason) {
          wait._cancel?.(reason)
          end()
        },
      }
    })
  }

  _sleep(delay: number, onSkip?: () => void): Promise<void> {
    return this._waitFor((end) => {
      const cancel = startTimer(end, delay)
      const stop = (): void => {
        cancel()
        end()
      }
      const skip = (): void => {
        stop()
        onSkip?.()
      }
      return { _skip: skip, _cancel: stop }
    })
  }

  _isWaiting(): boolean {
    return !!this._wait
  }

  _skipWait(): void {
    this._wait?._skip?.()
  }

  /** Ends the present wait or attempt. */
  _interrupt(reason: Error): void {
    this._wait?._cancel?.(reason)
  }

  _try<Result>(send: Send<Result>, timed: Timed): Promise<Result> {
    const attempt = new Attempt<Result>(this, timed)
    this._isInFlight = true
    this._wait = attempt
    attempt._make(send)
    return attempt._promise
  }

  _onAttemptEnd(): void {
    this._isInFlight = false
    this._wait = undefined
  }

  protected _reject(error: unknown): void {
    ignorable(this._promise)
    this._rejectPromise(error)
  }
}
