import { checkValue, FUNCTION } from '../platform/check-options.js'
import { guarded } from '../platform/errors.js'
import { type Owner, ownedBy, type Snapshot, snapshot } from '../store/node.js'
import { decodeKey } from './decode-key.js'
import type { Entry } from './entry.js'
import type { QueryFamily } from './family.js'
import { encodeKey } from './key.js'
import { QueryNode } from './query-node.js'
import type { Slot } from './slot.js'

/** Comes before a family's key in an entry's key. Encoded keys never hold one. */
const SEPARATOR = '\n'

const idOf = (entry: Entry): string => entry._key.slice(entry._key.lastIndexOf(SEPARATOR))

/** Selectors call `at` all the time, so the usual keys find their slot without being encoded. */
const isOwnHandle = (key: unknown): boolean =>
  typeof key === 'string' ? key[0] !== SEPARATOR : typeof key === 'number'

/** A field that holds a query for each key. */
export class FamilyNode extends QueryNode implements Owner {
  readonly _kind = 'family'
  _snapshot?: Snapshot

  readonly _methods: QueryFamily<unknown, unknown, unknown> = {
    at: (key) => {
      const slot = this._slotFor(key)
      this._world._reads?.push(slot._observers)
      return slot._read() as never
    },
    entries: () => {
      this._world._reads?.push(this._world._watchersOf(this._name))
      return this._listed().map((slot) => [slot._key, slot._read() as never])
    },
    markStale: (predicate) => {
      // As a click handler it is given an event.
      if (predicate === undefined || typeof predicate === 'object') this._markStale()
      else this._markSomeStale(predicate)
      this._world._flush()
    },
    reset: () => {
      this._reset()
      this._world._flush()
    },
    toJSON: ownedBy(this, () => this._saved()),
  }

  _read(): Snapshot {
    this._snapshot ??= snapshot(this._methods)
    return this._snapshot
  }

  override _changed(label: string): void {
    this._snapshot = undefined
    super._changed(label)
  }

  override _entriesOf(only?: Slot): Iterable<Entry> {
    if (!only) return super._entriesOf()
    // With one entry to each slot, none is left from another key of the dependencies.
    if (this._cache._entries.size === this._slots.size) return [only._entry]
    return [...super._entriesOf()].filter((entry) => entry._key.endsWith(only._id))
  }

  _slotFor(key: unknown): Slot {
    const handle = isOwnHandle(key) ? key : this._idFor(key)
    let slot = this._slots.get(handle)
    if (!slot) {
      slot = new this._spec._slotClass(this, this._idFor(key), key)
      this._slots.set(handle, slot)
      slot._compareInputs()
    }
    return slot
  }

  _idFor(key: unknown): string {
    return SEPARATOR + encodeKey(key, this._name)
  }

  /** The slot of an entry's family key. An entry that came from a saved form has none until it is asked for. */
  _slotOf(entry: Entry): Slot | undefined {
    const slot = entry._slot ?? guarded(() => this._slotFor(decodeKey(idOf(entry))))
    // Nothing can ever ask for a key that cannot be read.
    if (!slot) this._cache._delete(entry)
    return slot
  }

  _listed(): Slot[] {
    for (const entry of this._cache._entries.values()) {
      if (entry._key === this._key + idOf(entry)) this._slotOf(entry)
    }
    return [...this._slots.values()]
  }

  _markSomeStale(predicate: (key: unknown, query: never) => unknown): void {
    checkValue(`the predicate of ${this._name}.markStale`, predicate, FUNCTION)
    for (const entry of [...this._cache._entries.values()]) {
      const slot = this._slotOf(entry)
      if (!slot || !predicate(slot._key, slot._read() as never)) continue
      entry._isStale = true
      entry._slot?._restart()
    }
  }

  override _evict(entry: Entry): boolean {
    const slot = entry._slot
    if (slot?._run || slot?._observers.size || !super._evict(entry)) return false
    if (slot) {
      this._slots.delete(isOwnHandle(slot._key) ? slot._key : slot._id)
      slot._present = () => this._slotFor(slot._key)
    }
    return true
  }
}
