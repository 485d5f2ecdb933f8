import { decode, encode } from '../platform/codec.js'
import { withLocalStorage } from '../platform/host.js'
import { isNoteKey } from './format.js'
import type { Shelf } from './shelf.js'

type Notes = Map<unknown, unknown>

/**
 * A call that has no note counts as unsent, and a full database can be emptied only by sending. So the notes that it
 * refuses are kept in `localStorage`, which has a quota of its own.
 */
export function withSpareNotes(shelf: Shelf, outbox: string): Shelf {
  const name = `dogged-query:outbox:${outbox}:notes`
  const read = (): Notes =>
    withLocalStorage((storage) => new Map(decode(storage.getItem(name) ?? '[]') as Notes)) ?? new Map()
  const write = (notes: Notes): true | undefined =>
    withLocalStorage((storage) => {
      if (notes.size) storage.setItem(name, encode([...notes]))
      else storage.removeItem(name)
      return true as const
    })

  function forget(keys: string[]): void {
    if (!keys.some(isNoteKey)) return
    const notes = read()
    if (keys.filter((key) => notes.delete(key)).length) write(notes)
  }

  return {
    ...shelf,
    _entries: async () => new Map([...(await shelf._entries()), ...read()]),
    _set: (key, item) =>
      shelf._set(key, item).then(
        () => forget([key]),
        (error) => {
          if (!isNoteKey(key) || !write(read().set(key, item))) throw error
        },
      ),
    _delete: (keys) => shelf._delete(keys).then(() => forget(keys)),
    _logOut(session) {
      write(new Map())
      return shelf._logOut(session)
    },
  }
}
