import { mayApply, type Patch } from '../ledger/patch.js'
import { contains, type Reading, rankOf } from '../ledger/reading.js'
import { FAMILY_SEPARATOR } from '../query/key.js'
import type { Holder } from './holder.js'
import { awaitIn, type Layer } from './layer.js'
import type { HeldRecord } from './record.js'
import { type Fields, isContainer, withField } from './shapes.js'
import { Place } from './tree.js'
import { prevails, type Word, writeOf } from './word.js'

const lengthOf = (field: unknown): number =>
  typeof field === 'string' || Array.isArray(field) ? field.length : 0

/** One object in a value that stands for a record. It keeps its own shape, and takes each field whole or not at all. */
export class Copy extends Place {
  override readonly _record: HeldRecord
  readonly _holder: Holder
  /** What its query has said of the record. A copy in a result, or under a pending change, has said nothing. */
  _word: Word | undefined = undefined
  /** That of the last updater that ran on this very copy. */
  declare _editSerial?: number
  /** It has seen every word up to this one. */
  private _serial = 0
  /** By field, the word that it has turned down, what it had then, and the first reading that gave it that. */
  declare private _refused?: Map<string, [Word, unknown, Reading | undefined]>
  /** By field, the reading of the word that it has taken while its record had pending writes. */
  declare private _taken?: Map<string, Reading>
  /** What the last copy in its place had, if its record has pending writes. */
  declare private _previous?: Fields
  /** What an updater has just made of it, and which fields that changes. */
  declare private _edit?: [output: Fields, changed: string[]] | undefined

  constructor(value: Fields, record: HeldRecord, holder: Holder) {
    super(value)
    this._record = record
    this._holder = holder
  }

  /** Takes the place of `last`. */
  _succeed(last: Copy | undefined, word: Word | undefined): void {
    this._word = word
    if (last?._refused) this._refused = new Map(last._refused)
    if (last?._taken || this._taken) this._taken = new Map(last?._word === word ? last?._taken : [])
    if (last && this._record._writes?._log.length) this._previous = last._value
    if (last?._value === this._value && last._word === word) this._serial = last._serial
  }

  _noteSeen(serial: number): void {
    this._serial = serial
  }

  _isCaughtUp(): boolean {
    return this._serial === this._holder._index._serial
  }

  /** What a removal takes out of a list: this copy, or a wrapper that has no id and no other copy. */
  _row(): Place | undefined {
    const { _id: id } = this._record
    let row: Place = this
    while (typeof row._key !== 'number') {
      const { _parent: wrapper } = row
      if (!wrapper || wrapper._record || wrapper._branches !== 1 || (wrapper._value.id ?? id) !== id) return
      row = wrapper
    }
    const isPage = row !== this && !row._parent?._parent && 'nextCursor' in this._holder._entry._node._options
    return isPage ? undefined : row
  }

  _keepsOwn(name: string): boolean {
    return !!this._refused?.has(name) && this._refused.get(name)?.[1] === this._value[name]
  }

  /** Whether it has a field of its own that may have this patch already. */
  _mayHave(name: string, patch: Patch): boolean {
    const reading = this._keepsOwn(name) && this._refused?.get(name)?.[2]
    return !!reading && !mayApply(reading, patch) && this._isInDoubtOf(name, patch)
  }

  /** Keeps its own field in spite of the record's present word. Says whether it had done so for the same two values. */
  _refuse(name: string, word: Word): boolean {
    const { _shapes: shapes } = this._holder._index
    const [last, own, first] = this._refused?.get(name) ?? []
    const reading = own === this._value[name] ? first : undefined
    this._refused ??= new Map()
    this._refused.set(name, [word, this._value[name], reading ?? this._readingOf(name)])
    this._record._noteUneven()
    awaitIn(this._holder, this._record._writes?._log ?? [])
    return shapes._agreeOn(name, last?._fields, word._fields) && shapes._agree(own, this._value[name])
  }

  /** Whether a pending patch of its query changes this field, and the word may have that change already. */
  private _mustWait(name: string, word: Word): boolean {
    const { _entry: entry } = this._holder
    const mayHave = ({ _write: write }: Patch): boolean =>
      contains(word._reading, write) !== 'no' || writeOf(word)?._order === write._order
    return entry._log.some(mayHave) && this._holder._isPatched(this._record, name)
  }

  /** The app has changed a field within the shape that its query sends, so the next reply is compared with that. */
  _noteForm(name: string, source: Fields, reading: Reading): void {
    const { _word: word } = this
    this._taken?.set(name, reading)
    if (!word || !Object.hasOwn(word._fields, name) || !Object.hasOwn(source, name)) return
    const borrowed = new Map(word._borrowed).set(name, reading)
    this._word = { ...word, _fields: withField(word._fields, source, name), _borrowed: borrowed }
  }

  _noteEdit(serial: number, output: Fields, changed: string[]): void {
    this._editSerial = serial
    this._edit = [output, changed]
  }

  /** Its fields with the words that it has yet to see, and the words that have changed them. */
  _catchUp(): [Fields, Word[]] {
    const { _record: record, _holder: holder } = this
    const { _shapes: shapes } = holder._index
    const [output, changed] = this._edit ?? []
    const taken: Word[] = []
    let fields = this._value
    let hasSeenAll = true
    if (output) this._edit = undefined
    for (const name of record._names()) {
      const word = record._wordOn(name)
      if (!word || word._serial <= this._serial) continue
      const own = word._serial === this._editSerial ? output : undefined
      if (own ? !changed?.includes(name) : shapes._agreeOn(name, word._fields, fields)) continue
      if (this._mustWait(name, word)) hasSeenAll = false
      else if (own || this._takes(name, word)) {
        this._noteTaken(name, word, own)
        fields = withField(fields, own ?? word._fields, name)
        taken.push(word)
      }
    }
    if (hasSeenAll) {
      this._serial = holder._index._serial
      record._add(this, true)
    }
    return [fields, taken]
  }

  /** It is about to take a field from `word`, or from `edited`, which that word's updater has made of this very copy. */
  private _noteTaken(name: string, word: Word, edited: Fields | undefined): void {
    const { _record: record, _value: fields } = this
    const { _shapes: shapes } = this._holder._index
    // A field of its own is still that when it has been edited, and is still of the reading that gave it.
    const kept = edited && this._keepsOwn(name) ? this._refused?.get(name)?.[2] : undefined
    if (kept) this._refused?.set(name, [word, edited?.[name], kept])
    else if (!edited) this._refused?.delete(name)
    if (record._writes?._log.length) this._taken ??= new Map()
    this._taken?.set(name, kept ?? word._reading)
    const isOfThisForm = edited || (word._isEdit && shapes._agreeOn(name, word._before, fields))
    if (isOfThisForm && shapes._agreeOn(name, this._word?._fields, fields))
      this._noteForm(name, edited ?? word._fields, kept ?? word._reading)
    // The record shows only the fields that some copy has.
    if (!Object.hasOwn(fields, name)) record._writes?._noteWord(word, true)
    if (word._isEdit) record._ref?._noteChange()
  }

  private _isInDoubtOf(name: string, patch: Patch): boolean {
    const reading = this._readingOf(name)
    return !!reading && !mayApply(reading, patch)
  }

  private _readingOf(name: string): Reading | undefined {
    return this._taken?.get(name) ?? this._word?._borrowed?.get(name) ?? this._word?._reading
  }

  private _takes(name: string, word: Word): boolean {
    const { _holder: holder, _value: fields, _word: own } = this
    if (this._refused?.get(name)?.[0] === word && this._keepsOwn(name)) return false
    const borrowed = own?._borrowed?.get(name)
    const isNewer = !own || prevails(word, borrowed ? { ...own, _reading: borrowed } : own)
    const doubt = (): false => {
      if (isNewer && !word._teller?._isEcho)
        holder._owe(Math.max(word._reading._to, rankOf(word._reading)), true)
      return false
    }
    const isTold = Object.hasOwn(word._fields, name)
    if (!isTold || !Object.hasOwn(fields, name)) {
      if (word._isEdit) return isNewer
      // A field that has come or gone between two replies of one query may be a flag, which this copy would show too.
      return !!word._before && Object.hasOwn(word._before, name) !== isTold && doubt()
    }
    if (word._serial === own?._serial && !borrowed) {
      // Two copies in one reply are each as the server shaped it.
      const values = [word._fields[name], fields[name]] as const
      return !values.some(isContainer) && !holder._index._shapes._mayBeCut(...values)
    }
    // While its own word waits for a write it goes on with what it had, and then it takes what its query has said.
    const isAsIn = (row?: Fields): boolean => holder._index._shapes._agreeOn(name, row, word._fields)
    if (isAsIn(own?._fields) || (!isNewer && isAsIn(this._previous))) return true
    if (!this._mayBeAnothers(word) && !this._mayBeFuller(name, word)) return true
    const isKnown = this._refuse(name, word)
    return !isKnown && doubt()
  }

  /** Without an owner, another key of the same dependencies may be another user's. */
  private _mayBeAnothers({ _teller: teller }: Word): boolean {
    const { _node: node, _key: key } = this._holder._entry
    if (!teller || node._runtime._session._options.owner) return false
    const [theirs, own] = [teller._key, key].map((one) => one.split(FAMILY_SEPARATOR)[0])
    return theirs !== own && (teller._node === node || theirs === node._key)
  }

  private _mayBeFuller(name: string, word: Word): boolean {
    const { _index: index } = this._holder
    const { _shapes: shapes } = index
    const own = this._value[name]
    const next = word._fields[name]
    // Records that hold one another would grow without end if the innermost took the relations of the outer ones.
    if (this._isInner && index._mayHoldRecords(next) && !index._mayHoldRecords(own)) return true
    if (shapes._agreeOn(name, word._before, this._value)) return false
    if (shapes._agreeOn(name, this._word?._before, word._fields)) return false
    if (word._isInner && next == null) return isContainer(own)
    // A pending change shows only over the record's field, and may be just what makes this one longer.
    const isChangedBy = (layer: Layer): boolean =>
      !!layer._after && !shapes._agreeOn(name, layer._before, layer._after) && this._isInDoubtOf(name, layer)
    if (this._record._writes?._getLayers().some(isChangedBy)) return shapes._lacks(next, own, false)
    // A query that sent an excerpt or a preview last time may have sent another.
    const isShorter = lengthOf(next) < lengthOf(own)
    return shapes._mayBeCut(next, own) || (isShorter && shapes._mayBeCut(word._before?.[name], own))
  }
}
