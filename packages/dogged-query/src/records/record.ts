import { type Reading, rankOf } from '../ledger/reading.js'
import { SmallSet } from '../platform/small-set.js'
import type { Copy } from './copy.js'
import type { Holder } from './holder.js'
import type { RecordsNode } from './records-node.js'
import { RefState } from './ref.js'
import { type Fields, namesIn } from './shapes.js'
import { RECORD } from './topics.js'
import { leavesDoubt, prevails, type Word, wouldLose } from './word.js'
import { RecordWrites } from './writes.js'

/** One thing on the server: its copies, and the word that prevails on each of its fields. */
export class HeldRecord {
  readonly _node: RecordsNode
  readonly _id: unknown
  /** The word on each field that `_words` does not name. Most records never have another. */
  _latest: Word | undefined = undefined
  _words: Map<string, Word> | undefined = undefined
  /** The word that has removed it, until a later one brings it back. */
  _removal: Word | undefined = undefined
  _writes: RecordWrites | undefined = undefined
  /** It may have been changed, and forgotten, up to this stamp. */
  _horizon: number
  _ref: RefState | undefined = undefined
  /** The values that have it only by a pending change. */
  _addedTo: Set<Holder> | undefined = undefined
  /** The copies that have seen every word. Only these are told of the next, so an unread copy is told once. */
  private readonly _caughtUp = new SmallSet<Copy>()
  private _behind: Set<Copy> | undefined = undefined
  /** A copy has kept a field of its own, so even a word that changes nothing may be news to it. */
  private _isUneven = false

  constructor(node: RecordsNode, id: unknown) {
    this._node = node
    this._id = id
    this._horizon = node._index._horizon
  }

  _getWrites(): RecordWrites {
    this._writes ??= new RecordWrites(this)
    return this._writes
  }

  _getRef(): RefState {
    this._ref ??= new RefState(this)
    return this._ref
  }

  *_copies(): Generator<Copy> {
    yield* this._caughtUp.items()
    yield* this._behind ?? []
  }

  /** The copies that have kept a field of their own. */
  _copiesApart(): Copy[] {
    const names = this._isUneven ? this._names() : []
    return names.length
      ? [...this._copies()].filter((copy) => names.some((name) => copy._keepsOwn(name)))
      : []
  }

  _holders(): Set<Holder> {
    const holders = new Set(this._addedTo)
    for (const copy of this._copies()) holders.add(copy._holder)
    return holders
  }

  _isHeld(): boolean {
    return !!(this._caughtUp.size || this._behind?.size || this._addedTo?.size)
  }

  _add(copy: Copy, isCaughtUp: boolean): void {
    if (isCaughtUp) {
      this._behind?.delete(copy)
      this._caughtUp.add(copy)
    } else {
      this._behind ??= new Set()
      this._behind.add(copy)
      copy._holder._noteBehind(copy)
    }
  }

  _drop(copy: Copy): void {
    this._caughtUp.delete(copy) || this._behind?.delete(copy)
    this._ref?._noteChange()
  }

  _noteAdded(holder: Holder, isThere: boolean): void {
    this._addedTo ??= new Set()
    if (isThere) this._addedTo.add(holder)
    else this._addedTo.delete(holder)
    this._node._index._sweepSoon(this)
    this._ref?._noteChange()
  }

  _noteUneven(): void {
    this._isUneven = true
  }

  _names(): string[] {
    return [...new Set([...Object.keys(this._latest?._fields ?? {}), ...(this._words?.keys() ?? [])])]
  }

  /** A word may also say that the field is gone. */
  _wordOn(name: string): Word | undefined {
    const { _latest: latest } = this
    return this._words?.get(name) ?? (latest && Object.hasOwn(latest._fields, name) ? latest : undefined)
  }

  /** Whether a row of it has come. Notes alone give too little for an updater to run on. */
  private _hasRow(): boolean {
    if (!this._latest?._isPart) return !!this._latest
    return this._isHeld() || [...(this._words?.values() ?? [])].some((word) => !word._isPart)
  }

  /** The newest value of each field that some copy has, without pending changes. */
  _known(): Fields | undefined {
    if (!this._hasRow() || this._removal) return
    const isShown = (name: string): boolean => {
      for (const copy of this._copies()) if (Object.hasOwn(copy._value, name)) return true
      return !this._caughtUp.size && !this._behind?.size
    }
    const known = this._names().flatMap((name) => {
      const fields = this._wordOn(name)?._fields
      return fields && Object.hasOwn(fields, name) && isShown(name) ? [[name, fields[name]]] : []
    })
    return Object.fromEntries(known)
  }

  /** Takes in a row, or the fields of it that are named. Says whether its copy is sure to be right as it is. */
  _hear(word: Word, names?: readonly string[]): boolean {
    const { _latest: latest, _writes: writes } = this
    const hadRow = this._hasRow()
    const isPlain = !names && !this._words && !this._removal && !writes && !this._isUneven
    if (isPlain && (!latest || this._node._index._shapes._agreeInAll(latest._fields, word._fields))) {
      if (!latest || prevails(word, latest)) this._latest = word
      if (!latest) this._ref?._noteChange()
      if (!latest && !word._teller)
        this._node._runtime._events._emit(RECORD, this, word, Object.keys(word._fields))
      return true
    }
    if (this._removal && !prevails(word, this._removal)) return false
    if (this._removal) {
      this._latest = this._words = undefined
      this._removal = undefined
      this._spread(word)
    }
    const isFirstRow = !word._isPart && !hadRow
    this._hearFields(word, names ?? namesIn(word._fields, word._before))
    if (isFirstRow) for (const run of writes?._missed.splice(0) ?? []) run()
    return false
  }

  /** Gives the fields that the word has won. */
  _hearFields(word: Word, names: readonly string[]): string[] {
    const { _index: index } = this._node
    const waiting = this._writes?._holdBack(word, names)
    const won = names.filter(
      (name) => !waiting?.includes(name) && this._contest(name, word, this._wordOn(name)),
    )
    const changed = won.filter(
      (name) => !index._shapes._agreeOn(name, this._wordOn(name)?._fields, word._fields),
    )
    this._writes?._noteOverwritten(word, changed)
    const isKnown = !!this._latest
    // A word on every field needs no list of them.
    const isWhole =
      won.length === Object.keys(word._fields).length && won.every((name) => name in word._fields)
    if (isWhole && this._names().every((name) => won.includes(name))) {
      this._latest = word
      this._words = undefined
    } else if (won.length) {
      this._latest ??= { ...word, _fields: {} }
      this._words ??= new Map()
      for (const name of won) this._words.set(name, word)
    }
    if (changed.length || (won.length && this._isUneven)) this._spread(word)
    // Even a row that changes no field may bring one into view, or replace a word that hid a patch.
    if (won.length || word._teller) this._writes?._noteWord(word, changed.length > 0 || !!word._teller)
    if (changed.length && (isKnown || !word._teller))
      this._node._runtime._events._emit(RECORD, this, word, changed)
    return won
  }

  /** Says whether `word` takes the field from `rival`. Where that is a guess, a fetch is owed. */
  _contest(name: string, word: Word, rival: Word | undefined): boolean {
    if (!rival) return true
    const { _teller: teller } = word
    const { _shapes: shapes } = this._node._index
    const wins =
      prevails(word, rival) && !this._writes?._hasOutrun(word, rival) && !wouldLose(word, rival, name, shapes)
    if (teller?._isEcho || !leavesDoubt(wins ? word : rival, wins ? rival : word, name, this._node))
      return wins
    const at = Math.max(word._reading._to, rival._reading._to, rankOf(word._reading))
    const entry = teller?._node._cache._find(teller._key)
    // A query that nobody needs will not ask, so those that take its word must.
    const askers = !entry || (wins && !entry._handle?._isNeeded) ? this._holders() : new Set<Holder>()
    if (entry) askers.add(entry._lens as Holder)
    for (const holder of askers) holder._owe(at, true)
    return wins
  }

  _remove(reading: Reading): void {
    const word: Word = { _fields: {}, _reading: reading, _serial: this._node._index._nextSerial() }
    this._getWrites()._noteEdit(rankOf(reading))
    this._removal = word
    this._spread(word)
    this._writes?._noteWord(word, true)
    this._node._runtime._events._emit(RECORD, this, word)
  }

  _forget(): void {
    if (this._latest) this._ref?._noteChange()
    this._latest = this._words = this._removal = this._writes = undefined
    this._horizon = this._node._index._horizon
  }

  private _spread(word: Word): void {
    for (const copy of this._caughtUp.items()) {
      copy._noteSeen(word._serial - 1)
      this._caughtUp.delete(copy)
      this._add(copy, false)
    }
    this._ref?._noteChange()
  }
}
