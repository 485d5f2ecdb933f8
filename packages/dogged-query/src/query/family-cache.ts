import { Cache } from './cache.js'
import type { Entry } from './entry.js'
import { FAMILY_SEPARATOR } from './key.js'

/** A family's cache, which finds the entries of one family key without a search of them all. */
export class FamilyCache extends Cache {
  /** How many entries there are under each key of the dependencies. */
  private readonly _counts = new Map<string, number>()

  /** The entries of one family key, under every key of the dependencies. */
  _allWith(id: string): Entry[] {
    return [...this._counts.keys()].flatMap((depsKey) => this._find(depsKey + id) ?? [])
  }

  override _delete(entry: Entry): void {
    this._count(entry._key, -1)
    super._delete(entry)
  }

  protected override _add(key: string): Entry {
    this._count(key, 1)
    return super._add(key)
  }

  private _count(key: string, change: 1 | -1): void {
    const end = key.lastIndexOf(FAMILY_SEPARATOR)
    if (end < 0) return
    const depsKey = key.slice(0, end)
    const count = (this._counts.get(depsKey) ?? 0) + change
    if (count) this._counts.set(depsKey, count)
    else this._counts.delete(depsKey)
  }
}
