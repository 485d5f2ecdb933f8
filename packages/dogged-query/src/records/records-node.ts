import { type Owner, ownedBy, type Snapshot, type StoreNode, snapshot } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { RESET } from '../store/topics.js'
import { HeldRecord } from './record.js'
import { RecordIndex } from './record-index.js'

export interface RecordsSpec {
  _idOf(item: unknown): unknown
  readonly _version: ((item: unknown) => unknown) | undefined
}

/** A field that holds one kind of record. */
export class RecordsNode implements StoreNode, Owner {
  readonly _kind = 'records'
  readonly _notesOwnReads = true
  readonly _runtime: Runtime
  readonly _name: string
  readonly _index: RecordIndex
  readonly _records = new Map<unknown, HeldRecord>()
  _spec: RecordsSpec
  private _snapshot: Snapshot | undefined

  private readonly _methods = {
    at: (id: unknown) => {
      const record = this._recordFor(id)
      if (!record._holders.size) this._index._orphans._add(record)
      this._runtime._tracker._note(record)
      return record._read()
    },
    toJSON: ownedBy(this),
  }

  constructor(runtime: Runtime, name: string, spec: RecordsSpec) {
    this._runtime = runtime
    this._name = name
    this._spec = spec
    this._index = runtime._feature('records', () => new RecordIndex(runtime))
    runtime._events._on(RESET, () => {
      for (const record of this._records.values()) if (!record._holders.size) this._letGo(record)
    })
  }

  _read(): Snapshot {
    this._snapshot ??= snapshot(this._methods)
    return this._snapshot
  }

  _changed(): void {
    this._snapshot = undefined
    this._runtime._noteChange(this, 'change')
  }

  _recordFor(id: unknown): HeldRecord {
    let record = this._records.get(id)
    if (!record) {
      record = new HeldRecord(this, id)
      this._records.set(id, record)
    }
    return record
  }

  /** Forgets a record. One that a selector still reads stays, empty, and this then returns `false`. */
  _letGo(record: HeldRecord): boolean {
    if (record._changedAt || record._fields) record._forget()
    if (record._isObserved()) return false
    if (this._records.get(record._id) === record) this._records.delete(record._id)
    return true
  }

  _redefine(spec: RecordsSpec): void {
    this._spec = spec
  }

  _halt(): void {}

  /** Its records go with the values that hold them, and with the store's reset. */
  _reset(): void {}
}
