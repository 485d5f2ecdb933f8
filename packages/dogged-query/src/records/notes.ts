// A word that leaves the store is a note: a reading whose value names its record. Storage and other tabs get these.

import type { Reading } from '../ledger/reading.js'
import type { Copy } from './copy.js'
import type { HeldRecord } from './record.js'
import type { RecordIndex } from './record-index.js'
import type { Fields } from './shapes.js'
import { prevails, type Word } from './word.js'

/** These names are stored and posted, and so are never shortened. */
export interface Note {
  kind: string
  id: unknown
  /** The fields that it speaks of. Without them the record is removed. */
  names?: readonly string[] | undefined
  fields: Fields
  before?: Fields | undefined
  version?: Reading['_version']
  isEdit?: boolean | undefined
  isResult?: boolean | undefined
}

export function noteOf(record: HeldRecord, word: Word, names?: readonly string[]): Reading {
  const pick = (fields: Fields): Fields =>
    Object.fromEntries(Object.entries(fields).filter(([name]) => names?.includes(name)))
  const { _before: before, _isEdit: isEdit, _isResult: isResult } = word
  const about = { kind: record._node._name, id: record._id, version: word._reading._version, names }
  const note: Note = {
    ...about,
    fields: pick(word._fields),
    before: before && pick(before),
    isEdit,
    isResult,
  }
  return { ...word._reading, _value: note }
}

/** Where these copies have fields that are not of their own reading, the words that those are of. */
export function notesOn(copies: readonly Copy[]): Reading[] {
  return copies.flatMap(({ _record: record, _word: own, _value: fields }) => {
    if (record._removal) return [noteOf(record, record._removal)]
    if (fields === own?._fields && !own._borrowed && !record._writes) return []
    const { _shapes: shapes } = record._node._index
    return record._names().flatMap((name) => {
      const word = record._wordOn(name)
      if (!word || !Object.hasOwn(fields, name) || !shapes._agreeOn(name, word._fields, fields)) return []
      if (!own || shapes._agreeOn(name, own._fields, fields)) {
        return word._teller && !own?._borrowed?.has(name) ? [] : [noteOf(record, word, [name])]
      }
      // What its own query said may be waiting for a write, and must not be lost or taken for what shows.
      const words = prevails(word, own) || own._borrowed?.has(name) ? [word] : [word, own]
      return words.map((one) => noteOf(record, one, [name]))
    })
  })
}

/** By record, the fields that a value's rows have from notes, each with the reading of its note. */
export type Borrowed = Map<HeldRecord, Map<string, Reading>>

export function hearNote(
  index: RecordIndex,
  { _value: value, ...window }: Reading,
  borrowed?: Borrowed,
): void {
  const { kind, id, version, names, fields, before, isEdit, isResult } = value as Note
  const record = index._kinds.get(kind)?._recordFor(id)
  const reading = { ...window, _value: undefined, _version: version }
  if (!record) return
  record._getWrites()._noteEdit(reading._rank ?? reading._to)
  const word = { _fields: fields, _reading: reading, _serial: index._nextSerial(), _before: before }
  if (names) record._hear({ ...word, _isEdit: isEdit, _isResult: isResult, _isPart: true }, names)
  else record._remove(reading)
  index._sweepSoon(record)
  // The first note on a field is of the value that the row has.
  const ofRecord = new Map([
    ...(names ?? []).map((name) => [name, reading] as const),
    ...(borrowed?.get(record) ?? []),
  ])
  borrowed?.set(record, ofRecord)
}
