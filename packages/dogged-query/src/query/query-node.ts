import { sameItems } from '../platform/compare.js'
import { share } from '../platform/share.js'
import type { AnyState, Snapshot, StoreNode } from '../store/node.js'
import type { PageSignal } from '../store/page.js'
import type { Runtime } from '../store/runtime.js'
import { type SavedEntry, type SavedForm, type Source, savedForm } from '../store/saved-form.js'
import { Cache } from './cache.js'
import { type Dependencies, type Deps, NO_DEPENDENCIES } from './dependencies.js'
import { DependencyReader, NO_KEY } from './dependency-reader.js'
import type { Entry, Origin } from './entry.js'
import type { QueryHandle } from './handle.js'
import { applyLayers, isInDoubt } from './layer.js'
import type { Loader } from './loader.js'
import type { QueryOptions } from './options.js'
import { STALE } from './topics.js'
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
  readonly _cache: Cache
  readonly _upstream: Upstream = new Upstream(this)
  _dependencies: Dependencies = NO_DEPENDENCIES
  /** What the dependencies add to the key of an entry. */
  _key: string = NO_KEY
  /** When it was last reset, by the store's clock. */
  _resetAt = 0
  /** When all of it was last marked stale, which holds for the keys that it has yet to meet too. */
  _staleAt = 0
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
    this._cache = new Cache(this)
  }

  abstract _read(): Snapshot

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
    return own ? applyLayers([{ _apply: () => own(previous, next) }], next) : this._keepEqual(previous, next)
  }

  /** The same for what is shown. It does not ask the app's own function, which could hide a layer or keep one. */
  _keepEqual(previous: unknown, next: unknown): unknown {
    return this._options.structuralSharing === false ? next : share(previous, next)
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
    if (key !== keyBefore || haveInputsChanged)
      for (const handle of this._handlesOf()) handle._compareInputs()
    if (before._isEnabled !== next._isEnabled) {
      upstream._notify()
      for (const handle of this._handlesOf()) handle._adjust()
    }
    upstream._hold(this._isNeeded())
    upstream._follow()
    if (failedBefore && !upstream._failure) {
      for (const handle of this._handlesOf()) if (handle._isErrorInherited) handle._refresh()
    }
    // A run that ended for want of an input is owed another.
    if (before._lacksInput && !next._lacksInput) for (const handle of this._handlesOf()) handle._refresh()
  }

  _wake(signal: PageSignal): void {
    if (signal === 'hidden') return
    const shouldRefetch =
      this._options[signal === 'visible' ? 'refetchOnFocus' : 'refetchOnReconnect'] !== false
    for (const handle of this._handlesOf()) {
      if (shouldRefetch) handle._refresh()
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
    if (!only?._id) this._staleAt = Math.max(this._staleAt, at)
    this._runtime._events._emit(STALE, this, at, only?._id)
    for (const entry of this._entriesOf(only)) entry._invalidate(at, delay)
  }

  /** Takes in a value that this store has not fetched. */
  _receive(key: string, value: unknown, origin: Origin): void {
    const entry = this._cache._get(key)
    if (!entry._write(value, origin, 'restore')) return
    // It goes with whatever upstream values arrive along with it.
    entry._setInputs(undefined)
    this._comparedInputs = undefined
    this._runtime._scheduler._revisit(this)
    if (entry._handle) entry._handle._noteReceived(origin)
    else this._cache._release(entry)
  }

  /** Saved data shows only where it is newer, unless it is time travel. */
  _restore(saved: SavedEntry[], source: Source): void {
    const { _runtime: runtime } = this
    if (source === 'travel') this._clear(true)
    if (saved.length) this._cache._noteWork()
    // Another tab may have saved a value that goes with other upstream values than this one has.
    const mayMismatch =
      source === 'storage' &&
      this._dependencies._upstream.some(({ _entry: above }) => above._source !== source)
    for (const { key, value, updatedAt, ...extra } of saved) {
      const known = this._cache._find(key)
      const isOutdated = known?._hasRealValue()
        ? updatedAt <= Math.max(known._updatedAt as number, known._writtenAt) ||
          updatedAt > Date.now() ||
          known._layers.some(isInDoubt) ||
          mayMismatch
        : source !== 'travel' && updatedAt <= runtime._resetAt
      if (isOutdated) continue
      // Neither an edit nor another machine's value has a time that compares with the saved one.
      const isUnordered = known?._hasRealValue() && (!!known._editedAt || known._source === 'hand-over')
      const now = runtime._stampIdly()
      // What was stored with a time still to come is of any age.
      const began = source === 'storage' && updatedAt > now ? 0 : Math.min(updatedAt, now)
      this._receive(key, value, {
        _source: source,
        _began: Math.max(began, known?._hasWholeValue() ? known._began : 0),
        _updatedAt: updatedAt,
        _isStale: source === 'storage' || isUnordered,
        _extra: extra,
      })
      if (isUnordered || mayMismatch) known?._handle?._refresh()
    }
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
    this._clear(toInitial, only)
    for (const handle of this._handlesOf(only)) handle._restart()
  }

  /** `toInitial` brings `initialValue` back. */
  protected _clear(_toInitial?: boolean, only?: QueryHandle): void {
    for (const entry of this._entriesOf(only)) this._cache._delete(entry)
    for (const handle of this._handlesOf(only)) handle._reattach()
    this._changed('reset')
  }
}

export const isQueryNode = (node: StoreNode): node is QueryNode => '_cache' in node
