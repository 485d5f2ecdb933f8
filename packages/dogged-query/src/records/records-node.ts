import { misuse } from '../platform/errors.js'
import { type Owner, ownedBy, type Snapshot, type StoreNode, snapshot } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { isId } from './find-copies.js'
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
      if (!isId(id)) throw misuse(`"${this._name}" has no record whose id is ${id}`)
      const record = this._recordFor(id)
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
      this._index._orphans._records.add(record)
    }
    return record
  }

  /** Forgets a record. One that a selector still reads stays, empty, and this then returns `false`. */
  _letGo(record: HeldRecord): boolean {
    record._forget()
    return !record._isObserved() && this._records.delete(record._id)
  }

  _redefine(spec: RecordsSpec): void {
    this._spec = spec
  }

  _halt(): void {}

  /** Its records go with the values that hold them, and with the store's reset. */
  _reset(): void {}
}
