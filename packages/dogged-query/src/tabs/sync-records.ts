// A change to a record travels apart from the values that hold it, since each tab may have other ones.

import { NEVER } from '../ledger/reading.js'
import { type CarriedReading, isCarried, pack, unpack } from '../query/carry.js'
import { hearNote, noteOf } from '../records/notes.js'
import type { HeldRecord } from '../records/record.js'
import type { RecordsNode } from '../records/records-node.js'
import { RECORD, RECORD_IN_DOUBT } from '../records/topics.js'
import type { Runtime } from '../store/runtime.js'
import { BIND, RESET } from '../store/topics.js'
import { isTakingIn, maySend, takeIn } from './cargo.js'

/** Tabs on different releases may meet here, so these names are never shortened. */
export interface SyncedRecord {
  kind: string
  id: unknown
  /** When it changed. */
  at: number
  /** What it has become. Without this only the server knows. */
  note?: CarriedReading
}

/** The changes to records that one tab gives to the others and takes from them. */
export class SyncedRecords {
  private readonly _runtime: Runtime
  private readonly _stops: (() => void)[]
  private _news: SyncedRecord[] = []
  /** The last change to a kind that this tab had not bound. Values that wait for their fields may lack it. */
  private _missedAt: number = NEVER

  constructor(runtime: Runtime, isSynced: (field: string) => boolean, onNews: () => void) {
    const { _events: events } = runtime
    const tell = (record: HeldRecord, at: number, note?: CarriedReading): void => {
      if (isTakingIn(runtime) || !isShared(record)) return
      const { _name: kind } = record._node
      if (note && !maySend(runtime, kind, note)) this._news.push({ kind, id: record._id, at })
      else this._news.push({ kind, id: record._id, at, note })
      onNews()
    }
    /** A record that only unsynced queries hold stays in this tab, as they do. */
    const isShared = (record: HeldRecord): boolean => {
      for (const copy of record._copies()) if (isSynced(copy._holder._entry._node._name)) return true
      return !record._isHeld()
    }
    this._runtime = runtime
    this._stops = [
      events._on(RECORD, (record, word, names) => {
        const { _teller: teller, _reading: reading } = word
        // The other tabs get the reply of a synced query itself.
        if (teller && isSynced(teller._node._name) && !reading._has) return
        tell(record, reading._rank ?? reading._to, pack(noteOf(record, word, names)))
      }),
      events._on(RECORD_IN_DOUBT, tell),
      events._on(RESET, () => this._takeNews()),
      events._on(BIND, (node) => {
        if (node._kind === 'records') (node as RecordsNode)._index._raiseHorizon(this._missedAt)
      }),
    ]
  }

  /** What has changed since it was last asked. */
  _takeNews(): SyncedRecord[] {
    const news = this._news
    this._news = []
    return news
  }

  _hear({ kind, id, at, note }: SyncedRecord): void {
    const node = this._runtime._nodes.get(kind)
    if (node?._kind !== 'records') {
      this._missedAt = Math.max(this._missedAt, at)
      return
    }
    const { _index: index } = node as RecordsNode
    takeIn(this._runtime, () => {
      if (note && isCarried({ readings: [note], floor: at, done: [] })) hearNote(index, unpack(note, 'tab'))
      else (node as RecordsNode)._find(id)._getWrites()._raise(at)
    })
  }

  _stop(): void {
    for (const stop of this._stops) stop()
  }
}
