import type { Patchable, Target } from '../effect/patch.js'
import { checkValue, FUNCTION } from '../platform/check-options.js'
import { share } from '../platform/share.js'
import { ownedBy, type Snapshot, snapshot } from '../store/node.js'
import { Observable } from '../store/observable.js'
import { push } from './edit.js'
import type { HeldRecord } from './record.js'
import type { Fields } from './shapes.js'

/** What stands behind `at(id)`. Its value is worked out when it is read. */
export class RefState extends Observable implements Patchable {
  readonly _kind = 'record'
  private readonly _record: HeldRecord
  private _snapshot: (Snapshot & { value?: unknown; key?: unknown }) | undefined
  private _isOutdated = true

  constructor(record: HeldRecord) {
    super()
    this._record = record
  }

  /** That of the record that has its id now, if this one was forgotten or its id was a temporary one. */
  _target(): Target {
    return this._record._node._find(this._record._id)._getWrites()
  }

  _noteChange(): void {
    if (this._isOutdated) return
    this._isOutdated = true
    this._notify()
    this._record._node._changed()
  }

  _read(): Snapshot {
    const { _node: node, _id: id } = this._record
    if (this._snapshot && !this._isOutdated) return this._snapshot
    const value = share(this._snapshot?.value, this._value())
    const key = node._keyOf(id)
    this._isOutdated = false
    if (this._snapshot && value === this._snapshot.value && key === this._snapshot.key) return this._snapshot
    const change = (updater?: (fields: unknown) => unknown): void => {
      push(node._find(id), updater)
      node._runtime._flush()
    }
    const update = (updater: (fields: unknown) => unknown): void => {
      checkValue(`the updater of "${node._name}"`, updater, FUNCTION)
      change(updater)
    }
    this._snapshot = snapshot({ value, key, update, remove: () => change(), toJSON: ownedBy(this) })
    return this._snapshot
  }

  private _value(): Fields | undefined {
    const { _record: record } = this
    const { _index: index } = record._node
    const last = record._writes?._getLayers().at(-1)
    if (!last && !record._isHeld()) return
    let fields = last ? last._after : record._known()
    if (!fields) return [...(record._addedTo ?? [])][0]?._lend(record)
    // The records inside it have changes of their own, which its copies show.
    for (const name of Object.keys(fields).filter((name) => index._mayHoldRecords(fields?.[name]))) {
      for (const copy of record._copies()) {
        if (!Object.hasOwn(copy._value, name) || copy._keepsOwn(name)) continue
        const row = copy._holder._lend(record)
        if (row && Object.hasOwn(row, name)) fields = { ...fields, [name]: row[name] }
        break
      }
    }
    return fields
  }
}
