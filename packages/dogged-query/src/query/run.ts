import { abortError, blame, ignorable } from '../platform/errors.js'
import { withSignal } from '../retry/lazy-signal.js'
import { type Reason, Task } from '../retry/task.js'
import type { AnyState } from '../store/node.js'
import { type Milestone, type NodeTask, TASK } from '../store/topics.js'
import type { Dependencies } from './dependencies.js'
import type { QueryHandle } from './handle.js'
import { holdForWrites } from './held-reply.js'
import { copyKey } from './key.js'
import { applyLayers } from './layer.js'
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
  /** Its reply is held for a write that may take long, so nobody should wait for it. */
  _isStalled = false
  /** The query has gone stale meanwhile, so another run follows this one. */
  _owesAnother = false
  /** It is such another, or has replaced one. Dependents go on with the last value, or they would wait for ever. */
  _isCatchingUp: boolean
  _isFailureInherited = false
  /** When its entry had last been edited as it began. It cannot make that edit again. */
  readonly _editedBefore: number
  /** The edits made since it began, which a reply may lack. */
  private _edits: { _at: number; _apply(value: unknown): unknown }[] | undefined = undefined
  private _firstLoad: (() => Promise<Reply>) | undefined = undefined
  /** The store and the dependencies as they were when it started. */
  _state: AnyState | undefined = undefined
  private _dependencies: Dependencies | undefined = undefined

  constructor(handle: QueryHandle, reason: Reason, outdated: Run | undefined) {
    super(handle._loader._policy, reason, outdated)
    this._handle = handle
    this._node = handle._node
    this._editedBefore = handle._entry._editedAt
    this._isCatchingUp = reason === 'auto' && !!outdated?._isCatchingUp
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

  _oweAnother(): void {
    this._owesAnother = true
  }

  /** For a feature that hears of its start: puts `wrap` between it and its first load. */
  _wrapLoad(wrap: (next: () => Promise<Reply>) => Promise<Reply>): void {
    const next = this._firstLoad ?? (() => this._load())
    this._firstLoad = () => wrap(next)
  }

  _noteSent(): void {
    this._sentAt = this._node._runtime._clock._tick()
    this._emit('progress')
  }

  /** It has begun a wait that its progress does not show, with no request in flight. */
  _noteWait(): void {
    this._emit('progress')
  }

  /** Waits between two requests, neither of which has failed. */
  _rest(delay: number): Promise<void> {
    const rested = this._sleep(delay)
    this._noteWait()
    return rested
  }

  /** Stalls with `reply` held, which is shown meanwhile if nothing else can be. Without a reply, stalls no longer. */
  _stall(reply: Reply | undefined): void {
    const { _entry: entry } = this._handle
    if (this._isStalled === !!reply) return
    if (reply && !entry._hasWholeValue()) {
      this._store(reply)
      entry._markOverlapped()
    }
    this._isStalled = !!reply
    this._handle._changed('hold')
  }

  _noteEdit(update: (value: unknown) => unknown): void {
    this._edits ??= []
    this._edits.push({ _at: this._node._runtime._clock._tick(), _apply: update })
  }

  /** `value`, which was asked for at `began`, with the edits made since. */
  _withEdits(value: unknown, began = Infinity): unknown {
    return this._edits
      ? applyLayers(
          this._edits.filter((edit) => edit._at > began),
          value,
        )
      : value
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
      const lull =
        !this._isAskedFor && this._hasValue() && !handle._isQuiet() && runtime._beforeRefetch._wait()
      if (lull) await lull
      this._throwIfOutdated()
      if (delay && !runtime._isDisposed) await this._sleep(delay)
      while (upstream._isBusy) await upstream._waitOn(this)
      this._throwIfOutdated()
      if (runtime._isDisposed || (node._dependencies._lacksInput && !upstream._failure)) return handle._end()

      this._start()
      if (upstream._failure) return this._fail(upstream._failure, true)
      const entry = handle._entry
      let reply: Reply | undefined
      do {
        reply = await (!reply && this._firstLoad ? this._firstLoad() : this._load())
        if (runtime._beforeWrite._wait() || entry._layers.length) {
          reply = { ...reply, _updatedAt: reply._updatedAt ?? Date.now() }
          await holdForWrites(this, reply)
        }
        this._throwIfOutdated()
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
    this._noteSent()
    const context = withSignal(fields, getSignal)
    return handle._id ? fetcher(copyKey(handle._key), context) : fetcher(context)
  }

  protected _onProgress(isRetry?: boolean): void {
    const { _handle: handle, _progress: progress } = this
    if (!this._isCurrent()) return
    if (!handle._mayLoad(this)) return void handle._end()
    this._emit(isRetry ? 'retry' : 'progress', progress._failure)
    handle._changed(progress._phase === 'paused' ? 'pause' : 'retry')
  }

  private _load(): Promise<Reply> {
    this._throwIfOutdated()
    return this._handle._loader._load(this)
  }

  private _start(): void {
    const node = this._node
    this._dependencies = node._dependencies
    this._handle._entry._setInputs(node._dependencies._inputs)
    this._state = node._runtime._state()
    if (process.env.NODE_ENV !== 'production') this._state = warnOfMissingDeps(node, this._state)
    this._emit('start')
  }

  private _store({
    _value: value,
    _began: began,
    _updatedAt: updatedAt = Date.now(),
    _store: store,
  }: Reply): void {
    if (store) store(updatedAt)
    else
      this._handle._entry._write(this._withEdits(value, began), {
        _source: 'fetch',
        _began: began,
        _updatedAt: updatedAt,
      })
  }

  private _succeed(reply: Reply): void {
    const { _handle: handle } = this
    const { _entry: entry } = handle
    this._store(reply)
    handle._noteSuccess()
    this._emit('success')
    this._resolve(entry._shown)
    handle._loader._notice?.('success', this)
    if (!this._owesAnother || !entry._isStale) return
    handle._refresh()
    if (handle._run) handle._run._isCatchingUp = true
  }

  private _fail(error: Error, isInherited: boolean): void {
    if (!isInherited) blame(error, this._node._name)
    this._isFailureInherited = isInherited && error !== this._node._dependencies._fault
    this._handle._noteFailure(error, isInherited)
    this._emit('error', error)
    this._reject(error)
    this._handle._loader._notice?.('error', this)
    if (this._owesAnother && (this._sentAt as number) < this._handle._entry._staleAt) this._handle._refresh()
  }

  private _emit(milestone: Milestone, error?: Error): void {
    this._node._runtime._events._emit(TASK, this, milestone, error)
  }
}
