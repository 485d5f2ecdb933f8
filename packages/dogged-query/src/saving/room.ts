import type { Pair, Shelf } from './shelf.js'

/** Browsers throw a `QuotaExceededError`. SQLite says "database or disk is full", and a file system "no space left". */
const isFull = (error: unknown): boolean => /quota|full|space/i.test(`${error}`)

/** Writes to a shelf, and when that is full makes room, oldest first. */
export class Room {
  private readonly _shelf: Shelf
  /** The length of each item that this tab knows to be stored, oldest first. */
  private readonly _sizes = new Map<string, number>()

  constructor(shelf: Shelf) {
    this._shelf = shelf
  }

  /** These are all the items that are stored, oldest first. */
  _know(pairs: Pair[]): void {
    this._sizes.clear()
    this._note(pairs)
  }

  /** It begins in this tick. If any pair cannot be written, it throws once the others have been. */
  async _put(pairs: Pair[]): Promise<void> {
    try {
      await this._shelf._put(pairs)
      this._note(pairs)
    } catch (error) {
      if (!isFull(error)) throw error
      let haveAllFitted = true
      for (const pair of pairs) if (!(await this._squeezeIn(pair))) haveAllFitted = false
      if (!haveAllFitted) throw error
    }
  }

  private _note(pairs: Pair[]): void {
    for (const [key, text] of pairs) {
      this._sizes.delete(key)
      this._sizes.set(key, text.length)
    }
  }

  private async _squeezeIn(pair: Pair): Promise<boolean> {
    while (!(await this._fits(pair))) {
      const oldest = this._oldestFor(pair[1].length)
      if (!oldest.length) return false
      await this._shelf._delete(oldest)
      for (const key of oldest) this._sizes.delete(key)
    }
    this._note([pair])
    return true
  }

  private async _fits(pair: Pair): Promise<boolean> {
    try {
      await this._shelf._put([pair])
      return true
    } catch (error) {
      if (isFull(error)) return false
      throw error
    }
  }

  /**
   * The next keys to give up for an item of this length. They free half of it, since some room may be left already.
   * An item that is far larger than all the rest is not worth them.
   */
  private _oldestFor(length: number): string[] {
    const keys: string[] = []
    let freed = 0
    for (const [key, size] of this._sizes) {
      if (2 * freed >= length) break
      keys.push(key)
      freed += size
    }
    return 2 * freed < length ? [] : keys
  }
}
