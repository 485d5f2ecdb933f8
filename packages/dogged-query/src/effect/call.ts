import { abortError, guarded } from '../platform/errors.js'
import type { QueryHandle } from '../query/handle.js'
import type { LayerTarget, Write } from '../query/layer.js'
import { withSignal } from '../retry/lazy-signal.js'
import { type Gate, retryLoop } from '../retry/loop.js'
import { mayRetry, type RetryOptions } from '../retry/policy.js'
import { type Send, Task } from '../retry/task.js'
import { expectGate } from '../store/gate.js'
import { expectOwner } from '../store/node.js'
import { type Milestone, type NodeTask, TASK } from '../store/topics.js'
import type { EffectNode } from './effect-node.js'
import type { Tracker } from './tracker.js'

/** `idle` if it was aborted. */
export type Outcome = 'success' | 'error' | 'idle'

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
  _mayHaveLanded = false
  _succeededAt: number | undefined
  _isUndone = false
  _isReporting = false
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
    const { _runtime: runtime, _options: options, _name: name } = this._node
    const patch = (query: unknown, update: (value: never) => unknown): void => {
      const target = expectOwner<QueryHandle>(query, 'query', `patch() in "${name}"`)._present()._entry
      this._targets.add(target)
      target._addLayer({ _write: this, _apply: update })
    }
    for (const tracker of this._trackers) tracker._add(this)
    this._emit('start')
    guarded(() => options.optimistic?.(this._input, { state: runtime._state(), patch }))
  }

  /** Gives it the last place in the order. Its trackers and targets have yet to hear of that. */
  _moveLast(): void {
    this._order = this._node._runtime._clock._tick()
  }

  _noteMayHaveLanded(): void {
    this._mayHaveLanded = true
  }

  /** Sends it, with retries. `task` is the call itself, or one that stands in for it. */
  async _send(task: Task, options: RetryOptions, fallbackGate?: Gate): Promise<unknown> {
    const { _runtime: runtime, _name: name, _options: own, _write: write } = this._node
    const gate = own.connection ? expectGate(own.connection(runtime._state()), name) : fallbackGate
    this._sender = task
    const send: Send<unknown> = (getSignal) => {
      const { _idempotencyKey: idempotencyKey } = this
      const context = { state: runtime._state(), attempt: task._progress._attempt, idempotencyKey }
      this._noteMayHaveLanded()
      this._emit('progress')
      return write(this._input, withSignal(context, getSignal))
    }
    return retryLoop(task, options, send, gate)
  }

  _succeed(result: unknown): void {
    if (this._outcome) return
    this._value = result
    this._succeededAt = this._node._runtime._clock._tick()
    this._settle('success', result)
    this._resolve(result)
  }

  _fail(error: Error): void {
    if (this._outcome) return
    this._error = error
    this._settle('error', error)
    this._reject(error)
  }

  /** Ends the calls with no callback. They are all undone first, so that each value is worked out once. */
  static _abortAll(calls: Call[]): void {
    const unfinished = calls.filter((call) => !call._outcome)
    for (const call of unfinished) call._isUndone = true
    for (const call of unfinished) {
      const { _name: name, _runtime: runtime } = call._node
      const reason = abortError(name)
      call._close('idle')
      runtime._scheduler._defer(() => call._interrupt(reason))
      call._reject(reason)
    }
  }

  protected _onProgress(isRetry?: boolean): void {
    const { _phase: phase, _failure: failure } = this._progress
    this._emit(isRetry ? 'retry' : 'progress', failure)
    for (const tracker of this._trackers) tracker._changed(phase === 'paused' ? 'pause' : 'retry')
  }

  /** The fields change, then the callbacks run, then dependent queries go stale. */
  private _settle(outcome: 'success' | 'error', result: unknown): void {
    const { _input: input, _node: node } = this
    const { _runtime: runtime, _options: options } = node
    const callback = outcome === 'success' ? options.onSuccess : options.onError
    this._close(outcome)
    runtime._flush()
    this._isReporting = true
    guarded(() => callback?.(result as Error, input, runtime._state()))
    for (const tracker of this._trackers) guarded(() => tracker._onSettled?.(this))
    this._isReporting = false
    node._noteSettled()
    guarded(() => {
      for (const stale of options.invalidates?.(input, runtime._state()) ?? []) stale.markStale()
    })
    runtime._flush()
  }

  private _close(outcome: Outcome): void {
    const milestone = outcome === 'idle' ? 'drop' : outcome
    this._outcome = outcome
    this._isUndone = outcome !== 'success'
    for (const target of this._targets) target._reviewLayers()
    for (const tracker of this._trackers) tracker._remove(this, milestone)
    for (const wake of this._awaitingChange.splice(0)) wake()
    this._emit(milestone, this._error)
  }

  private _emit(milestone: Milestone, error?: Error): void {
    this._node._runtime._events._emit(TASK, this, milestone, error)
  }
}
