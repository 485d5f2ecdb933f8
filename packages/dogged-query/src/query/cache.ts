import { NEVER } from '../ledger/reading.js'
import { monotonicNow } from '../platform/monotonic.js'
import { startTimer } from '../platform/timer.js'
import { weakly } from '../platform/weak.js'
import { Entry } from './entry.js'
import type { QueryNode } from './query-node.js'
import { ADD, REMOVE } from './topics.js'

const BUSY_RECHECK = 1000

/** One node's entries. One timer collects them all, since they expire in the order that they were let go. */
export class Cache {
  /** A new entry starts with this floor, so that a value from before what has been forgotten cannot come back fresh. */
  _floor: number = NEVER
  private readonly _node: QueryNode
  private readonly _entries = new Map<string, Entry>()
  /** The entries that nobody needs, each with the time at which it expires. */
  private readonly _unused = new Map<Entry, number>()
  /** Until a server's cache has been put to work, it reads no clock and starts no timer. */
  private _keepsTime: boolean
  private _cancelSweep: (() => void) | undefined

  constructor(node: QueryNode) {
    this._node = node
    this._keepsTime = !node._runtime._isServer
  }

  get _size(): number {
    return this._entries.size
  }

  _all(): Iterable<Entry> {
    return this._entries.values()
  }

  _find(key: string): Entry | undefined {
    return this._entries.get(key)
  }

  _get(key: string): Entry {
    return this._entries.get(key) ?? this._add(key)
  }

  /** The same for an entry that may have no query to show it, and then expires. */
  _obtain(key: string): Entry {
    const entry = this._get(key)
    if (!entry._handle) this._release(entry, true)
    return entry
  }

  _raiseFloor(stamp: number): void {
    this._floor = Math.max(this._floor, stamp)
  }

  _retain(entry: Entry): void {
    this._unused.delete(entry)
  }

  /** Starts the entry's `gcTime`. `isLook` if it has only been asked for, as a render does. */
  _release(entry: Entry, isLook?: boolean): void {
    const { _options: options, _runtime: runtime } = this._node
    const isTimed = this._keepsTime && !(isLook && runtime._isServer)
    this._unused.delete(entry)
    this._unused.set(entry, isTimed ? monotonicNow() + options.gcTime : 0)
    if (isTimed && !this._cancelSweep) this._sweepAfter(options.gcTime)
  }

  _noteWork(): void {
    if (this._keepsTime) return
    this._keepsTime = true
    for (const entry of [...this._unused.keys()]) this._release(entry)
  }

  _delete(entry: Entry): void {
    this._unused.delete(entry)
    this._entries.delete(entry._key)
    this._raiseFloor(entry._lastStamp())
    this._node._runtime._events._emit(REMOVE, entry)
  }

  _stopSweeping(): void {
    this._cancelSweep?.()
  }

  protected _add(key: string): Entry {
    const entry = new Entry(this._node, key, this._floor)
    this._entries.set(key, entry)
    this._node._runtime._events._emit(ADD, entry)
    return entry
  }

  private _sweepAfter(delay: number): void {
    // Weakly, so that a store which nobody disposes of is collected.
    const cache = weakly(this)
    if (!this._node._runtime._isDisposed)
      this._cancelSweep = startTimer(() => cache.deref()?._sweep(), delay, true)
  }

  private _sweep(): void {
    const node = this._node
    const busy = []
    const now = monotonicNow()
    let wait = Infinity
    for (const [entry, expiresAt] of this._unused) {
      if (expiresAt > now) {
        wait = expiresAt - now
        break
      }
      if (!entry._log.length && node._letGo(entry)) {
        this._delete(entry)
        if (entry._hasValue()) node._changed('collect')
      } else busy.push(entry)
    }
    for (const entry of busy) this._release(entry)
    if (busy.length) wait = Math.min(wait, Math.max(node._options.gcTime, BUSY_RECHECK))
    this._cancelSweep = undefined
    if (this._unused.size) this._sweepAfter(wait)
  }
}
