import { type Change, NEVER, type Reading, withNews } from '../ledger/reading.js'
import { sameItems } from '../platform/compare.js'
import { abortError, blame, ignorable, keepingOnThrow } from '../platform/errors.js'
import { withSignal } from '../retry/lazy-signal.js'
import { type Reason, Task } from '../retry/task.js'
import type { AnyState } from '../store/node.js'
import { type Milestone, type NodeTask, TASK } from '../store/topics.js'
import { awaitWrites } from './await-writes.js'
import type { Dependencies } from './dependencies.js'
import type { QueryHandle } from './handle.js'
import { savedIdOf, UNSAVED_KEY } from './ids.js'
import { copyKey } from './key.js'
import type { Reply } from './loader.js'
import { warnOfMissingDeps } from './missing-deps.js'
import type { QueryNode } from './query-node.js'
import { reviewSuccess } from './review.js'
import { REPLY } from './topics.js'

/** After this many replies that have each overlapped a write, a run ends with the value that shows. */
const MOST_ASKS = 4

/** One load of a query, from waiting for its dependencies to writing the reply. */
export class Run extends Task implements NodeTask {
  readonly _kind = 'query'
  readonly _handle: QueryHandle
  readonly _node: QueryNode
  /** When its latest request was made, by the store's clock. */
  _sentAt: number | undefined = undefined
  /** It adds to the value, and does not bring the rest up to date. */
  readonly _isPartial: boolean
  /** The query has gone stale meanwhile without outdating this run, so another follows it. */
  _owesAnother = false
  /** True while this run only catches up with invalidations that came during the last. Dependents do not wait for it. */
  _isCatchingUp: boolean
  _isFailureInherited = false
  /** The pushes since it began, which a reply may lack. */
  private _edits: [Change, (value: unknown) => unknown][] | undefined = undefined
  private _firstLoad: (() => Promise<Reply>) | undefined = undefined
  /** The store and the dependencies as they were when it started. */
  _state: AnyState | undefined = undefined
  private _dependencies: Dependencies | undefined = undefined

  constructor(handle: QueryHandle, reason: Reason, outdated: Run | undefined, isPartial: boolean) {
    super(handle._loader._policy, reason, outdated)
    this._handle = handle
    this._node = handle._node
    this._isPartial = isPartial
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

  /** A request that is in flight may finish after its last reader has left, but no further one is made. */
  _endIfUnwanted(): void {
    if (this._isCurrent() && !this._handle._mayLoad(this)) this._handle._end()
  }

  _catchUp(): void {
    this._isCatchingUp = true
  }

  /** Whether the upstream values have changed since it started. */
  _hasOtherInputs(): boolean {
    return !!this._dependencies && !sameItems(this._dependencies._inputs, this._node._dependencies._inputs)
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

  _noteEdit(change: Change, update: (value: unknown) => unknown): void {
    this._edits ??= []
    this._edits.push([change, keepingOnThrow(update)])
  }

  /** The reading with the pushes that have come since it was asked for. */
  _withEdits(given: Reading): Reading {
    let reading = given
    if (!this._edits) return reading
    for (const [change, update] of this._edits) {
      if (change._to > given._from) reading = withNews(reading, change, update(reading._value))
    }
    return reading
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
      for (let wait = this._nextWait(); wait; wait = this._nextWait()) await wait
      this._throwIfOutdated()
      if (runtime._isDisposed || (node._dependencies._lacksInput && !upstream._failure)) return handle._end()

      this._start()
      if (upstream._failure) return this._fail(upstream._failure, true)
      const entry = handle._entry
      for (let asks = 1; asks <= MOST_ASKS; asks++) {
        const reply = await (asks === 1 && this._firstLoad ? this._firstLoad() : this._load())
        const reading = this._readingOf(reply)
        runtime._events._emit(REPLY)
        const barrier = runtime._beforeWrite._wait()
        if (barrier) await barrier
        this._throwIfOutdated()
        if (reply._store) reply._store(reading)
        else entry._take(this._withEdits(reading))
        if (entry._awaited()) await awaitWrites(this)
        this._throwIfOutdated()
        // A reply that cannot show, since it may lack a write that has succeeded, is asked for again.
        if (entry._base === entry._best || entry._awaited() || entry._owedSince() === NEVER) break
      }
      this._succeed()
    } catch (error) {
      if (this._isCurrent()) this._fail(error as Error, false)
    }
  }

  /** Where sessions are renewed, each attempt gets the present state, so that it may read its token there. */
  _stateForAttempt(): AnyState {
    const { _node: node, _state: state } = this
    if (!state || node._dependencies._gate?._renewsSessions()) return node._runtime._state()
    return process.env.NODE_ENV !== 'production' ? warnOfMissingDeps(node, state) : state
  }

  _callFetcher(getSignal: () => AbortSignal, more?: object): unknown {
    const { _handle: handle, _node: node } = this
    const fetcher = node._spec._fetch as (...args: unknown[]) => unknown
    const fields = {
      state: this._stateForAttempt(),
      deps: this._dependencies?._values,
      attempt: this._progress._attempt,
      previous: handle._entry._previous,
    }
    this._noteSent()
    const context = withSignal(more ? { ...fields, ...more } : fields, getSignal)
    return handle._id ? fetcher(savedIdOf(node._runtime, copyKey(handle._key)), context) : fetcher(context)
  }

  protected _onProgress(isRetry?: boolean): void {
    const { _handle: handle, _progress: progress } = this
    this._endIfUnwanted()
    if (!this._isCurrent()) return
    this._emit(isRetry ? 'retry' : 'progress', progress._failure)
    handle._changed(progress._phase === 'paused' ? 'pause' : 'retry')
  }

  /** It waits for its upstream queries, and for the calls that create the ids in its key. */
  private _nextWait(): unknown {
    const { _upstream: upstream, _runtime: runtime, _dependencies: dependencies } = this._node
    if (upstream._isBusy) return upstream._waitOn(this)
    this._throwIfOutdated()
    return runtime._events._pipe(UNSAVED_KEY, undefined, [this._handle._key, dependencies._plain])
  }

  private _load(): Promise<Reply> {
    this._throwIfOutdated()
    return this._handle._loader._load(this)
  }

  private _start(): void {
    const node = this._node
    this._dependencies = node._dependencies
    this._state = node._runtime._state()
    this._emit('start')
  }

  private _readingOf({ _value: value, _began: began }: Reply): Reading {
    const now = this._node._runtime._clock._tick()
    const inputs = this._dependencies?._inputs
    return {
      _value: value,
      _from: began ?? now,
      _to: now,
      _updatedAt: Date.now(),
      _by: this._node._runtime._clock._getTag(),
      _source: 'fetch',
      _inputs: inputs?.length ? inputs : undefined,
    }
  }

  private _succeed(): void {
    const { _handle: handle } = this
    handle._noteSuccess()
    this._emit('success')
    this._resolve(handle._entry._shown)
    handle._loader._notice?.('success', this)
    reviewSuccess(handle, this._owesAnother)
  }

  private _fail(error: Error, isInherited: boolean): void {
    if (!isInherited) blame(error, this._node._name)
    this._isFailureInherited = isInherited && error !== this._node._dependencies._fault
    this._handle._noteFailure(error, isInherited, this._sentAt)
    this._emit('error', error)
    this._reject(error)
    this._handle._loader._notice?.('error', this)
    this._handle._review('change')
  }

  private _emit(milestone: Milestone, error?: Error): void {
    this._node._runtime._events._emit(TASK, this, milestone, error)
  }
}
