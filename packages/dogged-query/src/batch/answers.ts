import { HttpError } from '../http/http-error.js'
import { misuse } from '../platform/errors.js'
import { encodeKey } from '../query/key.js'

type KeyOf = (item: never) => unknown

/** What the reply to one request says of each key. */
export class Answers {
  private readonly _field: string
  /** A value or an `Error`, by encoded key. */
  private readonly _items = new Map<string, unknown>()
  /** An error that belongs to no key for sure. It may be why any key is missing. */
  private _stray: Error | undefined

  constructor(field: string, keys: readonly unknown[], items: unknown, keyOf: KeyOf) {
    if (!Array.isArray(items)) throw misuse(`the fetchMany of "${field}" must give an array`)
    this._field = field
    const errors: [error: Error, position: number][] = []
    items.forEach((item, position) => {
      if (item instanceof Error) errors.push([item, position])
      else if (item !== null && item !== undefined)
        this._items.set(encodeKey(keyOf(item as never), field), item)
    })
    if (errors.length) this._place(errors, keys, items.length === keys.length, keyOf)
  }

  /** Throws if the key has failed. */
  _valueOf(key: unknown): unknown {
    const id = encodeKey(key, this._field)
    const item = this._items.get(id) ?? this._stray
    if (item instanceof Error) throw item
    if (item !== undefined) return item
    throw new HttpError({ status: 404, statusText: `"${this._field}" has no ${id}`, headers: new Headers() })
  }

  /** An error answers the key that `keyOf` finds in it, or else, with one item for each key, the key in its place. */
  private _place(
    errors: [Error, number][],
    keys: readonly unknown[],
    isOneEach: boolean,
    keyOf: KeyOf,
  ): void {
    const ids = keys.map((key) => encodeKey(key, this._field))
    const unnamed = errors.filter(([error]) => {
      const id = this._idIn(error, keyOf)
      if (id === undefined || !ids.includes(id)) return true
      this._items.set(id, error)
      return false
    })
    for (const [error, position] of unnamed) {
      const id = isOneEach ? ids[position] : undefined
      if (id === undefined || this._items.has(id)) this._stray ??= error
      else this._items.set(id, error)
    }
  }

  private _idIn(error: Error, keyOf: KeyOf): string | undefined {
    try {
      return encodeKey(keyOf(error as never), this._field)
    } catch {
      // `keyOf` is written for values, and need not know what to make of an error.
    }
  }
}
