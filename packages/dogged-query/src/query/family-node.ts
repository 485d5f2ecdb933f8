import { checkValue, FUNCTION } from '../platform/check-options.js'
import { guarded } from '../platform/errors.js'
import { type Owner, ownedBy, type Snapshot, snapshot } from '../store/node.js'
import type { SavedEntry, Source } from '../store/saved-form.js'
import { decodeKey } from './decode-key.js'
import type { Entry } from './entry.js'
import type { QueryFamily } from './family.js'
import { FamilyCache } from './family-cache.js'
import { QueryHandle } from './handle.js'
import { savedIdOf } from './ids.js'
import { withLazyMethods } from './inspected.js'
import { copyKey, encodeKey, FAMILY_SEPARATOR, familyIdOf } from './key.js'
import { QueryNode } from './query-node.js'
import { reviewInputs } from './review.js'
import type { QuerySnapshot } from './snapshot.js'
import { ADD, STALE } from './topics.js'

/** Selectors call `at` all the time, so the usual keys find their handle without being encoded. */
const standsForItself = (key: unknown): boolean =>
  typeof key === 'string' ? key[0] !== FAMILY_SEPARATOR : typeof key === 'number'

/** A field that holds a query for each key. */
export class FamilyNode extends QueryNode implements Owner {
  readonly _kind = 'family'
  readonly _notesOwnReads = true
  readonly _cache: FamilyCache = new FamilyCache(this)
  private _snapshot: Snapshot | undefined

  private readonly _methods: QueryFamily<unknown, unknown, unknown> = {
    at: (key) => {
      const handle = this._handleFor(key)
      this._runtime._tracker._note(handle)
      return handle._read() as never
    },
    entries: () => {
      const { _tracker: tracker } = this._runtime
      tracker._note(tracker._field(this._name))
      return this._listed().map((handle) => [handle._key, handle._read() as never])
    },
    markStale: (predicate) => {
      // As a click handler it is given an event.
      if (predicate === undefined || typeof predicate === 'object')
        this._invalidate(this._runtime._clock._tick())
      else this._markSomeStale(predicate)
      this._runtime._flush()
    },
    reset: () => {
      this._forget()
      this._runtime._flush()
    },
    toJSON: ownedBy(this, () => this._toSaved()),
  }

  _read(): Snapshot {
    this._snapshot ??= snapshot(this._methods)
    return this._snapshot
  }

  _equip(fields: QuerySnapshot): QuerySnapshot {
    return withLazyMethods(fields)
  }

  override _changed(label: string): void {
    this._snapshot = undefined
    super._changed(label)
  }

  override _restore(saved: SavedEntry[], source: Source): void {
    // A deep merge may have written the saved `entries` over the snapshot's method.
    this._snapshot = undefined
    super._restore(saved, source)
  }

  override _entriesOf(only?: QueryHandle): Iterable<Entry> {
    return only ? this._cache._allWith(only._id) : super._entriesOf()
  }

  override _letGo(entry: Entry): boolean {
    const handle = entry._handle
    if (!handle) return true
    if (handle._run || handle._isObserved()) return false
    this._handles.delete(standsForItself(handle._key) ? handle._key : handle._id)
    entry._showIn(undefined)
    return true
  }

  /** Visits each entry under one key of the dependencies, and each that is made until the returned function is called. */
  _followEntries(
    depsKey: string,
    visit: (entry: Entry, readKey: () => unknown, isNew: boolean) => void,
  ): () => void {
    const consider = (entry: Entry, isNew: boolean): void => {
      if (entry._node !== this || !entry._key.startsWith(depsKey + FAMILY_SEPARATOR)) return
      visit(entry, () => decodeKey(familyIdOf(entry._key)), isNew)
    }
    for (const entry of this._cache._all()) consider(entry, false)
    return this._runtime._events._on(ADD, (entry) => consider(entry, true))
  }

  /** Has each handle whose key holds the temporary `id` go on under the saved one. */
  _useSavedId(id: string): void {
    const encoded = JSON.stringify(id).slice(1, -1)
    for (const [name, handle] of this._handles) {
      const key = handle._id.includes(encoded) ? savedIdOf(this._runtime, handle._key) : handle._key
      if (Object.is(key, handle._key)) continue
      const newName = standsForItself(key) ? key : this._idFor(key)
      // Where the saved key has a handle already, the readers find that one when they next look.
      if (this._handles.has(newName)) handle._retire()
      else {
        this._handles.delete(name)
        this._handles.set(newName, handle)
        handle._rename(this._idFor(key), key)
      }
    }
  }

  _handleFor(given: unknown): QueryHandle {
    const key = savedIdOf(this._runtime, given)
    const name = standsForItself(key) ? key : this._idFor(key)
    let handle = this._handles.get(name)
    if (!handle) {
      handle = new QueryHandle(this, this._idFor(key), copyKey(key))
      this._handles.set(name, handle)
      if (this._dependencies._upstream.length) reviewInputs(handle)
    }
    return handle
  }

  /** The handle of an entry's family key. An entry that came from a saved form has none until it is asked for. */
  _handleOf(entry: Entry): QueryHandle | undefined {
    const handle = entry._handle ?? guarded(() => this._handleFor(decodeKey(familyIdOf(entry._key))))
    // Nothing can ever ask for a key that cannot be read.
    if (!handle) this._cache._delete(entry)
    return handle
  }

  private _idFor(key: unknown): string {
    return FAMILY_SEPARATOR + encodeKey(key, this._name)
  }

  private _listed(): QueryHandle[] {
    for (const entry of this._cache._all()) {
      if (entry._key === this._key + familyIdOf(entry._key)) this._handleOf(entry)
    }
    return [...this._handles.values()]
  }

  private _markSomeStale(predicate: (key: unknown, query: never) => unknown): void {
    checkValue(`the predicate of ${this._name}.markStale`, predicate, FUNCTION)
    const at = this._runtime._clock._tick()
    for (const entry of [...this._cache._all()]) {
      const handle = this._handleOf(entry)
      if (!handle || !predicate(handle._key, handle._read() as never)) continue
      this._runtime._events._emit(STALE, this, at, handle._id)
      entry._invalidate(at)
    }
  }
}
