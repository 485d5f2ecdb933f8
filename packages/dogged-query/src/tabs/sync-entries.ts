// Synced tabs tell one another what their entries know. Each merges what it hears, in any order, by the ledger's rules.

import type { Reading } from '../ledger/reading.js'
import { absorb, type Carried, isCarried, toCarried } from '../query/carry.js'
import type { Entry } from '../query/entry.js'
import { isQueryNode } from '../query/query-node.js'
import { CHANGE } from '../query/topics.js'
import type { Runtime } from '../store/runtime.js'
import { isTakingIn, maySend, takeIn } from './cargo.js'

/** Tabs on different releases may meet here, so these names are never shortened. */
export interface SyncedEntry {
  field: string
  key: string
  carried: Carried
  /** Its value is the latest of a poll or a stream that is open in the sender, and has not been changed there. */
  isLive: boolean
}

const isListening = (entry: Entry): boolean =>
  !!entry._handle?._run?._policy._staysOpen && entry._hasWholeValue()

/** The entries that one tab gives to the others and takes from them. */
export class SyncedEntries {
  readonly _stop: () => void
  private readonly _runtime: Runtime
  private readonly _isSynced: (field: string) => boolean
  private readonly _changed = new Set<Entry>()
  /** The readings that the other tabs have been told of, and that a new floor need not bring along. */
  private _told = new WeakMap<Entry, [base?: Reading, best?: Reading]>()

  constructor(runtime: Runtime, isSynced: (field: string) => boolean, onNews: () => void) {
    this._runtime = runtime
    this._isSynced = isSynced
    this._stop = runtime._events._on(CHANGE, (entry, isByLens) => {
      // What a record does to an entry goes in that record's own message.
      if (isByLens || !isSynced(entry._node._name)) return
      if (!isTakingIn(runtime)) {
        this._changed.add(entry)
        onNews()
      } else if (!this._changed.has(entry)) this._told.set(entry, [entry._base, entry._best])
    })
  }

  /** Makes every value news again. */
  _startOver(): void {
    this._told = new WeakMap()
    for (const node of this._runtime._nodes.values()) {
      if (!isQueryNode(node) || !this._isSynced(node._name)) continue
      for (const entry of node._cache._all()) if (entry._hasRealValue()) this._changed.add(entry)
    }
  }

  /** What has changed since it was last asked. An entry that has left the cache may have been another owner's. */
  _takeNews(): SyncedEntry[] {
    const present = [...this._changed].filter((entry) => entry._node._cache._find(entry._key) === entry)
    this._changed.clear()
    return present.map((entry) => this._describe(entry))
  }

  _hear({ field, key, carried, isLive }: SyncedEntry): void {
    if (!this._isSynced(field) || !isCarried(carried)) return
    const node = this._runtime._nodes.get(field)
    const entry = node && isQueryNode(node) ? node._cache._find(key) : undefined
    if (node && !entry && !carried.readings.length) return
    // A tab that listens to the server hears the same news by itself, and in the right order.
    const known = isLive && entry && isListening(entry) ? { ...carried, readings: [] } : carried
    takeIn(this._runtime, () => absorb(this._runtime, field, key, known, 'tab'))
  }

  private _describe(entry: Entry): SyncedEntry {
    const { _name: field } = entry._node
    const [base, best] = this._told.get(entry) ?? []
    const carried = toCarried(entry)
    const isNew = entry._base !== base || entry._best !== best
    const hasReadings = isNew && maySend(this._runtime, field, carried)
    this._told.set(entry, [entry._base, entry._best])
    return {
      field,
      key: entry._key,
      carried: hasReadings ? carried : { readings: [], floor: carried.floor, done: carried.done },
      isLive: isListening(entry) && !entry._best?._has,
    }
  }
}
