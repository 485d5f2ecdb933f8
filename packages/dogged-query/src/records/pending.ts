import { mayApply, type Patch } from '../ledger/patch.js'
import type { Change } from '../ledger/reading.js'
import type { Copy } from './copy.js'
import type { Holder } from './holder.js'
import { applyLayer, hasEarlier, inOrder, type Layer } from './layer.js'
import type { HeldRecord } from './record.js'
import type { Fields } from './shapes.js'
import type { Place, Tree } from './tree.js'

/** One entry's value with its own pending patches and those of its records, in the order of their calls. */
export class Pending {
  /** The entry's records that have pending patches. */
  readonly _records = new Set<HeldRecord>()
  /** The copies in what last showed. */
  _shown: Tree<Copy> | undefined
  private readonly _holder: Holder
  /** The records that show only by a pending change. */
  private _added = new Set<HeldRecord>()
  /** The patches that `_value` has, so that a long queue lays each once. Without this they are all laid anew. */
  private _laid: Patch[] | undefined
  private _value: unknown
  private _tree: Tree<Copy> | undefined
  /** The tree still has the copies of this record right, but its patches have moved others. */
  private _mover: HeldRecord | undefined

  constructor(holder: Holder) {
    this._holder = holder
  }

  _isOver(): boolean {
    return !this._records.size && !this._holder._entry._log.length
  }

  _hasEarlier(patch: Patch): boolean {
    return [...this._records].some((record) => hasEarlier(record._writes?._log ?? [], patch))
  }

  /** The value beneath has changed. If the first patch has only become part of it, what shows stays right. */
  _noteNewBase(folded?: Change): void {
    if (!folded || this._laid?.shift()?._write._id !== folded._id) this._laid = undefined
  }

  _show(): unknown {
    const { _tree: settled } = this._holder
    this._layAll()
    this._shown = this._isOver() ? settled : this._getTree()
    const count = this._records.size
    const added = new Set([...this._added].filter((record) => this._records.has(record)))
    for (const { _record: record } of this._shown._copies === settled._copies ? [] : this._shown._copies) {
      const isRemoved = record._removal || record._writes?._getLayers().some((layer) => !layer._after)
      if (isRemoved || !settled._copiesOf(record).length) added.add(record)
      if (record._writes?._log.length) this._records.add(record)
    }
    this._noteAdded(added)
    // A patch may add a row whose record has patches too.
    return this._records.size === count ? this._value : this._show()
  }

  _noteAdded(added: Set<HeldRecord>): void {
    for (const record of added) if (!this._added.delete(record)) record._noteAdded(this._holder, true)
    for (const record of this._added) record._noteAdded(this._holder, false)
    this._added = added
  }

  private _layAll(): void {
    const { _entry: entry, _tree: settled } = this._holder
    const { _base: base } = entry
    let patches: (Patch | Layer)[] = []
    for (const record of this._records) {
      const layers = record._writes?._getLayers() ?? []
      if (layers.length) patches = patches.concat(layers)
      else this._records.delete(record)
    }
    if (base && patches.length) {
      patches = patches.concat(entry._log.filter((patch) => mayApply(base, patch))).sort(inOrder)
      if (!this._laid?.every((patch, index) => patch === patches[index]))
        this._startFrom(base._value, [], settled)
    } else if (this._laid || this._value !== entry._layered || patches.length) this._startFrom(entry._layered)
    for (const patch of patches.slice(this._laid?.length)) {
      this._laid?.push(patch)
      if ('_record' in patch) this._lay(patch)
      else this._startFrom(patch._update(this._value), this._laid)
    }
  }

  private _startFrom(value: unknown, laid?: Patch[], tree?: Tree<Copy>): void {
    this._value = value
    this._laid = laid
    this._tree = tree?._fork()
    this._mover = undefined
  }

  private _getTree(record?: HeldRecord): Tree<Copy> {
    if (!this._tree || (this._mover && this._mover !== record)) {
      this._tree = this._holder._find(this._value)._fork()
      this._mover = undefined
    }
    return this._tree
  }

  private _lay(layer: Layer): void {
    const { _record: record } = layer
    const { _index: index, _tree: settled } = this._holder
    const tree = this._getTree(record)
    const drafts = new Map<Place, Fields>()
    const rows: Place[] = []
    for (const copy of tree._copiesOf(record)) {
      const was = tree._valueAt(copy)
      const next = applyLayer(layer, was, copy._word ? copy : settled._copiesOf(record)[0])
      const row = next ? undefined : copy._row()
      if (row) rows.push(row)
      if (next && next !== was) drafts.set(copy, next)
      if (next && index._movesRecords(record, was, next)) this._mover = record
    }
    tree._rewrite(drafts, rows)
    this._value = tree._value
  }
}
