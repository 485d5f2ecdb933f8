import { isSent } from '../ledger/patch.js'
import { abortError, blame, guarded } from '../platform/errors.js'
import { startTimer } from '../platform/timer.js'
import { savedIdOf } from '../query/ids.js'
import { mayRetry } from '../retry/policy.js'
import { Task } from '../retry/task.js'
import type { Topic } from '../store/emitter.js'
import { type Milestone, type NodeTask, TASK } from '../store/topics.js'
import { refetchesSince } from './await-refetch.js'
import { Changes, type Keys } from './changes.js'
import type { EffectNode } from './effect-node.js'
import type { Tracker } from './tracker.js'

/** `idle` if it was aborted. */
export type Outcome = 'success' | 'error' | 'idle'

/** A call has its result, and its patches have been confirmed. Its callbacks have yet to run. */
export const RESULT: Topic<(call: Call) => void> = 'result'

/** One call of an effect, from its optimistic changes to its callbacks. */
export class Call extends Task implements NodeTask {
  readonly _kind = 'effect'
  readonly _hasStarted = true
  readonly _node: EffectNode
  /** Saved ids take the place of temporary ones in it. */
  _input: unknown
  readonly _idempotencyKey: string
  readonly _trackers: Tracker[]
  readonly _changes: Changes
  /** How long after its making it is to be sent, in ms. */
  readonly _delay: number | undefined
  /** Set while it shows and its delay lasts. It resolves when that ends. */
  _due: Promise<void> | undefined
  _outcome: Outcome | undefined
  _value: unknown
  _error: Error | undefined
  /** Its trackers list it. That outlasts its outcome under `awaitRefetch`. */
  _isPending = false
  /** What its present attempt last gave to `reportProgress`. */
  _reported: number | undefined
  /** The task that makes its requests. */
  private _sender: Task = this
  private _stopDelay: (() => void) | undefined

  /** `madeAt` is for a call that was made earlier or elsewhere. */
  constructor(
    node: EffectNode,
    input: unknown,
    idempotencyKey: string,
    trackers: Tracker[],
    delay?: number,
    madeAt: number = node._runtime._clock._tick(),
  ) {
    super({ _mayResend: (error) => mayRetry(node._options, this._progress._attempt, error) }, 'auto')
    this._node = node
    this._input = savedIdOf(node._runtime, input)
    this._delay = delay
    this._idempotencyKey = idempotencyKey
    this._trackers = trackers
    this._changes = new Changes(node, idempotencyKey, madeAt)
    this._askFor()
  }

  _isCurrent(): boolean {
    return !this._outcome
  }

  _publicKey(): unknown {
    return this._input
  }

  _hasValue(): boolean {
    return this._outcome === 'success'
  }

  _isSending(): boolean {
    return this._sender._isInFlight
  }

  /** The `cancel()` of its promise, and of its item in `calls`. */
  readonly _cancel = (): void => {
    if (this._isPending || !this._outcome) this._node._cancel([this], true)
  }

  /** Takes up the ids that have been saved since it was made, and says whether its input had any. */
  _useSavedIds(): boolean {
    const input = savedIdOf(this._node._runtime, this._input)
    if (Object.is(input, this._input) || this._outcome) return false
    this._input = input
    if (this._isPending) this._changes._showAgain(input)
    for (const tracker of this._trackers) tracker._update(this, 'rename')
    return true
  }

  /** For a call that is about to succeed: what its changes make has the id that the server has given. */
  _showAsSaved(id: string, savedId: unknown): void {
    if (this._isPending && (savedId ?? id) !== id) this._changes._showAgain(this._input, [id, savedId])
  }

  /** Lists it as pending, and lays its optimistic changes. `keys` are those of a call that was made earlier. */
  _show(keys?: Keys): void {
    this._isPending = true
    if (this._delay) this._startDelay(this._delay)
    for (const tracker of this._trackers) tracker._add(this)
    this._emit('start')
    this._changes._show(this._input, keys)
  }

  /** Takes the calls off the screen until they are shown again, without ending them. */
  static _withdrawAll(calls: Call[]): void {
    Changes._undoAll(calls.map((call) => call._changes))
    for (const call of calls) {
      call._startOver()
      call._unlist('drop')
      call._emit('drop')
    }
  }

  /** It waits its turn, with no failure to tell of. */
  _reportQueued(): void {
    this._startOver()
    this._report({})
  }

  /** Its promise goes the way of another call's, whatever becomes of this one. */
  _follow(other: Call): void {
    this._resolve(other._promise)
  }

  _sendBy(sender: Task): void {
    this._sender = sender
  }

  /** An attempt is about to be made. */
  _noteAttempt(): void {
    this._setReported(undefined)
    this._emit('progress')
  }

  _setReported(progress: number | undefined): void {
    if (progress === this._reported) return
    this._reported = progress
    for (const tracker of this._trackers) tracker._changed('progress')
  }

  /** `at` is when the server answered, by the store's clock. With `isQuiet`, another tab runs the effect's callbacks. */
  _succeed(result: unknown, at: number = this._node._runtime._clock._tick(), isQuiet?: boolean): void {
    if (this._outcome) return
    this._value = result
    this._changes._succeed(result, this._input, at)
    this._node._runtime._events._emit(RESULT, this)
    this._changes._review('result')
    this._settle('success', at, isQuiet)
  }

  _fail(error: Error, at: number = this._node._runtime._clock._tick(), isQuiet?: boolean): void {
    if (this._outcome) return
    this._error = error
    blame(error, this._node._name)
    Changes._undoAll([this._changes], at)
    this._settle('error', at, isQuiet)
  }

  /** Aborts calls that the app no longer wants. One that has been sent may have been applied. */
  static _cancelAll(calls: Call[]): void {
    const inDoubt = calls.filter((call) => call._isCurrent() && isSent(call._changes))
    Call._abortAll(calls)
    const at = inDoubt[0]?._node._runtime._clock._tick() ?? 0
    for (const call of inDoubt) call._node._invalidateFor(call._input, at)
  }

  /** Ends the calls with no callback. They are all undone first, so that each value is worked out once. */
  static _abortAll(calls: Call[]): void {
    const undone = calls.filter((call) => !call._outcome)
    Changes._undoAll(
      undone.map((call) => call._changes),
      undone[0]?._node._runtime._clock._tick(),
    )
    for (const call of calls) {
      const { _name: name, _runtime: runtime } = call._node
      if (!call._outcome) {
        const reason = abortError(name)
        call._reported = undefined
        call._close('idle')
        runtime._scheduler._defer(() => call._interrupt(reason))
        call._reject(reason)
      }
      // One that has succeeded, and only waits for its refetches, waits no longer.
      call._unlist('drop')
      if (call._outcome === 'success') call._resolve(call._value)
    }
  }

  protected _onProgress(isRetry?: boolean): void {
    const { _phase: phase, _failure: failure } = this._progress
    this._emit(isRetry ? 'retry' : 'progress', failure)
    if (failure) this._changes._noteFailure()
    else this._changes._review('patch')
    for (const tracker of this._trackers) tracker._update(this, phase === 'paused' ? 'pause' : 'retry')
  }

  private _startDelay(delay: number): void {
    const left = Math.ceil(Math.floor(this._changes._order) + delay - this._node._runtime._clock._tick())
    if (left <= 0) return
    this._due = new Promise((resolve) => {
      this._stopDelay = startTimer(() => {
        this._due = undefined
        for (const tracker of this._trackers) tracker._update(this, 'due')
        resolve()
      }, left)
    })
  }

  /** The fields change, then the callbacks run, then dependent queries go stale, then the promise settles. */
  private _settle(outcome: 'success' | 'error', at: number, isQuiet?: boolean): void {
    const { _input: input, _node: node, _value: result, _error: error } = this
    const { _runtime: runtime, _options: options } = node
    const isSuccess = outcome === 'success'
    const lingers = isSuccess && options.awaitRefetch
    const { onSuccess, onError, onSettled } = isQuiet ? ({} as typeof options) : options
    const hasCallbacks = onSuccess || onError || onSettled || this._trackers.length > 1
    this._close(outcome, lingers)
    runtime._flush()
    guarded(() =>
      isSuccess
        ? onSuccess?.(result, input, runtime._state())
        : onError?.(error as Error, input, runtime._state()),
    )
    guarded(() => onSettled?.(result, error, input, runtime._state()))
    if (!lingers) this._tellTrackers()
    if (isSuccess) this._changes._finish()
    // Later than any value that a callback has set, which goes stale like the rest.
    const staleAt = hasCallbacks ? runtime._clock._tick() : at
    node._invalidateFor(input, staleAt)
    runtime._flush()
    if (lingers) refetchesSince(runtime, staleAt).then(() => this._stopLingering())
    else if (isSuccess) this._resolve(result)
    else this._reject(error)
  }

  private _stopLingering(): void {
    if (!this._isPending) return
    this._unlist('success')
    this._node._runtime._flush()
    this._tellTrackers()
    this._resolve(this._value)
  }

  private _tellTrackers(): void {
    for (const tracker of this._trackers) guarded(() => tracker._onSettled?.(this))
  }

  private _close(outcome: Outcome, staysListed?: boolean): void {
    const milestone = outcome === 'idle' ? 'drop' : outcome
    this._outcome = outcome
    if (!staysListed) this._unlist(milestone)
    this._emit(milestone, this._error)
  }

  private _unlist(label: string): void {
    this._isPending = false
    this._due = undefined
    this._stopDelay?.()
    for (const tracker of this._trackers) tracker._remove(this, label)
  }

  private _emit(milestone: Milestone, error?: Error): void {
    this._node._runtime._events._emit(TASK, this, milestone, error)
  }
}
