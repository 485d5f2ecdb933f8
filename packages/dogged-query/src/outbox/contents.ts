import {
  type CallRecord,
  isNoteKey,
  type Note,
  noteKey,
  predates,
  type Receipt,
  readNote,
  readRecord,
} from './format.js'

export interface Found {
  readonly _key: string
  readonly _record: CallRecord
  readonly _note: Note
}

/** What one read of the storage has found, in the order of the keys. */
export interface Contents {
  /** By idempotency key. */
  readonly _calls: Map<string, Found>
  readonly _receipts: Map<string, Receipt>
  /** The keys that whoever reads them is to delete. */
  readonly _rubbish: string[]
  /** The keys that are kept and skipped, each with the reason. */
  readonly _unreadable: Map<string, string>
}

/** Sorts out an outbox's items. `logout` is the stamp of the latest one. */
export function contentsOf(items: Map<string, unknown>, logout: number): Contents {
  const contents: Contents = { _calls: new Map(), _receipts: new Map(), _rubbish: [], _unreadable: new Map() }
  const { _calls: calls, _rubbish: rubbish } = contents
  const notes = new Set([...items.keys()].filter(isNoteKey))

  const addCall = (key: string, record: CallRecord, firstNote: Note): void => {
    // Versions 1 and 2 parked a call by storing it anew and then deleting it, so of two the later holds.
    const earlier = calls.get(record.idempotencyKey)
    if (earlier) rubbish.push(earlier._key)
    const note = notes.delete(noteKey(key)) ? readNote(items.get(noteKey(key))) : firstNote
    calls.delete(record.idempotencyKey)
    calls.set(record.idempotencyKey, { _key: key, _record: record, _note: note })
  }

  for (const [key, item] of items) {
    if (isNoteKey(key)) continue
    try {
      const [record, firstNote] = readRecord(key, item)
      if (predates(record, logout)) rubbish.push(key)
      else if (record.ending) contents._receipts.set(key, record as Receipt)
      else addCall(key, record, firstNote)
    } catch (error) {
      notes.delete(noteKey(key))
      contents._unreadable.set(key, (error as Error).message)
    }
  }
  for (const orphan of notes) rubbish.push(orphan)
  return contents
}
