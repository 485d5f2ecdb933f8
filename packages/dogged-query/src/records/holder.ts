import { isSent, mayApply, type Patch } from '../ledger/patch.js'
import { type Change, NEVER, type Reading, rankOf, SLACK } from '../ledger/reading.js'
import { sameItems } from '../platform/compare.js'
import { report } from '../platform/errors.js'
import { isOfPresentKey } from '../query/dependencies.js'
import type { Entry } from '../query/entry.js'
import { FAMILY_SEPARATOR } from '../query/key.js'
import type { Lens } from '../query/lens.js'
import { isQueryNode, type QueryNode } from '../query/query-node.js'
import { CHANGE } from '../query/topics.js'
import type { Copy } from './copy.js'
import { findCopies } from './find-copies.js'
import { hearNote, notesOn } from './notes.js'
import { Overlay } from './overlay.js'
import type { HeldRecord } from './record.js'
import type { RecordIndex } from './record-index.js'
import type { Fields } from './shapes.js'
import { Place, Tree } from './tree.js'
import { between, type Teller, type Word } from './word.js'
import { inOrder } from './writes.js'

/** A field that a copy takes may bring copies, which take fields in their turn. */
const MOST_ROUNDS = 4

/** What the rows of a new value tell. Without a teller, it is one field of a copy that has brought them. */
type News = Pick<Word, '_reading' | '_teller'> & {
  _isChange: boolean
  _repeats?: boolean[] | undefined
  _cause?: HeldRecord
}

/** The same reading under other names, since its write may have a patch of these records that is yet to come. */
const apart = (reading: Reading): Reading => ({
  ...reading,
  _has: reading._has?.map((change) => ({ ...change, _id: `in ${change._id}` })),
})

const depsKeyOf = (key: string): string | undefined => key.split(FAMILY_SEPARATOR)[0]

const waitsOn = (node: QueryNode, above: QueryNode): boolean =>
  node === above || node._dependencies._upstream.some((handle) => waitsOn(handle._node, above))

/** Keeps the copies in one entry in step with their records. It writes what they take into the entry's base. */
export class Holder implements Lens {
  readonly _entry: Entry
  readonly _index: RecordIndex
  /** It is in the middle of working out its value. */
  _isBusy = false
  private _tree = new Tree<Copy>(new Place(undefined as never), [])
  /** The base that the tree is of. */
  private _base: Reading | undefined = undefined
  private _overlay: Overlay | undefined = undefined
  private _shownTree: Tree<Copy> | undefined = undefined
  private _behind: Set<Copy> | undefined = undefined
  /** Its records that have pending patches, and those that it has only by one. */
  private _patched: Set<HeldRecord> | undefined = undefined
  private _added: Set<HeldRecord> | undefined = undefined
  /** The row that each record's own value was last taken from. */
  private _lent: Map<HeldRecord, Fields | undefined> | undefined = undefined
  /** The rows of a stream's last item, and which of them the item before had too. */
  private _streamed: [rows: Set<unknown>, repeats: boolean[]] | undefined = undefined
  /** The value that each of these dependent queries goes on with. */
  private _spared: Map<QueryNode, unknown> | undefined = undefined
  private _doubtedAt = NEVER
  private _isDirty = false
  /** The entry as the store last heard of it. */
  private _told: [base: Reading | undefined, shown: unknown, floor: number] | undefined = undefined

  constructor(entry: Entry, index: RecordIndex) {
    this._entry = entry
    this._index = index
  }

  _hear({ _value: value }: Reading): void {
    if (!this._neverWaits()) return
    // A stream that gathers its items yields the old rows again, and those are no news.
    const old = new Set([...(this._streamed?.[0] ?? []), ...this._tree._copies.map((copy) => copy._value)])
    const rows = this._find(value)._copies.map((copy) => copy._value)
    this._streamed = [new Set(rows), rows.map((row) => old.has(row))]
  }

  /** `folded` is a write whose patch is the only thing that its copies have yet to take. */
  _refresh(folded?: Change): void {
    if (!this._isDirty || this._isBusy || this._entry._base !== this._base) return
    this._isBusy = true
    const overlay = this._overlay
    const isBare = this._entry._shown === this._tree._value
    this._catchUp()
    if (folded) this._overlay = overlay?._pass(folded._id) ? overlay : undefined
    this._isDirty = this._isBusy = false
    this._entry._reshow(isBare)
  }

  _show(): unknown {
    const { _entry: entry } = this
    this._isBusy = true
    if (entry._base && entry._base !== this._base) this._take(entry._base)
    else this._catchUp()
    this._layPatches()
    this._shownTree = this._overlay?._getTree()
    this._isDirty = this._isBusy = false
    for (const [record, row] of this._lent ?? []) {
      if (row !== this._shownRow(record) && this._lent?.delete(record)) record._ref?._noteChange()
    }
    this._index._retryHeldUp()
    const value = this._overlay ? this._overlay._value : entry._layered
    if (!this._patched?.size) this._overlay = undefined
    return value
  }

  /** For the devtools. */
  _hasPatchedRecords(): boolean {
    return [...(this._patched ?? [])].some((record) => record._writes?._log.length)
  }

  _mayFold(patch: Patch): boolean {
    const isEarlier = (other: Patch): boolean => isSent(other._write) && inOrder(other, patch) < 0
    return ![...(this._patched ?? [])].some((record) => record._writes?._log.some(isEarlier))
  }

  _inputFor(node: QueryNode): unknown {
    const { _value: value } = this._entry
    return this._spared?.has(node) ? this._spared.get(node) : value
  }

  /** Tells the store what records have done to the entry. One that nobody reads works that out when it is read. */
  _announce(): void {
    const { _entry: entry } = this
    const { _handle: handle, _node: node } = entry
    const [base, shown, floor] = this._told ?? []
    const isRead = handle && (!handle._id || handle._isNeeded || handle._isObserved())
    if (isRead || !isOfPresentKey(entry) || entry._log.length || this._lent?.size || !this._behind?.size)
      this._refresh()
    this._told = undefined
    if (this._isDirty || entry._base !== base || entry._floor !== floor) {
      node._runtime._events._emit(CHANGE, entry, entry._base?._has === base?._has)
    }
    if (this._isDirty || entry._base !== base || entry._shown !== shown) (handle ?? node)._changed('record')
    else if (entry._floor !== floor) handle?._tellAll()
    if (isRead) handle._review('change')
  }

  _noteDirty(): void {
    const { _entry: entry } = this
    if (this._isBusy || this._isDirty) return
    this._told ??= [entry._base, entry._shown, entry._floor]
    this._isDirty = true
    this._index._announceSoon(this)
  }

  _noteBehind(copy: Copy): void {
    this._behind ??= new Set()
    this._behind.add(copy)
    this._noteDirty()
  }

  _notePatched(record: HeldRecord): void {
    this._patched ??= new Set()
    this._patched.add(record)
    this._noteDirty()
  }

  /** Says that a fetch is owed. With `isDoubt` that is because of another query's word, and it causes no other. */
  _owe(at: number, isDoubt?: boolean): void {
    const { _base: base, _handle: handle } = this._entry
    this._noteDirty()
    this._entry._raise(Math.max(at, base ? rankOf(base) : NEVER, base?._from ?? NEVER))
    if (isDoubt && handle?._isNeeded) this._doubtedAt = at
  }

  _neverWaits(): boolean {
    return !!this._entry._handle?._loader._neverWaits
  }

  /** Without an owner, another key of the same dependencies may be another user's. */
  _mayBeAnothers(teller: Teller | undefined): boolean {
    const { _node: node, _key: key } = this._entry
    if (!teller || node._runtime._session._options.owner) return false
    const theirs = depsKeyOf(teller._key)
    return theirs !== depsKeyOf(key) && (teller._node === node || theirs === node._key)
  }

  _find(value: unknown, onFault?: (error: unknown) => void): Tree<Copy> {
    return findCopies(this._entry._node, value, this, onFault)
  }

  /** What a removal takes out for this copy, if anything. A page is no wrapper. */
  _rowsOf(copy: Copy): Place[] {
    const row = copy._row()
    const isPage = row !== copy && !row?._parent?._parent && 'nextCursor' in this._entry._node._options
    return row && !isPage ? [row] : []
  }

  _settledCopy(record: HeldRecord): Copy | undefined {
    return this._tree._copiesOf(record)[0]
  }

  _shownRow(record: HeldRecord): Fields | undefined {
    const tree = this._shownTree ?? this._tree
    const [copy] = tree._copiesOf(record)
    return copy && tree._valueAt(copy)
  }

  /** The same for the record's own value, which then follows it. */
  _lend(record: HeldRecord): Fields | undefined {
    this._refresh()
    this._lent ??= new Map()
    return this._lent.set(record, this._shownRow(record)).get(record)
  }

  _release(): void {
    this._reindex(undefined)
    this._noteAdded(new Set())
    this._base = this._overlay = this._patched = undefined
  }

  private _take(base: Reading): void {
    const { _entry: entry, _base: last } = this
    const before = this._tree._value
    // Only a reading that was made here, from the last base, has its notes. Its other rows are no news.
    const change = base._notes === last?._notes ? base._has?.at(-1) : undefined
    const teller: Teller = {
      _node: entry._node,
      _key: entry._key,
      _isEcho: !change && this._doubtedAt > NEVER && base._from - this._doubtedAt < SLACK,
      _isDownstream: Array.isArray(last?._inputs) && !sameItems(last._inputs, base._inputs as unknown[]),
    }
    if (!change) this._doubtedAt = NEVER
    if (!change || !this._overlay?._pass(change._id)) this._overlay = undefined
    this._spared = undefined
    const reading = change
      ? apart(between(change._from, base._to, change._order > 0 ? change._to : change._from, [change]))
      : { ...base, _value: undefined, _notes: undefined, _inputs: undefined, _extra: undefined }
    if (!change && base._revisedAt) for (const note of base._notes?.() ?? []) hearNote(this._index, note)
    const repeats = change ? undefined : this._streamed?.[1]
    this._reindex(base._value, { _reading: reading, _teller: teller, _isChange: !!change, _repeats: repeats })
    this._rebase(base._value, base._revisedAt)
    // Sharing would let go of the rows that have been removed, which a stream may yield again.
    this._catchUp(this._neverWaits() ? undefined : before)
  }

  /** Finds the copies in a new value, each of which takes the place of one in the last. */
  private _reindex(value: unknown, news?: News): void {
    const { _tree: old, _behind: behind, _index: index } = this
    const serial = index._nextSerial()
    const unchanged =
      news?._isChange === false ? undefined : new Map(old._copies.map((one) => [one._value, one]))
    this._tree = this._find(value, news?._teller && report)
    this._behind = undefined
    for (const copy of old._copies) copy._record._drop(copy)
    for (const copy of unchanged ? this._tree._copies : []) {
      const same = unchanged?.get(copy._value)
      if (!same) continue
      copy._succeed(same, same._word, true)
      copy._record._add(copy, !behind?.has(same) && !copy._record._removal)
    }
    this._tree._copies.forEach((copy, position) => {
      const { _record: record } = copy
      if (record._writes?._log.length) this._notePatched(record)
      if (unchanged?.has(copy._value)) return
      const was = old._copies.length
        ? old._copiesOf(record).find((one) => one._slot() === copy._slot())
        : undefined
      const isNews =
        news &&
        news._cause !== record &&
        !news._repeats?.[position] &&
        (news._teller || was || !record._latest)
      copy._succeed(was, was?._word)
      record._add(copy, !!isNews && this._tell(copy, was, news, serial))
    })
    for (const { _record: record } of old._copies) index._sweepSoon(record)
  }

  /** Says whether the copy is right as it is. */
  private _tell(copy: Copy, was: Copy | undefined, news: News, serial: number): boolean {
    const { _record: record, _value: row } = copy
    const changed = news._isChange ? was?._value : undefined
    const word: Word = {
      _fields: row,
      _reading: record._node._withVersion(news._reading, row, changed),
      _serial: serial,
      _before: changed ?? was?._word?._fields,
      _teller: news._teller,
      _isInner: copy._isInner,
    }
    if (changed) return record._hear(word, this._index._shapes._changes(changed, row))
    copy._succeed(was, word)
    if (this._neverWaits()) return this._tellItem(copy, word)
    const floor = record._writes?._floor ?? (record._latest ? NEVER : this._index._horizon)
    const { _from: from } = word._reading
    if (from < floor && from !== this._base?._from && this._entry._hasRealValue()) this._owe(floor)
    return record._hear(word)
  }

  /** A stream's item that undoes a recent write may have been on its way. The other queries keep theirs, and ask. */
  private _tellItem(copy: Copy, word: Word): boolean {
    const { _record: record } = copy
    const undone = record._writes?._putBack(word) ?? []
    const others = undone.length ? [...record._holders()].filter((holder) => !holder._neverWaits()) : []
    if (!others.length) return record._hear(word)
    for (const holder of others) holder._owe(word._reading._to, true)
    for (const name of undone) copy._refuse(name, record._wordOn(name) ?? word)
    return record._hear(
      word,
      Object.keys(word._fields).filter((name) => !undone.includes(name)),
    )
  }

  /** Has the copies take what their records have heard. Parts that then equal those of `last` keep their identity. */
  private _catchUp(last?: unknown): void {
    const {
      _tree: { _value: before },
    } = this
    const tellers = new Set<Teller | undefined>()
    for (let round = 0; round < MOST_ROUNDS && this._behind?.size; round++) this._catchUpOnce(tellers)
    if (this._tree._value === before) return
    const shared =
      last === undefined ? this._tree._value : this._entry._node._keepEqual(last, this._tree._value)
    if (shared !== this._tree._value) this._reindex(shared)
    if (last === undefined) this._spare(tellers, before)
    this._overlay = undefined
    this._rebase(shared, this._entry._node._runtime._clock._last())
  }

  private _catchUpOnce(tellers: Set<Teller | undefined>): void {
    const { _index: index, _behind: behind = new Set() } = this
    const drafts = new Map<Place, Fields>()
    const rows: Place[] = []
    let hasMoved = false
    let news: News | undefined
    for (const copy of behind) {
      const { _record: record, _value: was } = copy
      let cause: News | undefined
      const next = copy._catchUp((word, isOwn) => {
        tellers.add(word._teller)
        // Any other word may have copies inside it that are older than their records.
        if (isOwn || word._teller) cause = { _reading: apart(word._reading), _isChange: true, _cause: record }
      })
      if (copy._isCaughtUp()) behind.delete(copy)
      if (next !== was) drafts.set(copy, next)
      if (index._movesRecords(record, was, next)) [hasMoved, news] = [true, cause]
      if (record._removal) {
        const [row] = this._rowsOf(copy)
        tellers.add(undefined)
        if (row) rows.push(row)
        // Relay's edges are sure to go with their nodes. Any other wrapper may be a thing of its own.
        if (!row || (row !== copy && copy._key !== 'node')) this._owe(rankOf(record._removal._reading))
      }
    }
    for (const place of this._tree._rewrite(drafts, rows)) {
      if (place._record && (place._isInner || this._tree._root._others))
        index._shapes._inner.set(place._value, place._record)
    }
    if (hasMoved) this._reindex(this._tree._value, news)
  }

  /** A reply sends neither its own query round again, nor any other if it was itself sent round. */
  private _spare(tellers: Set<Teller | undefined>, before: unknown): void {
    const { _spared: last, _entry: entry } = this
    this._spared = undefined
    if (tellers.has(undefined)) return
    for (const node of entry._node._runtime._nodes.values()) {
      if (!isQueryNode(node) || !node._dependencies._upstream.some((one) => one === entry._handle)) continue
      const spares = (by?: Teller): unknown =>
        by && (by._isEcho || by._isDownstream || waitsOn(by._node, node))
      if (![...tellers].every(spares)) continue
      this._spared ??= new Map()
      this._spared.set(node, last?.has(node) ? last.get(node) : before)
    }
  }

  private _rebase(value: unknown, revisedAt: number | undefined): void {
    const { _base: base } = this._entry
    this._base = base && {
      ...base,
      _value: value,
      _revisedAt: revisedAt,
      _notes: () => notesOn(this._tree._copies),
    }
    if (this._base) this._entry._revise(this._base)
  }

  private _layPatches(): void {
    const { _entry: entry } = this
    const { _base: base } = entry
    if (!this._patched?.size && !entry._log.length && !this._added?.size) {
      this._overlay = undefined
      return
    }
    let patches: Patch[] = []
    for (const record of this._patched ?? []) {
      const layers = record._writes?._getLayers() ?? []
      if (layers.length) patches = patches.concat(layers)
      else this._patched?.delete(record)
    }
    if (base && patches.length) {
      patches = patches.concat(entry._log.filter((patch) => mayApply(base, patch))).sort(inOrder)
      if (!this._overlay?._leadsTo(patches)) this._overlay = new Overlay(this, base._value, this._tree)
    } else this._overlay = entry._log.length ? new Overlay(this, entry._layered) : undefined
    this._overlay?._layAll(patches)
    // A pending patch may add a row whose record has patches too.
    const count = this._patched?.size
    const added = new Set([...(this._added ?? [])].filter((record) => this._patched?.has(record)))
    const shown = this._overlay?._getTree()._copies
    for (const { _record: record } of shown === this._tree._copies ? [] : (shown ?? [])) {
      const isRemoved = record._removal || record._writes?._getLayers().some((layer) => !layer._after)
      if (isRemoved || !this._settledCopy(record)) added.add(record)
      if (record._writes?._log.length) this._notePatched(record)
    }
    this._noteAdded(added)
    if (this._patched?.size !== count) {
      this._overlay = undefined
      this._layPatches()
    }
  }

  private _noteAdded(added: Set<HeldRecord>): void {
    for (const record of added) if (!this._added?.delete(record)) record._noteAdded(this, true)
    for (const record of this._added ?? []) {
      record._noteAdded(this, false)
      this._index._sweepSoon(record)
    }
    this._added = added
  }
}
