import { abortError, ignorable } from '../platform/errors.js'
import { withSignal } from '../retry/lazy-signal.js'
import { type Reason, Task } from '../retry/task.js'
import type { AnyState } from '../store/node.js'
import { type Milestone, type NodeTask, TASK } from '../store/topics.js'
import type { Dependencies } from './dependencies.js'
import type { QueryHandle } from './handle.js'
import { isInDoubt } from './layer.js'
import type { Reply } from './loader.js'
import { warnOfMissingDeps } from './missing-deps.js'
import type { QueryNode } from './query-node.js'

/** One load of a query, from waiting for its dependencies to writing the reply. */
export class Run extends Task implements NodeTask {
  readonly _kind = 'query'
  readonly _handle: QueryHandle
  readonly _node: QueryNode
  /** When its latest request was made, by the store's clock. */
  _sentAt: number | undefined = undefined
  /** The store and the dependencies as they were when it started. */
  private _state: AnyState | undefined = undefined
  private _dependencies: Dependencies | undefined = undefined

  constructor(handle: QueryHandle, reason: Reason, outdated: Run | undefined) {
    super(handle._loader._policy, reason, outdated)
    this._handle = handle
    this._node = handle._node
  }

  get _hasStarted(): boolean {
    return !!this._state
  }

  /** A run is its promise: it is current for as long as `__trigger` holds that promise. */
  _isCurrent(): boolean {
    return this._handle._run?._promise === this._promise
  }

  _publicKey(): unknown {
    return this._handle._id ? this._handle._key : (this._dependencies ?? this._node._dependencies)._plain
  }

  _hasValue(): boolean {
    return this._handle._entry._hasValue()
  }

  _isSending(): boolean {
    return this._isInFlight
  }

  /** Called once the run is no longer current. Its promise follows `successor`, or rejects if there is none. */
  _drop(successor?: Promise<unknown>): void {
    const { _runtime: runtime, _name: name } = this._node
    this._emit('drop')
    // Abort listeners are the user's code, so they run when the store is whole again.
    if (this._isWaiting()) runtime._scheduler._defer(() => this._interrupt(abortError(name)))
    ignorable(this._promise)
    if (successor) this._resolve(successor)
    else this._reject(abortError(name))
  }

  async _execute(delay?: number): Promise<void> {
    const { _handle: handle, _node: node } = this
    const { _runtime: runtime, _upstream: upstream } = node
    this._emit('create')
    try {
      // At least one microtask, so that the triggers and changes of one tick make one request.
      await runtime._beforeFetch._wait()
      runtime._flush()
      // A reader that left in that tick has had its chance to return.
      handle._reviewNeed()
      this._throwIfOutdated()
      if (delay && !runtime._isDisposed) await this._sleep(delay)
      while (upstream._isBusy) await upstream._waitOn(this)
      this._throwIfOutdated()
      if (runtime._isDisposed || (node._dependencies._lacksInput && !upstream._failure)) return handle._end()

      this._start()
      if (upstream._failure) return this._fail(upstream._failure, true)
      const entry = handle._entry
      let reply: Reply
      do {
        reply = await handle._loader._load(this)
        for (let wait = this._holdUp(reply); wait; wait = this._holdUp(reply)) await wait
        // A reply that overlapped a write may or may not hold it, so if that succeeded, ask again.
      } while (entry._writtenAt > (reply._began as number))
      this._succeed(reply)
    } catch (error) {
      if (this._isCurrent()) this._fail(error as Error, false)
    }
  }

  _callFetcher(getSignal: () => AbortSignal, more?: object): unknown {
    const { _handle: handle, _node: node } = this
    const fetcher = node._spec._fetch as (...args: unknown[]) => unknown
    const fields = {
      state: this._state,
      deps: this._dependencies?._values,
      attempt: this._progress._attempt,
      previous: handle._entry._value,
      ...more,
    }
    this._sentAt = node._runtime._clock._tick()
    this._emit('progress')
    const context = withSignal(fields, getSignal)
    return handle._id ? fetcher(handle._key, context) : fetcher(context)
  }

  protected _onProgress(isRetry?: boolean): void {
    const { _handle: handle, _progress: progress } = this
    if (!this._isCurrent()) return
    if (!handle._mayLoad(this)) return void handle._end()
    this._emit(isRetry ? 'retry' : 'progress', progress._failure)
    handle._changed(progress._phase === 'paused' ? 'pause' : 'retry')
  }

  private _start(): void {
    const node = this._node
    this._dependencies = node._dependencies
    this._handle._entry._setInputs(node._dependencies._inputs)
    this._state = node._runtime._state()
    if (process.env.NODE_ENV !== 'production') this._state = warnOfMissingDeps(node, this._state)
    this._emit('start')
  }

  /** What the reply must wait for, if anything. */
  private _holdUp(reply: Reply): Promise<void> | undefined {
    this._throwIfOutdated()
    const held = this._node._runtime._beforeWrite._wait()
    if (held || reply._began === undefined) return held
    return this._handle._entry._layers.find(isInDoubt)?._write._nextChange()
  }

  private _succeed(reply: Reply): void {
    const { _handle: handle } = this
    const { _entry: entry } = handle
    if (reply._store) reply._store()
    else
      entry._write(reply._value, {
        _source: 'fetch',
        _updatedAt: Date.now(),
        _began: reply._began,
        _extra: reply._extra,
      })
    handle._noteSuccess()
    this._emit('success')
    this._resolve(entry._shown)
    handle._loader._notice?.('success', this)
  }

  private _fail(error: Error, isInherited: boolean): void {
    this._handle._noteFailure(error, isInherited)
    this._emit('error', error)
    this._reject(error)
    this._handle._loader._notice?.('error', this)
  }

  private _emit(milestone: Milestone, error?: Error): void {
    this._node._runtime._events._emit(TASK, this, milestone, error)
  }
}
