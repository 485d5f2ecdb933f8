import { NEVER, type Reading } from '../ledger/reading.js'
import { monotonicNow } from '../platform/monotonic.js'
import type { Reason } from '../retry/task.js'
import { type Owner, ownedBy, type Snapshot } from '../store/node.js'
import type { SavedForm } from '../store/saved-form.js'
import type { Entry } from './entry.js'
import type { FamilyNode } from './family-node.js'
import type { Loader, ShownEntry } from './loader.js'
import { queryMethods } from './methods.js'
import type { QueryNode } from './query-node.js'
import { type Demands, type Reader, Readership } from './readership.js'
import { startRefetchTimer } from './refetch-interval.js'
import { type Cause, isNeedless, review, reviewWork } from './review.js'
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
  _id: string
  /** A family's key. */
  _key: unknown
  _loader: Loader
  _entry!: Entry
  _run: Run | undefined = undefined
  _error: Error | undefined = undefined
  _isErrorInherited = false
  /** When its last run ended, by the monotonic clock. */
  _endedAt: number | undefined = undefined
  /** A fetch that has been owed since this stamp or before has been tried or declined, and waits for a prompt. */
  _excusedUpTo: number = NEVER
  /** Counts its changes. */
  _version = 0
  private _isRetired = false
  private _staleRestarts = 0
  private _cancelRefetch: (() => void) | undefined = undefined
  private _snapshot: QuerySnapshot | undefined = undefined
  private _methods: object | undefined = undefined
  private readonly _toJSON: Snapshot['toJSON'] = ownedBy(this, this._toSaved.bind(this))

  constructor(node: QueryNode, id: string, key?: unknown) {
    super()
    this._node = node
    this._id = id
    this._key = key
    this._loader = node._spec._createLoader(this)
    this._attach(true)
  }

  /** This handle, or the one that has its key now if this one was collected or has retired. */
  _present(): QueryHandle {
    const isPresent = this._entry._handle === this && !this._isRetired
    return isPresent ? this : (this._node as FamilyNode)._handleFor(this._key)
  }

  /** Its key has come to mean that of another handle. */
  _retire(): void {
    this._isRetired = true
    this._changed('key')
  }

  _read(): QuerySnapshot {
    this._snapshot ??= this._node._equip(this._describe(this._entry, this._run, this._error))
    return this._snapshot
  }

  _describe(entry: ShownEntry, run?: Run, error?: Error): QuerySnapshot {
    const fields = new QuerySnapshot(this._toJSON, entry, run, error, this._isQuiet())
    return this._loader._describe ? Object.assign(fields, this._loader._describe(entry, run)) : fields
  }

  _getMethods(): object {
    this._methods ??= Object.assign(queryMethods(this), this._loader._methods)
    return this._methods
  }

  _changed(label: string): void {
    this._version++
    this._snapshot = undefined
    this._node._changed(label)
    this._tellAll()
  }

  _isQuiet(): boolean {
    return !!this._loader._isQuiet?.()
  }

  /** By default, for the most demanding reader. */
  _isFresh(staleTime?: number): boolean {
    const { _updatedAt: updatedAt } = this._entry
    if (updatedAt === undefined || this._entry._isStale) return false
    // A value from the future is as far off as one from the past: one of the two clocks is wrong.
    return (
      Math.abs(Date.now() - updatedAt) < (staleTime ?? this._leastStaleTime(this._node._options.staleTime))
    )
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

  _wantsLoad(demands: Demands | undefined): boolean {
    const { _runtime: runtime, _dependencies: dependencies, _options: options } = this._node
    if ((this._run && !this._run._isPartial) || runtime._isDisposed || !dependencies._isEnabled) return false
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

  /** A temporary id in its family key has been saved. Its readers stay with it. */
  _rename(id: string, key: unknown): void {
    this._id = id
    this._key = key
    this._switchKey()
  }

  _switchKey(): void {
    const { _entry: old, _node: node } = this
    old._showIn(undefined)
    if (old._hasValue() || old._log.length) node._cache._release(old)
    else node._cache._delete(old)
    this._reattach()
    this._review('outdated', node._options.debounce)
  }

  _review(cause: Cause, delay?: number): void {
    review(this, cause, delay)
  }

  _excuse(upTo: number): void {
    if (upTo > this._excusedUpTo) this._excusedUpTo = upTo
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
    else this._review('outdated', delay)
    if (this._run === run) this._tellReaders()
  }

  /** As an item of `invalidates`. */
  _invalidate(at: number): void {
    this._node._invalidate(at, this._present())
  }

  /** A partial run adds to the value, and does not bring the rest up to date. */
  _start(reason: Reason, delay?: number, isPartial = false): Run {
    const outdated = this._run
    const run = new Run(this, reason, outdated, isPartial)
    this._run = run
    // To ask for more prompts a fetch of the rest too, if one is owed.
    if (isPartial) this._excusedUpTo = NEVER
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

  /** Ends the run, if there is one, without a result of its own. With `hasValue` its promise gets the value that shows. */
  _end(hasValue?: boolean): void {
    const run = this._run
    if (!hasValue) this._excuse(this._entry._owedSince())
    if (run) {
      this._finish('drop')
      run._drop(hasValue ? Promise.resolve(this._entry._shown) : undefined)
      this._loader._notice?.(hasValue ? 'outdated' : 'drop', run)
    } else this._scheduleRefetch()
    if (hasValue) this._goOn()
  }

  /** For the current run, once its reply has been entered. */
  _noteSuccess(): void {
    this._finish('success')
    this._reviewExpiry()
  }

  /** `triedAt` is when the failed request was sent. */
  _noteFailure(error: Error, isInherited: boolean, triedAt: number = this._entry._owedSince()): void {
    this._error = error
    this._isErrorInherited = isInherited
    this._excuse(triedAt)
    this._finish('error')
  }

  /** Its entry has a new best reading, which this store did not fetch. A run that can bring nothing newer ends. */
  _noteReceived(): void {
    // Only its error told the app that a fetch is still owed.
    if (this._error !== undefined) this._excusedUpTo = NEVER
    this._error = this._endedAt = undefined
    if (isNeedless(this)) this._end(true)
    this._goOn()
  }

  /** Shows a value of the app's own, which outdates the run. */
  _put(reading: Reading): void {
    this._error = undefined
    this._entry._set(reading)
    this._reviewExpiry()
    if (this._run && !this._run._isPartial) this._end(true)
    this._endedAt = undefined
    this._goOn()
  }

  _scheduleRefetch(): void {
    this._cancelRefetch?.()
    this._cancelRefetch = startRefetchTimer(this)
  }

  protected _loadForReader(): void {
    // Only a partial run can be under way, and the whole is loaded after it.
    if (this._run) this._entry._raise(this._node._runtime._clock._tick())
    else this._review('demand')
  }

  protected _excuseOwed(): void {
    if (!this._run) this._excuse(this._entry._owedSince())
  }

  protected _hasInterval(reader: Reader): unknown {
    return reader._demands?.refetchInterval || this._node._options.refetchInterval
  }

  protected _onNeedChange(): void {
    this._node._countNeed(this._isNeeded ? 1 : -1)
    this._reviewExpiry()
    if (!this._isNeeded) reviewWork(this)
  }

  /** After a value that no run brought. A live query goes on asking, whatever its value. */
  private _goOn(): void {
    this._review(this._loader._isDue?.() ? 'prompt' : 'change')
    this._scheduleRefetch()
  }

  private _toSaved(): SavedForm {
    return this._node._toSaved(this._present())
  }

  private _attach(isLook?: boolean): void {
    const { _cache: cache, _key: key } = this._node
    this._entry = cache._get(key + this._id)
    this._entry._showIn(this)
    this._error = this._endedAt = undefined
    this._excusedUpTo = NEVER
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
    this._endedAt = Math.floor(monotonicNow())
    this._changed(label)
    this._scheduleRefetch()
  }
}
