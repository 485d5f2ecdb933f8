import type { Patch } from '../ledger/patch.js'
import { type Change, NEVER, type Reading, rankOf, SLACK } from '../ledger/reading.js'
import { report } from '../platform/errors.js'
import { isOfPresentKey } from '../query/dependencies.js'
import type { Entry } from '../query/entry.js'
import type { Lens } from '../query/lens.js'
import type { QueryNode } from '../query/query-node.js'
import { CHANGE } from '../query/topics.js'
import type { Copy } from './copy.js'
import { sparedInputs } from './dependents.js'
import { findCopies } from './find-copies.js'
import { apart, type News, newsOf, takeInCopies } from './intake.js'
import { notesOn } from './notes.js'
import { Pending } from './pending.js'
import type { HeldRecord } from './record.js'
import type { RecordIndex } from './record-index.js'
import type { Fields } from './shapes.js'
import { Place, Tree } from './tree.js'
import type { Teller } from './word.js'

/** A field that a copy takes may bring copies, which take fields in their turn. */
const MOST_ROUNDS = 4

/** Keeps the copies in one entry in step with their records. It writes what they take into the entry's base. */
export class Holder implements Lens {
  readonly _entry: Entry
  readonly _index: RecordIndex
  _tree: Tree<Copy> = new Tree<Copy>(new Place(undefined as never), [])
  /** The base that the tree is of. */
  _base: Reading | undefined = undefined
  _pending: Pending | undefined = undefined
  /** It is in the middle of working out its value. */
  _isBusy = false
  /** When another query's word last made it ask again. */
  private _doubtedAt: number = NEVER
  /** The copies that have words to see. */
  private _behind: Set<Copy> | undefined = undefined
  private _isDirty = false
  /** The entry as the store last heard of it, while there is something to tell. */
  private _told: [base: Reading | undefined, shown: unknown, floor: number] | undefined = undefined
  /** The row that each record's own value was last taken from. */
  private _lent: Map<HeldRecord, Fields | undefined> | undefined = undefined
  /** The rows of a stream's last item, and which of them are no news. */
  private _streamed: [rows: unknown[], repeats: boolean[]] | undefined = undefined
  /** The copies in the value before its query's own pending patches, and after. */
  private _compared: Tree<Copy>[] | undefined = undefined
  private _spared: Map<QueryNode, unknown> | undefined = undefined

  constructor(entry: Entry, index: RecordIndex) {
    this._entry = entry
    this._index = index
  }

  _hear({ _value: value }: Reading): void {
    if (!this._neverWaits()) return
    // A stream that gathers its items yields the old rows again.
    const rowsOf = (tree: Tree<Copy>): unknown[] => tree._copies.map((copy) => copy._value)
    const old = new Set([...(this._streamed?.[0] ?? []), ...rowsOf(this._tree)])
    const rows = rowsOf(this._find(value))
    this._streamed = [rows, rows.map((row) => old.has(row))]
  }

  /** `folded` is a write whose patch is the only thing that its copies have yet to take. */
  _refresh(folded?: Change): void {
    const { _entry: entry } = this
    if (!this._isDirty || this._isBusy || entry._base !== this._base) return
    this._isBusy = true
    const isBare = entry._shown === this._tree._value
    if (this._catchUp() || folded) this._pending?._noteNewBase(folded)
    this._isDirty = this._isBusy = false
    entry._reshow(isBare)
  }

  _show(): unknown {
    const { _entry: entry } = this
    this._isBusy = true
    if (entry._base && entry._base !== this._base) this._take(entry._base)
    else if (this._catchUp()) this._pending?._noteNewBase()
    if (entry._log.length) this._pending ??= new Pending(this)
    const value = this._pending ? this._pending._show() : entry._layered
    this._compared = undefined
    if (this._pending?._isOver()) this._pending = undefined
    this._isDirty = this._isBusy = false
    for (const [record, row] of this._lent ?? []) {
      if (row !== this._shownRow(record) && this._lent?.delete(record)) record._ref?._noteChange()
    }
    this._index._retryHeldUp()
    return value
  }

  _mayFold(patch: Patch): boolean {
    return !this._pending?._hasEarlier(patch)
  }

  _inputFor(node: QueryNode): unknown {
    const { _value: value } = this._entry
    return this._spared?.has(node) ? this._spared.get(node) : value
  }

  /** For the devtools. */
  _hasPatchedRecords(): boolean {
    return !!this._pending?._records.size
  }

  /** Tells the store what records have done to the entry. One that nobody reads works that out when it is read. */
  _announce(): void {
    const { _entry: entry } = this
    const { _handle: handle, _node: node } = entry
    const [base, shown, floor] = this._told ?? []
    const isRead = handle && (!handle._id || handle._isNeeded || handle._isObserved())
    const mayWait =
      !isRead && this._behind?.size && !this._pending && !this._lent?.size && isOfPresentKey(entry)
    if (!mayWait) this._refresh()
    this._told = undefined
    const isRevised = this._isDirty || entry._base !== base
    const isByLens = entry._base?._has === base?._has
    if (isRevised || entry._floor !== floor) node._runtime._events._emit(CHANGE, entry, isByLens)
    if (isRevised || entry._shown !== shown) (handle ?? node)._changed('record')
    else if (entry._floor !== floor) handle?._tellAll()
    if (isRead) handle._review('change')
  }

  _noteBehind(copy: Copy): void {
    this._behind ??= new Set()
    this._behind.add(copy)
    this._noteDirty()
  }

  _notePatched(record: HeldRecord): void {
    this._pending ??= new Pending(this)
    this._pending._records.add(record)
    this._noteDirty()
  }

  /** Says that a fetch is owed. With `isDoubt` that is because of another query's word, and it causes no other. */
  _owe(at: number, isDoubt?: boolean): void {
    const { _base: base, _handle: handle } = this._entry
    this._noteDirty()
    this._entry._raise(base ? Math.max(at, rankOf(base), base._from) : at)
    if (isDoubt && handle?._isNeeded) this._doubtedAt = at
  }

  _neverWaits(): boolean {
    return !!this._entry._handle?._loader._neverWaits
  }

  _find(value: unknown, onFault?: (error: unknown) => void): Tree<Copy> {
    return findCopies(this._entry._node, value, this, onFault)
  }

  /** Whether its query's own pending patches change this field of the record. The tree may be ahead of both values. */
  _isPatched(record: HeldRecord, name: string): boolean {
    const values = [this._entry._base?._value, this._entry._layered]
    const known = [this._tree, ...(this._compared ?? [])]
    const trees = values.map((value) => known.find((tree) => tree._value === value) ?? this._find(value))
    const [before, after] = trees.map((tree) => tree._copiesOf(record)[0]?._value)
    this._compared = trees
    return !!after && !this._index._shapes._agreeOn(name, before, after)
  }

  _shownRow(record: HeldRecord): Fields | undefined {
    const tree = this._pending?._shown ?? this._tree
    const [copy] = tree._copiesOf(record)
    return copy && tree._valueAt(copy)
  }

  /** The same for the record's own value, which then follows that row. */
  _lend(record: HeldRecord): Fields | undefined {
    this._refresh()
    const row = this._shownRow(record)
    this._lent ??= new Map()
    this._lent.set(record, row)
    return row
  }

  _release(): void {
    this._reindex(undefined)
    this._pending?._noteAdded(new Set())
    this._base = this._pending = undefined
  }

  _noteDirty(): void {
    const { _entry: entry } = this
    if (this._isBusy || this._isDirty) return
    this._told ??= [entry._base, entry._shown, entry._floor]
    this._isDirty = true
    this._index._announceSoon(this)
  }

  private _take(base: Reading): void {
    const before = this._tree._value
    // Only a reading that was made here, from the last base, has that one's notes. A first one is the app's own.
    const isMadeHere = this._base
      ? base._notes === this._base._notes
      : !base._notes && base._rank !== undefined
    const change = isMadeHere ? base._has?.at(-1) : undefined
    const isEcho =
      base._isEcho || (!change && this._doubtedAt > NEVER && base._from - this._doubtedAt < SLACK)
    const reading = isEcho ? { ...base, _isEcho: true } : base
    const news = newsOf(this, reading, change, this._streamed?.[1])
    // Only a later read settles a doubt, though a value that the app sets outranks it.
    if (!change && !base._rank && base._from > this._doubtedAt) this._doubtedAt = NEVER
    else if (this._doubtedAt > NEVER) this._owe(this._doubtedAt)
    this._pending?._noteNewBase(change)
    this._reindex(base._value, news)
    // A row that waits for a write gives way to an older one, and a poll that asked with that would never be kept waiting.
    const mayWait = !change && !base._asSent && this._behind?.size && this._pending?._records.size
    this._rebase(base._revisedAt, mayWait ? { ...reading, _asSent: [base._value] } : reading)
    // Sharing would let go of the rows that have been removed, which a stream may yield again.
    if (this._catchUp(this._neverWaits() ? undefined : before)) this._pending?._noteNewBase()
    this._spared = undefined
  }

  private _reindex(value: unknown, news?: News): void {
    const { _tree: old, _behind: behind } = this
    this._tree = this._find(value, news?._teller && report)
    this._behind = undefined
    takeInCopies(this._tree, old, behind, news)
  }

  private _rebase(revisedAt: number | undefined, base: Reading | undefined = this._entry._base): void {
    if (!base) return
    const notes = (): Reading[] => notesOn(this._tree._copies)
    this._base = { ...base, _value: this._tree._value, _revisedAt: revisedAt, _notes: notes }
    this._entry._revise(this._base)
  }

  /** Says whether the copies have taken anything. Parts that then equal those of `last` keep their identity. */
  private _catchUp(last?: unknown): boolean {
    if (!this._behind?.size) return false
    const { _node: node } = this._entry
    const before = this._tree._value
    const tellers = new Set<Teller | undefined>()
    const takeAll = (): void => {
      for (let round = 0; round < MOST_ROUNDS && this._behind?.size; round++) {
        if (!this._takeWords(this._behind, tellers)) break
      }
    }
    takeAll()
    if (this._tree._value === before) return false
    const shared = last === undefined ? this._tree._value : node._keepEqual(last, this._tree._value)
    if (shared !== this._tree._value) {
      this._reindex(shared)
      // Only a copy that has caught up is told of the next word.
      takeAll()
    }
    this._spared = sparedInputs(this._entry, tellers, before, this._spared)
    this._rebase(node._runtime._clock._last())
    return true
  }

  /** Says whether that has brought or moved any copies. */
  private _takeWords(behind: Set<Copy>, tellers: Set<Teller | undefined>): boolean {
    const drafts = new Map<Place, Fields>()
    const rows: Place[] = []
    let hasMoved = false
    let news: News | undefined
    for (const copy of behind) {
      const { _record: record, _value: was } = copy
      const [next, words] = copy._catchUp()
      if (copy._isCaughtUp()) behind.delete(copy)
      if (next !== was) drafts.set(copy, next)
      for (const word of words) tellers.add(word._teller)
      if (this._index._movesRecords(record, was, next)) {
        // Any other word may have copies inside it that are older than their records.
        const word = words.find((one) => one._teller || one._serial === copy._editSerial)
        news = word && { _reading: apart(word._reading), _isChange: true, _outer: record }
        hasMoved = true
      }
      if (!record._removal) continue
      const row = copy._row()
      tellers.add(undefined)
      if (row) rows.push(row)
      // Relay's edges are sure to go with their nodes. Any other wrapper may be a thing of its own.
      if (!row || (row !== copy && copy._key !== 'node')) this._owe(rankOf(record._removal._reading))
    }
    for (const place of this._tree._rewrite(drafts, rows)) {
      if (place._record && this._tree._hasInside(place)) this._index._shapes._noteInner(place)
    }
    if (hasMoved) this._reindex(this._tree._value, news)
    return hasMoved
  }
}
