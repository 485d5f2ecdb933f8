/** A set that usually has one item, and then takes a quarter of the memory of a `Set`. */
export class SmallSet<Item extends object> {
  private _only: Item | undefined = undefined
  private _many: Set<Item> | undefined = undefined

  get size(): number {
    return this._many?.size ?? (this._only ? 1 : 0)
  }

  has(item: Item): boolean {
    return this._many?.has(item) ?? this._only === item
  }

  add(item: Item): void {
    if (this._only && this._only !== item) {
      this._many = new Set([this._only])
      this._only = undefined
    }
    if (this._many) this._many.add(item)
    else this._only = item
  }

  /** Says whether it was there. */
  delete(item: Item): boolean {
    if (this._only !== item) return !!this._many?.delete(item)
    this._only = undefined
    return true
  }

  /** Says whether `test` holds for any item. It makes no object, since a query asks this at each change. */
  some(test: (item: Item) => unknown): boolean {
    if (this._only) return !!test(this._only)
    if (this._many) for (const item of this._many) if (test(item)) return true
    return false
  }

  items(): Iterable<Item> {
    return this._many ?? (this._only ? [this._only] : [])
  }
}
