import type { ConnectionNode } from '../connection/connection-node.js'
import { sameItems } from '../platform/compare.js'
import { misuse, report } from '../platform/errors.js'
import { onWake } from '../platform/page.js'
import { type AnyState, expectOwner, type Origin, type Snapshot, type StoreNode } from '../store/node.js'
import { type SavedEntry, type SavedForm, savedForm } from '../store/saved-form.js'
import type { Task, World } from '../store/world.js'
import { Cache } from './cache.js'
import {
  type Dependencies,
  type Deps,
  keyOf,
  noDependencies,
  refuseCycle,
  sortDependencies,
} from './dependencies.js'
import { type Entry, hasSucceeded } from './entry.js'
import type { QueryOptions } from './options.js'
import { scheduleRefetch } from './refetch-interval.js'
import type { Run } from './run.js'
import type { Slot } from './slot.js'

/** What tells one kind of query, and one query, from another. */
export interface QuerySpec {
  /** A family's takes the key first. */
  _fetch(...args: never[]): unknown
  _deps?: Deps<AnyState>
  _options: object
  _slotClass: typeof Slot
}

type Settings = QueryOptions<AnyState, unknown> & { staleTime: number; gcTime: number }

/** The key of a query whose dependencies have not been read, or cannot be. */
const NO_KEY = '?'

/**
 * What the queries of one field share: options, dependencies and cache. A plain query is one slot;
 * a family has a slot for each key.
 */
export abstract class QueryNode implements StoreNode {
  readonly _world: World
  readonly _name: string
  readonly _spec: QuerySpec
  readonly _options: Settings
  readonly _cache: Cache
  _slots = new Map<unknown, Slot>()
  _activeSlots = 0
  _key = NO_KEY
  _dependencies: Dependencies = noDependencies()
  /** What the key was last made from. */
  _keyParts?: unknown[]
  /** The key that the server's HTML was rendered with. */
  _servedKey = NO_KEY
  _isServedEnabled = true
  /** The values of the upstream queries. */
  _inputs?: unknown[]
  _isEnabled = true
  _connection?: ConnectionNode
  /** Why the dependencies could not be read. */
  _fault?: Error
  /** Why no run can succeed now: a fault, or an upstream query's error. */
  _failure?: Error
  _lacksInput?: boolean
  /** The upstream run that this node's runs wait for. */
  _blocker?: Run
  _blockerOffline?: Error
  _blocked: Task[] = []
  /** The latest run that has yet to ask for its upstream queries. */
  _demand?: Run
  _held: (Slot | ConnectionNode | undefined)[] = []
  _stopListening?: Task
  /** Counts resets, so that a hook's stand-in does not outlive one. */
  _resets = 0
  _hasWarned?: boolean

  constructor(world: World, name: string, spec: QuerySpec) {
    this._world = world
    this._name = name
    this._spec = spec
    this._options = {
      retry: 5,
      timeout: 30_000,
      staleTime: 30_000,
      gcTime: 300_000,
      ...world._defaults,
      ...spec._options,
    }
    this._cache = new Cache(this._options.gcTime, (entry) => this._evict(entry))
    world._cleanups.add(() => this._cache._dispose())
  }

  abstract _read(): Snapshot

  _changed(label: string): void {
    this._world._touch(`${this._name}/${label}`)
  }

  _dataChanged(label: string): void {
    this._world._isUnsaved = true
    this._changed(label)
  }

  _evict(entry: Entry): boolean {
    if (!entry._layers.every(hasSucceeded)) return false
    if (entry._hasValue()) this._dataChanged('collect')
    return true
  }

  _sync(state: AnyState): void {
    const { _dependencies: before, _key: keyBefore, _isEnabled: wasEnabled, _failure: failed } = this
    this._readDependencies(state)
    const { _upstream, _settled } = this._dependencies
    const isRekeyed = this._key !== keyBefore
    const inputs = _upstream.map((slot) => slot._entry._value)
    const inputsChanged = !sameItems(inputs, this._inputs)
    this._inputs = inputs
    const lacked = this._lacksInput
    this._lacksInput = _upstream.some((slot) => !slot._entry._hasValue())

    if (!this._world._servedState) {
      this._servedKey = this._key
      this._isServedEnabled = this._isEnabled
    }
    if (isRekeyed) this._rekey()
    if (_settled > before._settled && keyBefore !== NO_KEY) this._markStale(this._options.debounce)
    if (isRekeyed || inputsChanged) for (const slot of this._slotsOf()) slot._compareInputs()
    if (wasEnabled !== this._isEnabled) {
      this._world._touch()
      for (const slot of this._slotsOf()) slot._adjust()
    }
    this._holdUpstream()
    this._followUpstream()
    if (failed && !this._failure) {
      for (const slot of this._slotsOf()) if (slot._isErrorInherited) slot._refresh()
    }
    // A run that ended for want of an input is owed another.
    if (lacked && !this._lacksInput) for (const slot of this._slotsOf()) slot._refresh()
  }

  _readDependencies(state: AnyState): void {
    const { _world, _name, _options, _spec } = this
    let isOwnMistake = false
    try {
      const list = _spec._deps ? _spec._deps(state) : []
      const isEnabled = !_options.enabled || !!_options.enabled(state)
      const connection = _options.connection?.(state)
      isOwnMistake = true
      if (!Array.isArray(list)) throw misuse(`the deps of "${_name}" must give an array`)
      const next = sortDependencies(list, _world, _name)
      const keyParts = [...next._plain, ...next._upstream.map((slot) => slot._entry)]
      if (!sameItems(next._upstream, this._dependencies._upstream)) refuseCycle(this, next._upstream)
      if (!sameItems(keyParts, this._keyParts)) this._key = keyOf(next, _name)
      this._connection =
        _options.connection &&
        expectOwner<ConnectionNode>(connection, 'connection', `the connection of "${_name}"`)
      this._keyParts = keyParts
      this._dependencies = next
      this._fault = undefined
      // An upstream query that is empty and may not load holds this one back too.
      this._isEnabled =
        isEnabled &&
        next._upstream.every((slot) => slot._node._isEnabled || slot._run || slot._entry._hasValue())
    } catch (error) {
      if (isOwnMistake && !_world._isCreated) throw error
      if (!this._fault) report(error)
      this._fault ??= (error ?? new Error(`"${_name}" failed with ${error}`)) as Error
      this._key = NO_KEY
      this._keyParts = undefined
      this._dependencies = noDependencies()
      this._isEnabled = true
    }
  }

  _rekey(): void {
    for (const slot of this._slotsOf()) slot._switch()
    this._changed('key')
  }

  /** While any slot is needed, so is all that it depends on. */
  _holdUpstream(): void {
    const isNeeded = this._activeSlots && !this._world._isDisposed
    const held = isNeeded ? [this._connection, ...this._dependencies._upstream] : []
    if (sameItems(held, this._held)) return
    for (const source of held) source?._retain(this)
    for (const source of this._held) source?._release(this)
    this._held = held
    this._stopListening?.()
    if (isNeeded) this._stopListening = onWake((byFocus) => this._wake(byFocus))
  }

  /** Works out whether runs must wait for upstream queries, or fail with them. */
  _followUpstream(): void {
    const demand = this._demand
    let blocker: Run | undefined
    let failure = this._fault
    this._demand = undefined
    for (const slot of this._dependencies._upstream) {
      const isUnloaded = !slot._run && (slot._error !== undefined || !slot._entry._hasValue())
      if (isUnloaded && demand?._isCurrent() && (demand._isAskedFor || slot._node._isEnabled)) {
        slot._begin(0, demand._isManual)._isAskedFor = demand._isAskedFor
      }
      if (!slot._isQuiet()) blocker ??= slot._run
      // Waiting for the whole chain keeps a new value from meeting an old one derived from it.
      if (slot._node._world === this._world) blocker ??= slot._node._blocker
      failure ??= slot._error
    }
    this._failure = failure
    if (blocker !== this._blocker || blocker?._offline !== this._blockerOffline) {
      this._blocker = blocker
      this._blockerOffline = blocker?._offline
      this._world._touch()
      for (const wake of this._blocked.splice(0)) wake()
    }
  }

  /** The tab has become visible, or the network is back. */
  _wake(byFocus?: boolean): void {
    const shouldRefetch = this._options[byFocus ? 'refetchOnFocus' : 'refetchOnReconnect'] !== false
    for (const slot of this._slotsOf()) {
      if (shouldRefetch) slot._refresh()
      scheduleRefetch(slot)
    }
  }

  /** The entries of one slot under every key of the dependencies, or of all slots. */
  _entriesOf(_only?: Slot): Iterable<Entry> {
    return this._cache._entries.values()
  }

  _slotsOf(only?: Slot): Iterable<Slot> {
    return only ? [only] : this._slots.values()
  }

  _saved(only?: Slot): SavedForm {
    return savedForm([...this._entriesOf(only)].flatMap((entry) => entry._saved()))
  }

  _markStale(delay?: number, only?: Slot): void {
    for (const entry of this._entriesOf(only)) entry._isStale = true
    for (const slot of this._slotsOf(only)) slot._restart(delay)
  }

  _restore(saved: SavedEntry[], origin: Origin): void {
    if (origin === 'travel') this._clear()
    for (const { key, value, updatedAt, cursor } of saved) {
      const entry = this._cache._get(key)
      if (!origin) entry._serve(value, updatedAt)
      if (!entry._isSeed && updatedAt <= (entry._updatedAt as number)) continue
      entry._set(value, updatedAt, (layer) => (layer._write._succeededAt as number) < updatedAt)
      entry._isStale = origin === 'storage'
      entry._cursor = cursor
      entry._inputs = this._inputs = undefined
      if (entry._slot) {
        entry._slot._error = undefined
        entry._slot._changed('restore')
      } else this._cache._release(entry)
      this._changed('restore')
      if (!origin) this._world._isUnsaved = true
    }
  }

  _halt(): void {
    for (const slot of this._slotsOf()) slot._end()
  }

  _clear(only?: Slot): void {
    for (const entry of this._entriesOf(only)) this._cache._delete(entry)
    for (const slot of this._slotsOf(only)) slot._attach()
    this._dataChanged('reset')
  }

  _reset(_toInitial?: boolean, only?: Slot): void {
    this._resets++
    this._clear(only)
    for (const slot of this._slotsOf(only)) slot._restart()
  }
}
