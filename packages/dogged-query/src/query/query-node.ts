import type { Reading } from '../ledger/reading.js'
import { sameItems } from '../platform/compare.js'
import { report } from '../platform/errors.js'
import { share } from '../platform/share.js'
import type { AnyState, Snapshot, StoreNode } from '../store/node.js'
import type { PageSignal } from '../store/page.js'
import type { Runtime } from '../store/runtime.js'
import { type SavedEntry, type SavedForm, type Source, savedForm } from '../store/saved-form.js'
import type { Cache } from './cache.js'
import { type Dependencies, type Deps, NO_DEPENDENCIES } from './dependencies.js'
import { DependencyReader, NO_KEY } from './dependency-reader.js'
import type { Entry } from './entry.js'
import type { QueryHandle } from './handle.js'
import type { Loader } from './loader.js'
import type { QueryOptions } from './options.js'
import { reviewInputs, reviewWork } from './review.js'
import { adoptInputs, restore } from './saved-entries.js'
import type { QuerySnapshot } from './snapshot.js'
import { FORGET, STALE } from './topics.js'
import { Upstream } from './upstream.js'

/** What tells one kind of query, and one query, from another. */
export interface QuerySpec {
  /** A family's takes the key first. */
  _fetch(...args: never[]): unknown
  readonly _deps?: Deps<AnyState>
  readonly _options: object
  _createLoader(handle: QueryHandle): Loader
}

type Settings = QueryOptions<AnyState, unknown> & { staleTime: number; gcTime: number }

const DEFAULTS = { retry: 5, timeout: 30_000, staleTime: 30_000, gcTime: 300_000 }

const settingsOf = (runtime: Runtime, spec: QuerySpec): Settings => ({
  ...DEFAULTS,
  ...runtime._defaults,
  ...spec._options,
})

/**
 * What the queries of one field share: options, dependencies and cache. A plain query has one handle;
 * a family has a handle for each key.
 */
export abstract class QueryNode implements StoreNode {
  abstract readonly _kind: string
  readonly _runtime: Runtime
  readonly _name: string
  _spec: QuerySpec
  _options: Readonly<Settings>
  abstract readonly _cache: Cache
  readonly _upstream: Upstream = new Upstream(this)
  _dependencies: Dependencies = NO_DEPENDENCIES
  /** What the dependencies add to the key of an entry. */
  _key: string = NO_KEY
  /** When it was last reset, by the store's clock. */
  _resetAt = 0
  protected readonly _handles = new Map<unknown, QueryHandle>()
  private readonly _dependencyReader = new DependencyReader(this)
  private _neededHandles = 0
  /** The upstream values that the handles were last compared with. */
  private _comparedInputs: unknown[] | undefined

  constructor(runtime: Runtime, name: string, spec: QuerySpec) {
    this._runtime = runtime
    this._name = name
    this._spec = spec
    this._options = settingsOf(runtime, spec)
  }

  abstract _read(): Snapshot

  /** Makes the fields of one of its queries into the snapshot that the app gets. */
  abstract _equip(fields: QuerySnapshot): QuerySnapshot

  _changed(label: string): void {
    this._runtime._noteChange(this, label)
  }

  /** Asked of an expired entry. Returns `false` to keep it for now. */
  _letGo(_entry: Entry): boolean {
    return true
  }

  /** `next`, with the parts that equal those of `previous` keeping their identity. */
  _share(previous: unknown, next: unknown): unknown {
    const { structuralSharing: own } = this._options
    if (!own) return this._keepEqual(previous, next)
    try {
      return own(previous, next)
    } catch (error) {
      report(error)
      return next
    }
  }

  /** The same for what is shown. It does not ask the app's own function, which could hide a patch or keep one. */
  _keepEqual(previous: unknown, next: unknown): unknown {
    return this._options.structuralSharing === false ? next : share(previous, next)
  }

  /** The upstream values that a value which is made now goes with. */
  _inputs(): Reading['_inputs'] {
    const { _inputs: inputs, _lacksInput: lacksInput } = this._dependencies
    if (inputs.length) return lacksInput ? adoptInputs() : inputs
  }

  _isNeeded(): boolean {
    return this._neededHandles > 0 && !this._runtime._isDisposed
  }

  _countNeed(change: 1 | -1): void {
    this._neededHandles += change
    this._runtime._scheduler._revisit(this)
  }

  _sync(state: AnyState): void {
    const { _dependencies: before, _key: keyBefore, _upstream: upstream } = this
    const failedBefore = upstream._failure
    const [next, key] = this._dependencyReader._read(state, upstream._hasDemand())
    const haveInputsChanged = !sameItems(next._inputs, this._comparedInputs)
    this._dependencies = next
    this._key = key
    this._comparedInputs = next._inputs

    if (key !== keyBefore) {
      for (const handle of this._handlesOf()) handle._switchKey()
      this._changed('key')
    }
    for (const [effect, settled] of next._effects) {
      // An effect that has only just been listed has changed nothing, unless the node is new to it too.
      const known = keyBefore === NO_KEY ? 0 : (before._effects.get(effect) ?? settled)
      if (settled > known) this._invalidate(effect._settledAt, undefined, this._options.debounce)
    }
    if (next._upstream.length && (key !== keyBefore || haveInputsChanged))
      for (const handle of this._handlesOf()) reviewInputs(handle)
    if (before._isEnabled !== next._isEnabled) {
      upstream._notify()
      for (const handle of this._handlesOf()) reviewWork(handle)
    }
    upstream._keepNeeded(this._isNeeded())
    upstream._follow()
    if (failedBefore && !upstream._failure) {
      for (const handle of this._handlesOf()) if (handle._isErrorInherited) handle._review('prompt')
    }
    // A run that ended for want of an input is owed another.
    if (before._lacksInput && !next._lacksInput)
      for (const handle of this._handlesOf()) handle._review('prompt')
  }

  _wake(signal: PageSignal): void {
    if (signal === 'hidden') return
    const shouldRefetch =
      this._options[signal === 'visible' ? 'refetchOnFocus' : 'refetchOnReconnect'] !== false
    for (const handle of this._handlesOf()) {
      if (shouldRefetch) handle._review('prompt')
      handle._scheduleRefetch()
    }
  }

  /** The entries of one handle under every key of the dependencies, or of all handles. */
  _entriesOf(_only?: QueryHandle): Iterable<Entry> {
    return this._cache._all()
  }

  _handlesOf(only?: QueryHandle): Iterable<QueryHandle> {
    return only ? [only] : this._handles.values()
  }

  _toSaved(only?: QueryHandle): SavedForm {
    return savedForm([...this._entriesOf(only)].flatMap((entry) => entry._toSaved() ?? []))
  }

  /** Marks every cached key stale as of `at`, or those of one handle, and refetches what is needed. */
  _invalidate(at: number, only?: QueryHandle, delay?: number): void {
    if (!only?._id) this._cache._raiseFloor(at)
    this._runtime._events._emit(STALE, this, at, only?._id)
    for (const entry of this._entriesOf(only)) entry._invalidate(at, delay)
  }

  /** Has `enter` give an entry what this store has not fetched. */
  _receive(key: string, enter: (entry: Entry) => void): void {
    const entry = this._cache._obtain(key)
    const { _best: before } = entry
    enter(entry)
    if (entry._best === before) return
    if (this._spec._deps) {
      // Its upstream values may be arriving along with it, so the two are compared once the store has settled.
      this._comparedInputs = undefined
      this._runtime._scheduler._revisit(this)
    }
    entry._handle?._noteReceived()
  }

  _restore(saved: SavedEntry[], source: Source): void {
    if (source === 'travel') this._clear(true)
    restore(this, saved, source)
  }

  _redefine(spec: QuerySpec): void {
    this._spec = spec
    this._options = settingsOf(this._runtime, spec)
    this._runtime._scheduler._revisit(this)
    for (const handle of this._handlesOf()) handle._replaceLoader()
  }

  _halt(): void {
    for (const handle of this._handlesOf()) handle._end()
    if (this._runtime._isDisposed) this._cache._stopSweeping()
  }

  _reset(toInitial?: boolean, only?: QueryHandle): void {
    this._resetAt = this._runtime._clock._tick()
    this._cache._raiseFloor(this._resetAt)
    this._clear(toInitial, only)
    for (const handle of this._handlesOf(only)) handle._review('outdated')
  }

  /** The `reset()` of a query or a family. It forgets what was read, and the pending writes stay. */
  _forget(only?: QueryHandle): void {
    const entries = [...this._entriesOf(only)]
    this._runtime._events._emit(FORGET, this, only?._id)
    this._reset(false, only)
    for (const old of entries)
      for (const patch of old._log) patch._write._move?.(old, this._cache._obtain(old._key))
  }

  /** `toInitial` brings `initialValue` back. */
  protected _clear(_toInitial?: boolean, only?: QueryHandle): void {
    for (const entry of this._entriesOf(only)) this._cache._delete(entry)
    for (const handle of this._handlesOf(only)) handle._reattach()
    this._changed('reset')
  }
}

export const isQueryNode = (node: StoreNode): node is QueryNode => '_cache' in node
