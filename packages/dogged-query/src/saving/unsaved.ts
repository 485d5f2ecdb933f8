import { isEqual } from '../platform/share.js'
import { type Carried, mergeCarried, toCarried } from '../query/carry.js'
import type { Entry } from '../query/entry.js'
import type { Parcel } from './archive.js'
import { type Address, keyOf } from './item.js'

/** What a store knows that its storage has not been told yet. */
export class Unsaved {
  /** The entries that may have changed. They are looked at only when a save is due. */
  private readonly _touched = new Set<Entry>()
  /** By their keys in the storage. */
  private readonly _parcels = new Map<string, Parcel>()
  /** The readings that an entry had when it was last packed or restored. */
  private readonly _known = new WeakMap<Entry, Carried['readings']>()

  _touch(entry: Entry): void {
    this._touched.add(entry)
  }

  /** The entry needs no saving as it is now. */
  _excuse(entry: Entry): void {
    this._touched.delete(entry)
    this._known.set(entry, toCarried(entry).readings)
  }

  /** Makes a parcel of each entry that has changed, if `addressOf` gives it an address. */
  _pack(addressOf: (entry: Entry) => Address | undefined): void {
    for (const entry of this._touched) {
      const address = addressOf(entry)
      if (!address) continue
      const carried = toCarried(entry)
      // What is restored is stale in any case, so going stale is not worth a write.
      if (isEqual(this._known.get(entry) ?? [], carried.readings)) continue
      this._known.set(entry, carried.readings)
      this._add({ _address: address, _carried: carried })
    }
    this._touched.clear()
  }

  _add(parcel: Parcel): void {
    const key = keyOf(parcel._address)
    const earlier = this._parcels.get(key)
    const carried = earlier ? mergeCarried(earlier._carried, parcel._carried) : parcel._carried
    this._parcels.set(key, { ...parcel, _carried: carried })
  }

  _list(): Parcel[] {
    return [...this._parcels.values()]
  }

  _at(address: Address): Parcel | undefined {
    return this._parcels.get(keyOf(address))
  }

  /** Says whether the parcel was still waiting. */
  _take(parcel: Parcel): boolean {
    return this._at(parcel._address) === parcel && this._parcels.delete(keyOf(parcel._address))
  }

  /** An entry does not know its owner, so none may wait across a change of owner. A parcel may. */
  _dropEntries(): void {
    this._touched.clear()
  }

  _clear(): void {
    this._dropEntries()
    this._parcels.clear()
  }
}
