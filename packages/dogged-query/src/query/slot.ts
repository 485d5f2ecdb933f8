import { sameItems } from '../platform/compare.js'
import type { Lease } from '../react/lease.js'
import { retryLoop } from '../retry/loop.js'
import type { RetryOptions } from '../retry/policy.js'
import type { Owner } from '../store/node.js'
import type { Task } from '../store/world.js'
import { type Entry, hasSucceeded, type Layer } from './entry.js'
import { queryMethods } from './methods.js'
import type { QueryContext } from './query.js'
import type { QueryNode } from './query-node.js'
import { scheduleRefetch } from './refetch-interval.js'
import { Run } from './run.js'
import { QuerySnapshot } from './snapshot.js'

/** The live side of one `Query`: its readers, its run and its error, over the entry of its current key. */
export class Slot implements Owner {
  readonly _kind = 'query'
  readonly _node: QueryNode
  /** What a family's key adds to the key of the dependencies; empty for a plain query. */
  readonly _id: string
  /** A family's key. */
  readonly _key: unknown
  _entry!: Entry
  _run?: Run
  _error?: Error
  _isErrorInherited?: boolean
  _readers = 0
  /** Whether it is needed. This trails `_readers` by a microtask on the way down. */
  _isActive = false
  _observers = new Set<Task>()
  _endedAt?: number
  _cancelInterval?: Task
  /** Its reader on behalf of suspended components. */
  _hold?: Lease
  _snapshot?: QuerySnapshot
  _methods?: object

  constructor(node: QueryNode, id: string, key?: unknown) {
    this._node = node
    this._id = id
    this._key = key
    this._attach(true)
  }

  /** This slot, or the one that has its key now if this one was collected. */
  _present(): Slot {
    return this
  }

  _read(): QuerySnapshot {
    this._snapshot ??= this._describe(this._entry, this._run, this._error)
    return this._snapshot
  }

  _bindMethods(): object {
    return queryMethods(this)
  }

  _describe(entry: Entry, run?: Run, error?: Error): QuerySnapshot {
    this._methods ??= this._bindMethods()
    return new QuerySnapshot(this._methods, entry, run, error, this._isQuiet())
  }

  /** Whether a run that is going well is no news: true of live values that have one. */
  _isQuiet(): boolean {
    return false
  }

  _changed(label: string): void {
    this._snapshot = undefined
    this._node._changed(label)
    this._node._world._notify(this._observers)
  }

  /** Takes up the entry of the current key. */
  _attach(isNew?: boolean): void {
    const { _cache, _key } = this._node
    this._entry = _cache._get(_key + this._id)
    this._entry._slot = this
    this._error = this._endedAt = undefined
    this._track()
    if (!isNew) this._changed('key')
  }

  /** A family's entry expires while its slot is not needed; a plain query keeps its current one. */
  _track(): void {
    if (this._id && !this._isActive) this._node._cache._release(this._entry)
    else this._node._cache._unused.delete(this._entry)
  }

  _switch(): void {
    const { _entry: old, _node: node } = this
    old._slot = undefined
    if (old._hasValue() || old._layers.length) node._cache._release(old)
    else node._cache._delete(old)
    this._attach()
    this._restart(node._options.debounce)
  }

  /** Goes stale if the upstream values are not those that the entry was fetched with. */
  _compareInputs(): void {
    const { _entry: entry, _node: node, _run: run } = this
    if (entry._inputs && !sameItems(entry._inputs, node._inputs)) {
      entry._inputs = undefined
      entry._isStale = true
      if (!run || run._state) this._restart(node._options.debounce)
    } else if (!node._lacksInput) entry._inputs = node._inputs
  }

  _isFresh(staleTime: number = this._node._options.staleTime): boolean {
    return !this._entry._isStale && Date.now() - (this._entry._updatedAt as number) < staleTime
  }

  /** Whether becoming needed would load it. */
  _isDue(): boolean {
    return this._error !== undefined || !this._isFresh()
  }

  /** Whether this run, or without one a new run, may make a request. */
  _wants(run?: Run): boolean | undefined {
    return this._isActive && !this._node._world._isDisposed && (this._node._isEnabled || run?._isAskedFor)
  }

  /** Whether a first reader would make it say `loading`. */
  _loadsWhenNeeded(): boolean {
    const node = this._node
    return (
      !(this._isActive || this._run || node._world._isDisposed || this._isQuiet()) &&
      node._isEnabled &&
      this._isDue()
    )
  }

  _retain(): void {
    this._readers++
    this._review()
  }

  /** A reader's leaving counts after a microtask, so that it may return unnoticed. */
  _release(): void {
    if (!--this._readers) Promise.resolve().then(() => this._review())
  }

  _releaseNow(): void {
    this._readers--
    this._review()
  }

  _review(): void {
    if (this._isActive === this._readers > 0) return
    this._isActive = !this._isActive
    this._node._activeSlots += this._isActive ? 1 : -1
    this._node._world._touch()
    this._track()
    this._adjust()
  }

  /** Starts or stops work after a change in whether it is needed or enabled. */
  _adjust(): void {
    const run = this._run
    if (run && !run._inFlight && !this._wants(run)) this._end()
    this._refresh()
    scheduleRefetch(this)
  }

  _refresh(): void {
    if (!this._run && this._wants() && this._isDue()) this._begin()
  }

  /** Outdates the current run, and loads again if that is called for. */
  _restart(delay?: number): void {
    if (this._wants() && this._isDue()) this._begin(delay)
    else this._end(this._run && this._isFresh() ? Promise.resolve(this._entry._shown) : undefined)
  }

  _begin(delay?: number, isManual?: boolean): Run {
    const outdated = this._run
    const run = new Run(this, isManual)
    run._wasWaiting = outdated?._wasWaiting
    this._run = run
    this._error = undefined
    this._isErrorInherited = false
    scheduleRefetch(this)
    if (!this._node._demand?._isCurrent() || isManual) this._node._demand = run
    outdated?._drop(run._promise)
    this._changed('start')
    run._execute(delay)
    return run
  }

  /** Ends the run, if there is one, without a result of its own. */
  _end(successor?: Promise<unknown>): void {
    const run = this._run
    if (run) {
      this._finish('drop')
      run._drop(successor)
    }
    scheduleRefetch(this)
  }

  _retryNow(): void {
    if (this._run) this._run._skip?.()
    else if (this._error !== undefined) this._await(this._begin(0, true))
  }

  _finish(label: string): void {
    this._run = undefined
    this._endedAt = Date.now()
    this._changed(label)
  }

  _succeed(run: Run, value: unknown, isReplaced: (layer: Layer) => unknown): void {
    this._store(value, isReplaced)
    this._finish('success')
    run._emit('success')
    run._resolve(this._entry._shown)
    scheduleRefetch(this)
  }

  _fail(run: Run, error: Error, isInherited?: boolean): void {
    this._error = error
    this._isErrorInherited = isInherited
    this._finish('error')
    run._emit('error', error)
    run._fail(error)
    scheduleRefetch(this)
  }

  _store(value: unknown, isReplaced: (layer: Layer) => unknown): void {
    const { _entry: entry, _node: node } = this
    const now = Date.now()
    entry._set(value, now, isReplaced)
    if (!node._world._servedState) entry._serve(entry._value, now)
    node._world._isUnsaved = true
    if (!this._isActive) this._track()
  }

  _setValue(update: (value: unknown) => unknown): void {
    const entry = this._entry
    // The updater builds on the writes that have succeeded, but for the one whose `onSuccess` is calling it.
    const landed = entry._layers.filter((layer) => hasSucceeded(layer) && !layer._write._isReporting)
    this._store(update(entry._through(landed, entry._value)), hasSucceeded)
    entry._inputs = this._node._lacksInput ? undefined : this._node._inputs
    this._error = this._endedAt = undefined
    this._changed('setValue')
    this._end(Promise.resolve(entry._shown))
  }

  /** Gets the value for a run. Pages and live values do more here. */
  _load(run: Run): Promise<unknown> {
    return this._fetch(run)
  }

  _fetch(run: Run, extra?: object, options: RetryOptions = this._node._options): Promise<unknown> {
    const send = (signal: AbortSignal): unknown => {
      run._emit()
      return this._call({
        state: run._state,
        deps: run._deps as unknown[],
        signal,
        attempt: run._attempt,
        previous: this._entry._value,
        ...extra,
      })
    }
    return retryLoop(run, options, send, this._node._connection)
  }

  _call(context: QueryContext<unknown, unknown>): unknown {
    const fetcher = this._node._spec._fetch as (...args: unknown[]) => unknown
    return this._id ? fetcher(this._key, context) : fetcher(context)
  }

  /** Counts the caller as a reader until the run, or what replaces it, has settled. */
  _await(run: Run): Promise<unknown> {
    const leave = (): void => this._releaseNow()
    this._retain()
    run._promise.then(leave, leave)
    return run._promise
  }
}
