import type { Target } from '../effect/patch.js'
import { hasEnded, isSent, mayApply, type Patch, type Write } from '../ledger/patch.js'
import {
  type Change,
  changesIn,
  contains,
  copyOfChange,
  names as isNamedIn,
  MOST_CHANGES,
  NEVER,
  SLACK,
} from '../ledger/reading.js'
import { fold } from './edit.js'
import { awaitIn, hasEarlier, inOrder, type Layer, layerOf, mustWait, type RecordPatch } from './layer.js'
import type { HeldRecord } from './record.js'
import type { Fields } from './shapes.js'
import { RECORD_IN_DOUBT } from './topics.js'
import { between, isOnTop, versionLead, type Word, writeOf } from './word.js'

/** The changes to one record. It is made at the first, so a record that is only read has none of this. */
export class RecordWrites implements Target {
  _log: RecordPatch[] = []
  /** When it was last changed. It is remembered until the requests that were sent before then have ended. */
  _editedAt: number = NEVER
  /** A row that was asked for before this may lack a write. */
  _floor: number = NEVER
  /** The changes that came before any row did, each of which runs over the first. */
  readonly _missed: (() => unknown)[] = []
  private readonly _record: HeldRecord
  /** The start of the log, as far as it has been worked out. */
  private _layers: Layer[] = []
  /** By field, the best word that may or may not have a pending write. */
  private _waiting = new Map<string, Word>()
  /** What the latest writes have replaced. */
  private readonly _overwritten: [name: string, fields: Fields, by: Change][] = []
  /** The latest writes that have succeeded. */
  private _done: Change[] = []

  constructor(record: HeldRecord) {
    this._record = record
  }

  _lay(patch: RecordPatch): void {
    const last = this._log.at(-1)
    this._log.push(patch)
    // A call from another tab may have been sent already, and a result that shows may then have it.
    const mayBeInResult = isSent(patch._write) && this._log.some((other) => other._result)
    if (last && (inOrder(last, patch) > 0 || mayBeInResult)) this._reconsider()
    for (const copy of this._record._copiesApart()) awaitIn(copy._holder, [patch])
  }

  _lift(patch: Patch): void {
    this._log = this._log.filter((other) => other !== patch)
    this._layers = []
  }

  _confirm({ _write: write }: Patch): void {
    this._noteEdit(write._to)
    this._floor = Math.max(this._floor, write._to)
    this._done = [...this._done.slice(1 - MOST_CHANGES), copyOfChange(write)]
    // Its end may show that a word has it, and it is then laid no longer.
    if (this._record._names().some((name) => this._isIn(name, write))) this._layers = []
    for (const { _word: word, _holder: holder } of this._record._copies()) {
      if (word && contains(word._reading, write) === 'unknown' && !holder._neverWaits())
        holder._owe(write._to)
    }
  }

  _reconsider(): void {
    this._log.sort(inOrder)
    this._layers = []
    this._show()
  }

  /** Only the server knows what the record has been since `stamp`. */
  _raise(stamp: number): void {
    const { _record: record } = this
    this._noteEdit(stamp)
    this._floor = Math.max(this._floor, stamp)
    for (const holder of record._holders()) holder._owe(stamp)
    record._node._runtime._events._emit(RECORD_IN_DOUBT, record, stamp)
  }

  _review(): void {
    const { _record: record, _waiting: waiting } = this
    const { _index: index } = record._node
    this._foldSucceeded()
    index._noteHeldUp(this, !!this._nextToFold())
    this._waiting = new Map()
    for (const word of new Set(waiting.values())) {
      const names = [...waiting.keys()].filter((name) => waiting.get(name) === word)
      record._hearFields({ ...word, _serial: index._nextSerial() }, names)
    }
    this._show()
    index._sweepSoon(record)
  }

  _publish(): void {
    this._review()
  }

  _noteEdit(stamp: number): void {
    this._editedAt = Math.max(this._editedAt, stamp)
  }

  /** The pending patches are laid again if a word has changed what is beneath them, or may have one of them. */
  _noteWord(word: Word, hasChanged: boolean): void {
    if (!hasChanged && this._log.every((patch) => mayApply(word._reading, patch))) return
    this._layers = []
    if (this._log.length) this._show()
  }

  _getLayers(): readonly Layer[] {
    const { _layers: layers, _record: record } = this
    for (const patch of this._log.slice(layers.length)) {
      const laid = mustWait(patch, this._log) ? { ...patch, _update: (fields: unknown) => fields } : patch
      layers.push(layerOf(laid, record, layers.length ? layers.at(-1)?._after : record._known()))
    }
    return layers
  }

  /** Gives the fields in which the word must wait, since it could not show a pending write that the present one can. */
  _holdBack(word: Word, names: readonly string[]): string[] {
    const { _record: record } = this
    const { _reading: reading } = word
    if (!this._log.length || (word._isEdit && !word._isPart && writeOf(word))) return []
    const isInDoubt = (patch: Patch): boolean =>
      !patch._isRepeatable && contains(reading, patch._write) === 'unknown'
    const doubted = this._log.some(isInDoubt) ? this._getLayers().filter(isInDoubt) : []
    // A reply waits whole, since the server may have changed more than the updater does.
    const isReply = !reading._has && reading._from < reading._to
    // Each result would have the whole queue laid again, so those of a long queue wait until it is short.
    const isEarly = word._isResult && this._log.length > MOST_CHANGES
    return names.filter((name) => {
      const present = record._wordOn(name)
      const isHiddenBy = ({ _before: before, _after: after, _write: write }: Layer): boolean => {
        if (!before || !after || (present && contains(present._reading, write) === 'unknown')) return false
        // Another tab may have folded the write, whose layer then changes nothing.
        if (present && (isReply || isNamedIn(present._reading._has, write))) return true
        return !record._node._index._shapes._agreeOn(name, before, after)
      }
      if (!(isEarly && present) && !doubted.some(isHiddenBy)) return false
      if (record._contest(name, word, this._waiting.get(name))) this._waiting.set(name, word)
      return true
    })
  }

  /** Whether a write has succeeded that belongs on top of this word, and that the word's tab had not heard of. */
  _hasOutrun(word: Word, rival: Word): boolean {
    const { _pending: pending, _has: has } = word._reading
    const own = word._isResult && !versionLead(word, rival) && writeOf(word)
    if (own) {
      const writes = [...this._done, ...changesIn(rival._reading)].filter(({ _from, _to }) => _from < _to)
      return writes.some((write) => isOnTop(write, own) && contains(rival._reading, write) === 'yes')
    }
    if (!pending || word._isEdit) return false
    const isFolded = ({ _id: id }: Change): boolean => !this._log.some((patch) => patch._write._id === id)
    const isLacking = (write: Change): boolean => pending.includes(write._id) && !isNamedIn(has, write)
    return this._done.some((write) => isLacking(write) && isFolded(write))
  }

  /** `word` is about to change these fields. */
  _noteOverwritten(word: Word, names: readonly string[]): void {
    const write = writeOf(word)
    if (!write) return
    for (const name of names) {
      const fields = this._record._wordOn(name)?._fields
      if (fields) this._overwritten.push([name, fields, write])
    }
    this._overwritten.splice(0, this._overwritten.length - MOST_CHANGES)
  }

  /** The fields in which a row would undo a write of the last `SLACK` ms. */
  _putBack({ _fields: row, _reading: reading }: Word): string[] {
    const { _record: record } = this
    const { _shapes: shapes } = record._node._index
    return this._overwritten
      .filter(([name, was, by]) => reading._to - by._to < SLACK && shapes._agreeOn(name, was, row))
      .map(([name]) => name)
      .filter((name) => !shapes._agreeOn(name, record._wordOn(name)?._fields, row))
  }

  /** A call's result takes the place of what that call has changed. The rest of it is an ordinary reading. */
  _takeResult(row: Fields, write: Write): void {
    const { _record: record } = this
    const { _index: index } = record._node
    const { _id: id, _from: from, _to: to } = write
    const own = this._getLayers().find((layer) => layer._write === write)
    if (own?._before && !own._after) return
    // Its updater says which fields are the call's, though it may not have shown in them.
    const changed =
      own?._before && index._shapes._changes(own._before, { ...(own._update(own._before) as Fields) })
    const onTop = Object.keys(row).filter((name) => !changed || changed.includes(name))
    const rest = Object.keys(row).filter((name) => !onTop.includes(name))
    const wordAs = (rank: number, order: number): Word => {
      const window = between(from, to, rank, [{ _id: id, _order: order, _from: from, _to: to }])
      const reading = record._node._withVersion(window, row)
      return { _fields: row, _reading: reading, _serial: index._nextSerial(), _isResult: true }
    }
    const patch: RecordPatch = {
      _write: write,
      _turn: Number.MAX_SAFE_INTEGER,
      _isRepeatable: true,
      _update: (fields) => ({ ...(fields as Fields), ...row }),
      _result: [wordAs(to, write._order), onTop],
    }
    this._noteEdit(to)
    this._foldSucceeded()
    record._hear(wordAs(from, NEVER), rest)
    if (this._isHeldUp(patch)) this._lay(patch)
    else this._fold(patch)
    this._review()
  }

  _mayFoldNow(): boolean {
    const patch = this._nextToFold()
    return !!patch && !this._isHeldUp(patch)
  }

  private _isIn(name: string, write: Write): boolean {
    const word = this._record._wordOn(name)
    return !!word && contains(word._reading, write) === 'yes'
  }

  private _nextToFold(): RecordPatch | undefined {
    return this._log.find((patch) => hasEnded(patch._write))
  }

  /** A write that has succeeded waits for the earlier ones that are in flight, here or on a value with a copy. */
  private _isHeldUp(patch: Patch): boolean {
    const { _record: record } = this
    const isOnlyPending = !record._latest && record._addedTo?.size
    if (isOnlyPending || patch._mayFold?.() === false || hasEarlier(this._log, patch)) return true
    return [...record._holders()].some((holder) => hasEarlier(holder._entry._log, patch))
  }

  private _foldSucceeded(): void {
    for (let patch = this._nextToFold(); patch && !this._isHeldUp(patch); patch = this._nextToFold()) {
      const holders = this._record._holders()
      for (const holder of holders) holder._refresh()
      // The first patch shows already, so a long queue that drains lays none of the others again.
      const isFirst = patch === this._log[0] && !patch._result
      const rest = isFirst ? this._layers.slice(1) : []
      this._lift(patch)
      this._fold(patch)
      this._layers = rest
      this._show()
      // One holder's refresh may let in a reply that has waited, which is more news to the next.
      const { _index: index } = this._record._node
      const { _serial: serial } = index
      for (const holder of holders)
        holder._refresh(isFirst && index._serial === serial ? patch._write : undefined)
    }
  }

  private _fold(patch: RecordPatch): void {
    const { _record: record } = this
    const [word, names] = patch._result ?? []
    // Another tab may have a copy of a record that is unknown here, and cannot be told what has become of it.
    if (!word && !record._latest) this._raise(patch._write._to)
    if (word) record._hear({ ...word, _serial: record._node._index._nextSerial() }, names)
    else fold(record, patch)
  }

  private _show(): void {
    for (const holder of this._record._holders()) holder._notePatched(this._record)
    this._record._ref?._noteChange()
  }
}
