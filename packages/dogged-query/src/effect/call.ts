import { abortError, blame, guarded, misuse } from '../platform/errors.js'
import type { QueryHandle } from '../query/handle.js'
import type { Layer, LayerTarget, Write } from '../query/layer.js'
import type { QueryNode } from '../query/query-node.js'
import { withSignal } from '../retry/lazy-signal.js'
import { type Gate, retryLoop } from '../retry/loop.js'
import { mayRetry, type RetryOptions } from '../retry/policy.js'
import { type Send, Task } from '../retry/task.js'
import type { Topic } from '../store/emitter.js'
import { ownerOf, resolveLinks } from '../store/node.js'
import { type Milestone, type NodeTask, TASK } from '../store/topics.js'
import { refetchesSince } from './await-refetch.js'
import type { EffectNode } from './effect-node.js'
import { patchContext } from './patch.js'
import { populate } from './populate.js'
import type { Tracker } from './tracker.js'

/** `idle` if it was aborted. */
export type Outcome = 'success' | 'error' | 'idle'

/** A call has its result, and may still lay changes that are made from it. */
export const RESULT: Topic<(call: Call) => void> = 'result'

/** One call of an effect, from its optimistic changes to its callbacks. */
export class Call extends Task implements NodeTask, Write {
  readonly _kind = 'effect'
  readonly _hasStarted = true
  readonly _node: EffectNode
  readonly _input: unknown
  readonly _idempotencyKey: string
  readonly _trackers: Tracker[]
  readonly _targets = new Set<LayerTarget>()
  _order: number
  _outcome: Outcome | undefined
  _value: unknown
  _error: Error | undefined
  /** Its trackers list it. That outlasts its outcome under `awaitRefetch`. */
  _isPending = false
  /** What its present attempt last gave to `reportProgress`. */
  _reported: number | undefined
  _mayHaveLanded = false
  _succeededAt: number | undefined
  _isUndone = false
  _isReporting = false
  /** The values beneath its changes may have them, and its result may be an old one. */
  _isRepeat = false
  /** The task that makes its requests. */
  private _sender: Task = this
  private readonly _awaitingChange: (() => void)[] = []

  constructor(node: EffectNode, input: unknown, idempotencyKey: string, trackers: Tracker[]) {
    super({ _mayResend: (error) => mayRetry(node._options, this._progress._attempt, error) }, 'auto')
    this._node = node
    this._input = input
    this._idempotencyKey = idempotencyKey
    this._trackers = trackers
    this._order = node._runtime._clock._tick()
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

  _nextChange(): Promise<void> {
    return new Promise((resolve) => this._awaitingChange.push(resolve))
  }

  /** Lists it as pending, and lays its optimistic changes. */
  _show(): void {
    const { _node: node } = this
    const context = patchContext(node, node._runtime._state(), (patchable, update) =>
      this._lay(patchable._target(), { _write: this, _apply: update }),
    )
    this._isUndone = false
    this._isPending = true
    for (const tracker of this._trackers) tracker._add(this)
    this._emit('start')
    guarded(() => node._options.optimistic?.(this._input, context))
  }

  /** Takes the calls off the screen until they are shown again, without ending them. */
  static _withdrawAll(calls: Call[]): void {
    for (const call of calls) call._isUndone = true
    for (const call of calls) {
      call._reviewTargets()
      call._targets.clear()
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

  _lay(target: LayerTarget, layer: Layer): void {
    this._targets.add(target)
    target._addLayer(layer)
  }

  /** Gives it the last place in the order. Its trackers and targets have yet to hear of that. */
  _moveLast(): void {
    this._order = this._node._runtime._clock._tick()
  }

  _noteMayHaveLanded(): void {
    this._mayHaveLanded = true
  }

  /** It may have been sent long ago. */
  _noteRepeat(): void {
    this._isRepeat = this._mayHaveLanded = true
  }

  /** Sends it, with retries. `task` is the call itself, or one that stands in for it. */
  async _send(
    task: Task,
    options: RetryOptions,
    gate: Gate | undefined = this._node._gate(),
    beforeAttempt?: () => void,
  ): Promise<unknown> {
    const { _runtime: runtime, _write: write } = this._node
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
      this._noteMayHaveLanded()
      this._emit('progress')
      return write(this._input, withSignal(context, getSignal))
    }
    return retryLoop(task, options, send, gate)
  }

  /** `at` is when the server answered, by the store's clock. */
  _succeed(result: unknown, at: number = this._node._runtime._clock._tick()): void {
    if (this._outcome) return
    this._value = result
    this._succeededAt = at
    // Word of another tab's call may come after values that have its change, and after later calls.
    this._isRepeat ||= at < this._order
    this._order = Math.min(this._order, at)
    if (this._node._options.populate) populate(this, at)
    this._node._runtime._events._emit(RESULT, this)
    if (this._isRepeat) for (const target of this._targets) target._invalidate(at)
    this._settle('success', at)
  }

  _fail(error: Error, at: number = this._node._runtime._clock._tick()): void {
    if (this._outcome) return
    this._error = error
    blame(error, this._node._name)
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
    for (const call of calls) call._isUndone ||= !call._outcome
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
    this._wakeWaiters()
    for (const tracker of this._trackers) tracker._changed(phase === 'paused' ? 'pause' : 'retry')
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
    this._close(outcome, lingers)
    runtime._flush()
    this._isReporting = true
    guarded(() =>
      isSuccess
        ? options.onSuccess?.(result, input, runtime._state())
        : options.onError?.(error as Error, input, runtime._state()),
    )
    guarded(() => options.onSettled?.(result, error, input, runtime._state()))
    if (!lingers) this._tellTrackers()
    this._isReporting = false
    this._invalidate(at)
    runtime._flush()
    if (lingers) refetchesSince(runtime, at).then(() => this._stopLingering())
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
    this._isUndone = outcome !== 'success'
    this._reviewTargets(!this._isUndone && !this._isRepeat && !this._node._options.populate)
    if (!staysListed) this._unlist(milestone)
    this._emit(milestone, this._error)
  }

  private _reviewTargets(isOnlyConfirmed?: boolean): void {
    for (const target of this._targets) target._reviewLayers(isOnlyConfirmed ? this : undefined)
    this._wakeWaiters()
  }

  private _wakeWaiters(): void {
    for (const wake of this._awaitingChange.splice(0)) wake()
  }

  private _unlist(label: string): void {
    this._isPending = false
    for (const tracker of this._trackers) tracker._remove(this, label)
  }

  private _emit(milestone: Milestone, error?: Error): void {
    this._node._runtime._events._emit(TASK, this, milestone, error)
  }
}
