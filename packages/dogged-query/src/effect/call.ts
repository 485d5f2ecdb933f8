import { abortError, blame, guarded, misuse } from '../platform/errors.js'
import type { QueryHandle } from '../query/handle.js'
import type { QueryNode } from '../query/query-node.js'
import { describeFailure } from '../retry/failure.js'
import { withSignal } from '../retry/lazy-signal.js'
import { type Gate, retryLoop } from '../retry/loop.js'
import { mayRetry, type RetryOptions } from '../retry/policy.js'
import { type Send, Task } from '../retry/task.js'
import type { Topic } from '../store/emitter.js'
import { type AnyState, ownerOf, resolveLinks } from '../store/node.js'
import { type Milestone, type NodeTask, TASK } from '../store/topics.js'
import { refetchesSince } from './await-refetch.js'
import { Changes, type Keys } from './changes.js'
import type { EffectContext } from './effect.js'
import type { EffectNode } from './effect-node.js'
import type { Tracker } from './tracker.js'

/** `idle` if it was aborted. */
export type Outcome = 'success' | 'error' | 'idle'

/** A call has its result, and its patches have been confirmed. Its callbacks have yet to run. */
export const RESULT: Topic<(call: Call) => void> = 'result'

const UNAVAILABLE = 503

/** Whether the server has said that it did not apply this attempt. */
function isTurnedAway(error: unknown, options: RetryOptions): boolean {
  const { status = 0 } = error ? describeFailure(error as Error, options) : {}
  return (status >= 400 && status < 500) || status === UNAVAILABLE
}

/** One call of an effect, from its optimistic changes to its callbacks. */
export class Call extends Task implements NodeTask {
  readonly _kind = 'effect'
  readonly _hasStarted = true
  readonly _node: EffectNode
  readonly _input: unknown
  readonly _idempotencyKey: string
  readonly _trackers: Tracker[]
  readonly _changes: Changes
  _outcome: Outcome | undefined
  _value: unknown
  _error: Error | undefined
  /** Its trackers list it. That outlasts its outcome under `awaitRefetch`. */
  _isPending = false
  /** What its present attempt last gave to `reportProgress`. */
  _reported: number | undefined
  /** The task that makes its requests. */
  private _sender: Task = this

  constructor(node: EffectNode, input: unknown, idempotencyKey: string, trackers: Tracker[]) {
    super({ _mayResend: (error) => mayRetry(node._options, this._progress._attempt, error) }, 'auto')
    this._node = node
    this._input = input
    this._idempotencyKey = idempotencyKey
    this._trackers = trackers
    this._changes = new Changes(node, idempotencyKey, node._runtime._clock._tick())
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

  /** Lists it as pending, and lays its optimistic changes. `keys` are those of a call that was made earlier. */
  _show(keys?: Keys): void {
    this._isPending = true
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

  /** Sends it, with retries. `task` is the call itself, or one that stands in for it. */
  async _send(
    task: Task,
    options: RetryOptions,
    gate: Gate | undefined = this._node._gate(),
    beforeAttempt?: () => void,
  ): Promise<unknown> {
    const { _runtime: runtime } = this._node
    let latestAttempt: object
    this._sender = task
    const send: Send<unknown> = (getSignal) => {
      beforeAttempt?.()
      task._throwIfOutdated()
      const reportProgress = (progress: number): void => {
        if (latestAttempt === context && this._isSending()) this._setReported(progress)
      }
      const { _idempotencyKey: idempotencyKey } = this
      const context = {
        state: runtime._state(),
        attempt: task._progress._attempt,
        idempotencyKey,
        reportProgress,
      }
      latestAttempt = context
      this._setReported(undefined)
      this._emit('progress')
      return this._attempt(
        withSignal(context, getSignal),
        gate?._refine(options) ?? options,
        () => latestAttempt === context,
      )
    }
    return retryLoop(task, options, send, gate)
  }

  /** `at` is when the server answered, by the store's clock. */
  _succeed(result: unknown, at: number = this._node._runtime._clock._tick()): void {
    if (this._outcome) return
    this._value = result
    this._changes._succeed(result, this._input, at)
    this._node._runtime._events._emit(RESULT, this)
    this._changes._review('result')
    this._settle('success', at)
  }

  _fail(error: Error, at: number = this._node._runtime._clock._tick()): void {
    if (this._outcome) return
    this._error = error
    blame(error, this._node._name)
    Changes._undoAll([this._changes], at)
    this._settle('error', at)
  }

  /** Makes stale whatever the effect says that its calls change. */
  _invalidate(at: number): void {
    const { _node: node } = this
    const { _runtime: runtime } = node
    const refuse = (): Error => misuse(`the invalidates of "${node._name}" must give an array of queries`)
    const markStale = (listed: unknown): void => {
      const stale = resolveLinks(listed, runtime) as { markStale?(): void }
      const owner = ownerOf(stale) as Partial<QueryHandle & QueryNode> | undefined
      if (!stale.markStale) throw refuse()
      // A stamp means nothing to another store.
      if ((owner?._node ?? owner)?._runtime === runtime && owner?._invalidate) owner._invalidate(at)
      else stale.markStale()
    }
    node._invalidate(at)
    guarded(() => {
      const list = node._options.invalidates?.(this._input, runtime._state()) ?? []
      if (!list[Symbol.iterator]) throw refuse()
      for (const listed of list) if (listed) guarded(() => markStale(listed))
    })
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
    for (const tracker of this._trackers) tracker._changed(phase === 'paused' ? 'pause' : 'retry')
  }

  /** An attempt opens the write's window. If the server turns it away, the window is as it was. */
  private async _attempt(
    context: EffectContext<AnyState>,
    options: RetryOptions,
    isLatest: () => boolean,
  ): Promise<unknown> {
    const { _changes: changes, _node: node } = this
    const { _from: before } = changes
    changes._setFrom(Math.min(before, node._runtime._clock._tick()))
    try {
      return await node._write(this._input, context)
    } catch (error) {
      if (isLatest() && this._isCurrent() && isTurnedAway(error, options)) changes._takeBackAttempt(before)
      throw error
    }
  }

  private _setReported(progress: number | undefined): void {
    if (progress === this._reported) return
    this._reported = progress
    for (const tracker of this._trackers) tracker._changed('progress')
  }

  /** The fields change, then the callbacks run, then dependent queries go stale, then the promise settles. */
  private _settle(outcome: 'success' | 'error', at: number): void {
    const { _input: input, _node: node, _value: result, _error: error } = this
    const { _runtime: runtime, _options: options } = node
    const isSuccess = outcome === 'success'
    const lingers = isSuccess && options.awaitRefetch
    const hasCallbacks =
      options.onSuccess || options.onError || options.onSettled || this._trackers.length > 1
    this._close(outcome, lingers)
    runtime._flush()
    guarded(() =>
      isSuccess
        ? options.onSuccess?.(result, input, runtime._state())
        : options.onError?.(error as Error, input, runtime._state()),
    )
    guarded(() => options.onSettled?.(result, error, input, runtime._state()))
    if (!lingers) this._tellTrackers()
    if (isSuccess) this._changes._finish()
    // Later than any value that a callback has set, which goes stale like the rest.
    const staleAt = hasCallbacks ? runtime._clock._tick() : at
    this._invalidate(staleAt)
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
    for (const tracker of this._trackers) tracker._remove(this, label)
  }

  private _emit(milestone: Milestone, error?: Error): void {
    this._node._runtime._events._emit(TASK, this, milestone, error)
  }
}
