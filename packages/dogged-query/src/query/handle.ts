import type { Reason } from '../retry/task.js'
import type { Owner } from '../store/node.js'
import { Observable } from '../store/observable.js'
import type { Entry, Origin } from './entry.js'
import type { FamilyNode } from './family-node.js'
import type { Loader, ShownEntry } from './loader.js'
import { queryMethods } from './methods.js'
import type { QueryNode } from './query-node.js'
import { startRefetchTimer } from './refetch-interval.js'
import { Run } from './run.js'
import { QuerySnapshot } from './snapshot.js'

/** Keeps a query needed. */
export interface Reader {
  /** Called at once, in the middle of the change. It may only take note. */
  _onChange?(): void
}

/** The live side of one `Query`: its readers, its run and its error, over the entry of its current key. */
export class QueryHandle extends Observable implements Owner {
  readonly _kind = 'query'
  readonly _node: QueryNode
  /** What a family's key adds to the key of the dependencies; empty for a plain query. */
  readonly _id: string
  /** A family's key. */
  readonly _key: unknown
  readonly _loader: Loader
  readonly _readers = new Set<Reader>()
  _entry!: Entry
  _run: Run | undefined = undefined
  _error: Error | undefined = undefined
  _isErrorInherited = false
  /** This trails `_readers` by a microtask on the way down. */
  _isNeeded = false
  /** When its last run ended, in epoch ms. */
  _endedAt: number | undefined = undefined
  private _cancelRefetch: (() => void) | undefined = undefined
  private _snapshot: QuerySnapshot | undefined = undefined
  private _methods: object | undefined = undefined

  constructor(node: QueryNode, id: string, key?: unknown) {
    super()
    this._node = node
    this._id = id
    this._key = key
    this._loader = node._spec._createLoader(this)
    this._attach()
  }

  /** This handle, or the one that has its key now if this one was collected. */
  _present(): QueryHandle {
    return this._entry._handle === this ? this : (this._node as FamilyNode)._handleFor(this._key)
  }

  _read(): QuerySnapshot {
    this._snapshot ??= this._describe(this._entry, this._run, this._error)
    return this._snapshot
  }

  _describe(entry: ShownEntry, run?: Run, error?: Error): QuerySnapshot {
    this._methods ??= { ...queryMethods(this), ...this._loader._methods }
    const described = new QuerySnapshot(this._methods, entry, run, error, this._isQuiet())
    return Object.assign(described, this._loader._describe?.(entry, run))
  }

  _changed(label: string): void {
    this._snapshot = undefined
    this._node._changed(label)
    this._notify()
    for (const reader of this._readers) reader._onChange?.()
  }

  _isQuiet(): boolean {
    return !!this._loader._isQuiet?.()
  }

  _isFresh(staleTime: number = this._node._options.staleTime): boolean {
    return !this._entry._isStale && Date.now() - (this._entry._updatedAt as number) < staleTime
  }

  /** Whether becoming needed would load it. */
  _isDue(): boolean {
    return this._loader._isDue?.() ?? (this._error !== undefined || !this._isFresh())
  }

  /** Whether this run, or without one a new run, may make a request. */
  _mayLoad(run?: Run): boolean {
    const { _runtime, _dependencies } = this._node
    return this._isNeeded && !_runtime._isDisposed && (_dependencies._isEnabled || !!run?._isAskedFor)
  }

  /** Whether a first reader would make it say `loading`. */
  _loadsWhenNeeded(): boolean {
    const { _runtime, _dependencies } = this._node
    const isIdle = !(this._isNeeded || this._run || _runtime._isDisposed || this._isQuiet())
    return isIdle && _dependencies._isEnabled && this._isDue()
  }

  _addReader(reader: Reader): void {
    this._readers.add(reader)
    this._reviewNeed()
  }

  /** A reader's leaving counts after a microtask, so that it may return unnoticed. */
  _removeReader(reader: Reader): void {
    if (this._readers.delete(reader) && !this._readers.size) Promise.resolve().then(() => this._reviewNeed())
  }

  _removeReaderNow(reader: Reader): void {
    if (this._readers.delete(reader)) this._reviewNeed()
  }

  _reviewNeed(): void {
    if (this._isNeeded === this._readers.size > 0) return
    this._isNeeded = !this._isNeeded
    this._node._countNeed(this._isNeeded ? 1 : -1)
    this._reviewExpiry()
    this._adjust()
  }

  /** Counts the caller as a reader until `work` has settled. */
  _readUntil<Result>(work: Promise<Result>): Promise<Result> {
    const reader = {}
    const leave = (): void => this._removeReaderNow(reader)
    this._addReader(reader)
    work.then(leave, leave)
    return work
  }

  /** Takes up the entry of the current key, in place of one that is gone. */
  _reattach(): void {
    this._attach()
    this._loader._notice?.('key')
    this._changed('key')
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
    const { _inputs: inputs, _lacksInput: lacksInput } = node._dependencies
    if (entry._hasOtherInputs(inputs)) {
      entry._setInputs(undefined)
      entry._markStale()
      if (!run || run._hasStarted) this._restart(node._options.debounce)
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
      this._loader._notice?.('drop', run)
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

  _noteReceived(): void {
    this._error = undefined
  }

  /** Writes a value of the app's own, which outdates the run. */
  _put(value: unknown, origin: Origin): void {
    const { _entry: entry } = this
    const { _inputs: inputs, _lacksInput: lacksInput } = this._node._dependencies
    this._error = undefined
    entry._write(value, origin, 'setValue')
    entry._setInputs(lacksInput ? undefined : inputs)
    this._reviewExpiry()
    this._end(Promise.resolve(entry._shown))
    this._endedAt = undefined
    this._scheduleRefetch()
    this._loader._notice?.('value')
  }

  _scheduleRefetch(): void {
    this._cancelRefetch?.()
    this._cancelRefetch = startRefetchTimer(this)
  }

  private _attach(): void {
    const { _cache: cache, _key: key } = this._node
    this._entry = cache._get(key + this._id)
    this._entry._showIn(this)
    this._error = this._endedAt = undefined
    this._reviewExpiry()
  }

  /** A family's entry expires while its handle is not needed; a plain query keeps its current one. */
  private _reviewExpiry(): void {
    if (this._id && !this._isNeeded) this._node._cache._release(this._entry)
    else this._node._cache._retain(this._entry)
  }

  private _finish(label: string): void {
    this._run = undefined
    this._endedAt = Date.now()
    this._changed(label)
    this._scheduleRefetch()
  }
}
