import type { Reason } from '../retry/task.js'
import { type Owner, ownedBy, type Snapshot } from '../store/node.js'
import type { Entry, Origin } from './entry.js'
import type { FamilyNode } from './family-node.js'
import { withLazyMethods, withMethods } from './lazy-methods.js'
import type { Loader, ShownEntry } from './loader.js'
import { queryMethods } from './methods.js'
import type { QueryNode } from './query-node.js'
import { type Demands, type Reader, Readership } from './readership.js'
import { startRefetchTimer } from './refetch-interval.js'
import { Run } from './run.js'
import { QuerySnapshot } from './snapshot.js'

export type { Demands, Reader }

/** After this many runs in a row have been outdated by going stale, the next may finish. */
const MOST_STALE_RESTARTS = 3

/** The live side of one `Query`: its run and its error, over the entry of its current key. */
export class QueryHandle extends Readership implements Owner {
  readonly _kind = 'query'
  readonly _node: QueryNode
  /** What a family's key adds to the key of the dependencies; empty for a plain query. */
  readonly _id: string
  /** A family's key. */
  readonly _key: unknown
  _loader: Loader
  _entry!: Entry
  _run: Run | undefined = undefined
  _error: Error | undefined = undefined
  _isErrorInherited = false
  /** When its last run ended, in epoch ms. */
  _endedAt: number | undefined = undefined
  /** Counts its changes. */
  _version = 0
  private _staleRestarts = 0
  private _cancelRefetch: (() => void) | undefined = undefined
  private _snapshot: QuerySnapshot | undefined = undefined
  private _methods: object | undefined = undefined
  private readonly _toJSON: Snapshot['toJSON'] = ownedBy(this, () => this._node._toSaved(this._present()))

  constructor(node: QueryNode, id: string, key?: unknown) {
    super()
    this._node = node
    this._id = id
    this._key = key
    this._loader = node._spec._createLoader(this)
    this._attach(true)
  }

  /** This handle, or the one that has its key now if this one was collected. */
  _present(): QueryHandle {
    return this._entry._handle === this ? this : (this._node as FamilyNode)._handleFor(this._key)
  }

  _read(): QuerySnapshot {
    if (!this._snapshot) {
      const fields = this._describe(this._entry, this._run, this._error)
      // One that is a field of the state meets all kinds of middleware, and is kept plain.
      this._snapshot = this._id ? withLazyMethods(fields) : withMethods(fields)
    }
    return this._snapshot
  }

  _describe(entry: ShownEntry, run?: Run, error?: Error): QuerySnapshot {
    const fields = new QuerySnapshot(this._toJSON, entry, run, error, this._isQuiet())
    return this._loader._describe ? Object.assign(fields, this._loader._describe(entry, run)) : fields
  }

  _getMethods(): object {
    this._methods ??= { ...queryMethods(this), ...this._loader._methods }
    return this._methods
  }

  _changed(label: string): void {
    this._version++
    this._snapshot = undefined
    this._node._changed(label)
    this._notify()
    this._tellReaders()
  }

  _isQuiet(): boolean {
    return !!(this._run?._isStalled || this._loader._isQuiet?.())
  }

  /** By default, for the most demanding reader. */
  _isFresh(staleTime: number = this._leastStaleTime(this._node._options.staleTime)): boolean {
    const { _updatedAt: updatedAt, _isStale: isStale } = this._entry
    // A value from the future is as far off as one from the past: one of the two clocks is wrong.
    return updatedAt !== undefined && !isStale && Math.abs(Date.now() - updatedAt) < staleTime
  }

  /** Whether it has cause to load. */
  _isDue(staleTime?: number): boolean {
    return this._loader._isDue?.() ?? (this._error !== undefined || !this._isFresh(staleTime))
  }

  /** Whether this run, or without one a new run, may make a request. */
  _mayLoad(run?: Run): boolean {
    const { _runtime, _dependencies } = this._node
    return this._isNeeded && !_runtime._isDisposed && (_dependencies._isEnabled || !!run?._isAskedFor)
  }

  _loadsFor(demands: Demands | undefined): boolean {
    const { _runtime: runtime, _dependencies: dependencies, _options: options } = this._node
    if (this._run || runtime._isDisposed || !dependencies._isEnabled) return false
    const { refetchOnMount: onMount, staleTime = options.staleTime } = demands ?? {}
    if (onMount === 'always') return true
    if (onMount === false && this._entry._hasWholeValue()) return !!this._loader._isDue?.()
    return !this._isNothingNew(demands) && this._isDue(staleTime)
  }

  /** Takes up the entry of the current key, in place of one that is gone. */
  _reattach(): void {
    this._attach()
    this._loader._notice?.('key')
    this._changed('key')
  }

  _replaceLoader(): void {
    const run = this._run
    this._loader._notice?.('key')
    this._loader = this._node._spec._createLoader(this)
    this._methods = undefined
    if (run) this._start(run._reason)
    this._changed('redefine')
  }

  _switchKey(): void {
    const { _entry: old, _node: node } = this
    old._showIn(undefined)
    if (old._hasValue() || old._layers.length) node._cache._release(old)
    else node._cache._delete(old)
    this._reattach()
    this._restart(node._options.debounce)
  }

  /** Goes stale if the upstream values are not those that the entry was fetched with. */
  _compareInputs(): void {
    const { _entry: entry, _node: node, _run: run } = this
    const { _inputs: inputs, _lacksInput: lacksInput, _upstream: upstream } = node._dependencies
    if (entry._hasOtherInputs(inputs, upstream)) {
      entry._setInputs(undefined)
      // An upstream query that keeps going stale must not starve this one in its turn.
      if (upstream.some((handle) => handle._run?._isCatchingUp)) {
        entry._invalidate(node._runtime._clock._tick(), node._options.debounce)
      } else {
        const began = Math.max(...upstream.map((handle) => handle._entry._began))
        // Another store's stamps may be ahead of this one's.
        entry._markStale(Math.min(began, node._runtime._stampIdly()))
        if (!run || run._hasStarted) this._restart(node._options.debounce)
      }
    } else if (!lacksInput) entry._setInputs(inputs)
  }

  /** Starts or stops work after a change in whether it is needed or enabled. */
  _adjust(): void {
    const run = this._run
    if (!this._mayLoad(run)) {
      if (!run?._isInFlight) this._end()
      this._loader._notice?.('unwanted')
    }
    this._refresh()
    this._scheduleRefetch()
  }

  _refresh(): void {
    if (!this._run && this._mayLoad() && this._isDue()) this._start('auto')
  }

  /** Its entry went stale at `at`. */
  _noteStale(at: number, delay?: number): void {
    const run = this._run
    const sentAt = run?._sentAt
    const isSpared =
      sentAt !== undefined &&
      this._mayLoad(run) &&
      (sentAt > at || ++this._staleRestarts > MOST_STALE_RESTARTS)
    if (isSpared) run?._oweAnother()
    else this._restart(delay)
    if (this._run === run) this._tellReaders()
  }

  /** As the subject of a `patch`. */
  _target(): Entry {
    return this._present()._entry
  }

  /** As an item of `invalidates`. */
  _invalidate(at: number): void {
    this._node._invalidate(at, this._present())
  }

  /** Outdates the current run, and loads again if that is called for. */
  _restart(delay?: number): void {
    if (this._mayLoad() && this._isDue()) this._start('auto', delay)
    else this._end(this._run && this._isFresh() ? Promise.resolve(this._entry._shown) : undefined)
  }

  _start(reason: Reason, delay?: number): Run {
    const outdated = this._run
    const run = new Run(this, reason, outdated)
    this._run = run
    this._error = undefined
    this._isErrorInherited = false
    this._scheduleRefetch()
    this._node._cache._noteWork()
    this._node._upstream._noteDemand(run)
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
      this._loader._notice?.(successor ? 'outdated' : 'drop', run)
    } else this._scheduleRefetch()
  }

  /** For the current run, once it has stored its reply. */
  _noteSuccess(): void {
    this._finish('success')
    this._reviewExpiry()
  }

  _noteFailure(error: Error, isInherited: boolean): void {
    this._error = error
    this._isErrorInherited = isInherited
    this._finish('error')
  }

  /** Its entry has taken in a value that this store did not fetch. */
  _noteReceived(origin: Origin): void {
    const run = this._run
    this._error = this._endedAt = undefined
    if (run && !this._loader._outlasts?.(run, origin)) {
      if ((run._sentAt as number) < this._entry._began) this._restart()
      else if (this._isFresh()) this._settleWithoutFetching()
    }
    if (this._loader._isDue?.()) this._refresh()
    this._scheduleRefetch()
  }

  /** Ends a run that nobody insisted on and that has made no request, if a value has come that is not marked stale. */
  _settleWithoutFetching(): void {
    const { _run: run, _entry: entry } = this
    const isNeedless =
      run?._reason === 'auto' && run._sentAt === undefined && entry._hasRealValue() && !entry._isStale
    if (isNeedless && !this._loader._isDue?.()) this._end(Promise.resolve(entry._shown))
  }

  /** Writes a value of the app's own, which outdates the run. */
  _put(value: unknown, origin: Origin): void {
    const { _entry: entry, _run: run } = this
    const { _inputs: inputs, _lacksInput: lacksInput } = this._node._dependencies
    this._error = undefined
    entry._write(value, origin, 'setValue')
    entry._setInputs(lacksInput ? undefined : inputs)
    this._reviewExpiry()
    if (origin._isPartial) entry._invalidate(entry._began)
    else if (run && !this._loader._outlasts?.(run, origin)) this._end(Promise.resolve(entry._shown))
    this._endedAt = undefined
    this._scheduleRefetch()
    this._loader._notice?.('value')
  }

  _scheduleRefetch(): void {
    this._cancelRefetch?.()
    this._cancelRefetch = startRefetchTimer(this)
  }

  protected _hasInterval(reader: Reader): unknown {
    return reader._demands?.refetchInterval || this._node._options.refetchInterval
  }

  protected _onNeedChange(): void {
    this._node._countNeed(this._isNeeded ? 1 : -1)
    this._reviewExpiry()
    if (!this._isNeeded) this._adjust()
  }

  private _attach(isLook?: boolean): void {
    const { _cache: cache, _key: key } = this._node
    this._entry = cache._get(key + this._id)
    this._entry._showIn(this)
    this._error = this._endedAt = undefined
    this._staleRestarts = 0
    this._reviewExpiry(isLook)
  }

  /** A family's entry expires while its handle is not needed; a plain query keeps its current one. */
  private _reviewExpiry(isLook?: boolean): void {
    if (this._id && !this._isNeeded) this._node._cache._release(this._entry, isLook)
    else this._node._cache._retain(this._entry)
  }

  private _finish(label: string): void {
    this._run = undefined
    this._staleRestarts = 0
    this._endedAt = Date.now()
    this._changed(label)
    this._scheduleRefetch()
  }
}
