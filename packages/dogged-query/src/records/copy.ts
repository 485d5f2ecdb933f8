import type { Patch } from '../ledger/patch.js'
import { contains } from '../ledger/reading.js'
import type { Holder } from './holder.js'
import type { HeldRecord } from './record.js'
import { type Fields, isContainer, withField } from './shapes.js'
import { Place } from './tree.js'
import { prevails, type Word, writeOf } from './word.js'

/** One object in a value that stands for a record. It keeps its own shape, and takes each field whole or not at all. */
export class Copy extends Place {
  override readonly _record: HeldRecord
  readonly _holder: Holder
  /** What its query has said of the record. A copy in a result, or under a pending change, has said nothing. */
  _word: Word | undefined = undefined
  /** It has seen every word up to this one. */
  private _serial = 0
  /** By field, the word that it has turned down, and what it had then. */
  private _refused: Map<string, [Word, unknown]> | undefined = undefined
  /** What an updater has just made of it, and which fields that changes. */
  private _edit: [serial: number, output: Fields, changed: string[]] | undefined = undefined

  constructor(value: Fields, record: HeldRecord, holder: Holder) {
    super(value)
    this._record = record
    this._holder = holder
  }

  /** Takes the place of `last`. With `isSame` it is the same object, or one that has been changed here. */
  _succeed(last: Copy | undefined, word: Word | undefined, isSame?: boolean): void {
    this._word = word
    this._refused = last?._refused && new Map(last._refused)
    if (isSame && last) this._serial = last._serial
  }

  _isCaughtUp(): boolean {
    return this._serial === this._holder._index._serial
  }

  _noteSeen(serial: number): void {
    this._serial = serial
    this._record._add(this, true)
  }

  _keepsOwn(name: string): boolean {
    return !!this._refused?.has(name) && this._refused.get(name)?.[1] === this._value[name]
  }

  /** Whether it has a field of its own that may have this patch already. */
  _mayHave(name: string, patch: Patch): boolean {
    if (!this._word || !this._keepsOwn(name) || patch._isRepeatable) return false
    return contains(this._word._reading, patch._write) !== 'no'
  }

  /** Keeps its own field in spite of the record's present word. Says whether it had done so for the same two values. */
  _refuse(name: string, word: Word): boolean {
    const { _shapes: shapes } = this._holder._index
    const [last, own] = this._refused?.get(name) ?? []
    this._refused ??= new Map()
    this._refused.set(name, [word, this._value[name]])
    this._record._noteUneven()
    return shapes._agreeOn(name, last?._fields, word._fields) && shapes._agree(own, this._value[name])
  }

  /** Whether a pending patch of its query changes this field, and the word may have that change already. */
  _mustWait(name: string, word: Word): boolean {
    const { _entry: entry, _index: index } = this._holder
    const mayHave = ({ _write: write }: Patch): boolean =>
      contains(word._reading, write) !== 'no' || writeOf(word)?._order === write._order
    const shown = entry._log.some(mayHave) && this._holder._shownRow(this._record)
    return !!shown && !index._shapes._agreeOn(name, shown, this._value)
  }

  _noteEdit(serial: number, output: Fields, changed: string[]): void {
    this._edit = [serial, output, changed]
  }

  /** Its fields with the words that it has yet to see. `onTaken` hears of each word that changes it. */
  _catchUp(onTaken: (word: Word, isOwn: boolean) => void): Fields {
    const { _record: record, _holder: holder } = this
    const { _shapes: shapes } = holder._index
    const [editSerial, output, changed] = this._edit ?? []
    let fields = this._value
    let hasSeenAll = true
    this._edit = undefined
    for (const name of record._names()) {
      const word = record._wordOn(name)
      if (!word || word._serial <= this._serial) continue
      const own = word._serial === editSerial ? output : undefined
      if (own ? !changed?.includes(name) : shapes._agreeOn(name, word._fields, fields)) continue
      if (this._mustWait(name, word)) hasSeenAll = false
      else if (own || this._takes(name, word)) {
        fields = withField(fields, own ?? word._fields, name)
        if (!own) this._refused?.delete(name)
        onTaken(word, !!own)
      }
    }
    if (hasSeenAll) this._noteSeen(holder._index._serial)
    return fields
  }

  private _takes(name: string, word: Word): boolean {
    const { _holder: holder, _value: fields, _word: own } = this
    if (this._refused?.get(name)?.[0] === word) return false
    const isNewer = !own || prevails(word, own)
    const doubt = (): false => {
      if (isNewer && !word._teller?._isEcho) holder._owe(word._reading._to, true)
      return false
    }
    const isTold = Object.hasOwn(word._fields, name)
    if (!isTold || !Object.hasOwn(fields, name)) {
      if (word._isEdit) return isNewer
      // A field that has come or gone between two replies of one query may be a flag, which this copy would show too.
      return !!word._before && Object.hasOwn(word._before, name) !== isTold && doubt()
    }
    if (word._serial === own?._serial) {
      // Two copies in one reply are each as the server shaped it.
      const values = [word._fields[name], fields[name]] as const
      return !values.some(isContainer) && !holder._index._shapes._mayBeCut(...values)
    }
    if (!holder._mayBeAnothers(word._teller) && !this._mayBeFuller(name, word)) return true
    const isKnown = this._refuse(name, word)
    return !isKnown && doubt()
  }

  private _mayBeFuller(name: string, word: Word): boolean {
    const { _index: index } = this._holder
    const { _shapes: shapes } = index
    const own = this._value[name]
    const next = word._fields[name]
    // Records that hold one another would grow without end if the innermost took the relations of the outer ones.
    if (this._isInner && index._mayHoldRecords(next) && !index._mayHoldRecords(own)) return true
    const agreed = [word._before, ...(this._record._writes?._states() ?? [])]
    if (agreed.some((before) => shapes._agreeOn(name, before, this._value))) return false
    if (shapes._agreeOn(name, this._word?._before, word._fields)) return false
    if (word._isInner && next == null) return isContainer(own)
    return shapes._mayBeCut(next, own) || shapes._mayBeCut(word._before?.[name], own)
  }
}
