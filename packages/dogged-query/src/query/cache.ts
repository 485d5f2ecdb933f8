import { ignore } from '../platform/errors.js'
import { startTimer } from '../platform/timer.js'
import { Entry } from './entry.js'

const BUSY_RECHECK = 1000

/** One node's entries. One timer collects them all, since they expire in the order that they were let go. */
export class Cache {
  _entries = new Map<string, Entry>()
  _unused = new Set<Entry>()
  _cancel?: () => void
  _gcTime: number
  /** Told of an expired entry; returns `false` to keep it for now. */
  _evict: (entry: Entry) => boolean

  constructor(gcTime: number, evict: (entry: Entry) => boolean) {
    this._gcTime = gcTime
    this._evict = evict
  }

  _get(key: string): Entry {
    let entry = this._entries.get(key)
    if (!entry) {
      entry = new Entry(key)
      this._entries.set(key, entry)
    }
    return entry
  }

  /** Starts the entry's `gcTime`. */
  _release(entry: Entry): void {
    this._unused.delete(entry)
    entry._expiresAt = Date.now() + this._gcTime
    this._unused.add(entry)
    this._cancel ??= startTimer(() => this._sweep(), this._gcTime, true)
  }

  _sweep(): void {
    const busy = []
    let wait = Infinity
    for (const entry of this._unused) {
      if (entry._expiresAt > Date.now()) {
        wait = entry._expiresAt - Date.now()
        break
      }
      if (this._evict(entry)) this._delete(entry)
      else busy.push(entry)
    }
    for (const entry of busy) this._release(entry)
    if (busy.length) wait = Math.min(wait, Math.max(this._gcTime, BUSY_RECHECK))
    this._cancel = this._unused.size ? startTimer(() => this._sweep(), wait, true) : undefined
  }

  _delete(entry: Entry): void {
    this._unused.delete(entry)
    this._entries.delete(entry._key)
  }

  _dispose(): void {
    this._cancel?.()
    // Left set, so that nothing starts the timer again.
    this._cancel = ignore
  }
}
