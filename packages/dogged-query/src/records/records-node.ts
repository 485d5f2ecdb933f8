import type { Reading } from '../ledger/reading.js'
import { guarded, misuse } from '../platform/errors.js'
import { ID_SAVED, savedIdOf } from '../query/ids.js'
import { type Owner, ownedBy, type Snapshot, type StoreNode, snapshot } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { isId } from './find-copies.js'
import { HeldRecord } from './record.js'
import { RecordIndex } from './record-index.js'
import type { Fields } from './shapes.js'

export interface RecordsSpec {
  _idOf(item: unknown): unknown
  readonly _version: ((item: unknown) => number | string | bigint | Date | undefined) | undefined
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
  /** By the server's id, the temporary one that a record had first. */
  private readonly _firstIds = new Map<unknown, unknown>()
  private _snapshot: Snapshot | undefined

  private readonly _methods = {
    at: (id: unknown) => {
      if (!isId(id)) throw misuse(`"${this._name}" has no record whose id is ${id}`)
      const ref = this._find(id)._getRef()
      this._runtime._tracker._note(ref)
      return ref._read()
    },
    toJSON: ownedBy(this),
  }

  constructor(runtime: Runtime, name: string, spec: RecordsSpec) {
    this._runtime = runtime
    this._name = name
    this._spec = spec
    this._index = runtime._feature('records', () => new RecordIndex(runtime))
    this._index._addKind(this)
    runtime._events._on(ID_SAVED, (id, savedId) => {
      if (!this._records.has(id)) return
      this._firstIds.set(savedId, id)
      for (const one of [id, savedId]) this._records.get(one)?._ref?._noteChange()
    })
  }

  _read(): Snapshot {
    this._snapshot ??= snapshot(this._methods)
    return this._snapshot
  }

  _sync(): void {
    this._index._flush()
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

  /** The same for an id that the app gives, which may be a temporary one. */
  _find(id: unknown): HeldRecord {
    const record = this._recordFor(savedIdOf(this._runtime, id))
    this._index._noteOrphan(record)
    return record
  }

  _keyOf(id: unknown): unknown {
    return this._firstIds.get(id) ?? id
  }

  /** `idOf` was not written for every object, so here it may throw, or spell out what is missing. */
  _mayOwn(part: Fields): boolean {
    try {
      const id = this._spec._idOf(part)
      return isId(id) && !String(id).includes('undefined')
    } catch {
      return false
    }
  }

  /** A change that leaves the version as it was says nothing of it. */
  _withVersion(reading: Reading, row: Fields, before?: Fields): Reading {
    const { _version: versionOf } = this._spec
    if (!versionOf) return reading
    const read = (fields: Fields): Reading['_version'] => guarded(() => versionOf(fields)?.valueOf())
    const version = read(row)
    return { ...reading, _version: before && read(before) === version ? undefined : version }
  }

  /** Forgets a record. One that a selector still reads stays, empty, and this then returns `false`. */
  _letGo(record: HeldRecord): boolean {
    record._forget()
    if (record._ref?._isObserved()) return false
    if (this._records.get(record._id) === record) this._records.delete(record._id)
    return true
  }

  _forgetAll(): void {
    this._firstIds.clear()
    for (const record of this._records.values()) this._letGo(record)
  }

  _redefine(spec: RecordsSpec): void {
    this._spec = spec
  }

  _halt(): void {}

  /** Its records go with the values that hold them, and with the store's reset. */
  _reset(): void {}
}
