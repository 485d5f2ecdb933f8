import type { Patch } from '../ledger/patch.js'
import type { Copy } from './copy.js'
import type { Holder } from './holder.js'
import type { HeldRecord } from './record.js'
import type { Fields } from './shapes.js'
import type { Place, Tree } from './tree.js'
import { applyLayer, type Layer } from './writes.js'

/** One value with the pending patches of its query and of its records. It lays only those that it does not have yet. */
export class Overlay {
  private readonly _holder: Holder
  private readonly _laid: Patch[] = []
  _value: unknown
  private _tree: Tree<Copy> | undefined
  /** The tree still has the copies of this record right, but its patches have moved others. */
  private _mover: HeldRecord | undefined

  constructor(holder: Holder, value: unknown, tree?: Tree<Copy>) {
    this._holder = holder
    this._value = value
    this._tree = tree?._fork()
  }

  /** The first patch has become part of the value beneath. Says `false` if this write's is not the first. */
  _pass(writeId: string): boolean {
    return this._laid.shift()?._write._id === writeId
  }

  _leadsTo(patches: readonly Patch[]): boolean {
    return this._laid.every((patch, index) => patch === patches[index])
  }

  _layAll(patches: readonly (Patch | Layer)[]): void {
    for (const patch of patches.slice(this._laid.length)) {
      this._laid.push(patch)
      if ('_record' in patch) this._lay(patch)
      else {
        this._value = patch._update(this._value)
        this._tree = undefined
      }
    }
  }

  _getTree(record?: HeldRecord): Tree<Copy> {
    if (!this._tree || (this._mover && this._mover !== record)) {
      this._tree = this._holder._find(this._value)._fork()
      this._mover = undefined
    }
    return this._tree
  }

  private _lay(layer: Layer): void {
    const { _holder: holder } = this
    const { _record: record } = layer
    const tree = this._getTree(record)
    const drafts = new Map<Place, Fields>()
    const rows: Place[] = []
    for (const copy of tree._copiesOf(record)) {
      const was = tree._valueAt(copy)
      const next = applyLayer(layer, was, copy._word ? copy : holder._settledCopy(record))
      if (!next) rows.push(...holder._rowsOf(copy))
      else if (next !== was) drafts.set(copy, next)
      if (next && holder._index._movesRecords(record, was, next)) this._mover = record
    }
    tree._rewrite(drafts, rows)
    this._value = tree._value
  }
}
