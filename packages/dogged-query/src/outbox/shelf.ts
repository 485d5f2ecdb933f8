import { encode } from '../platform/codec.js'
import { Database } from '../platform/database.js'
import { withLocalStorage } from '../platform/host.js'
import type { TextStorage } from '../platform/text-storage.js'
import { callKey, logoutKey, VERSION } from './format.js'

/** The two kinds of storage behind one face. An item that is read is an object, or the text of one. */
export interface Shelf {
  readonly _keepsFiles: boolean
  /** The host has no such storage. */
  readonly _isAbsent: boolean
  /** At least the outbox's own items. */
  _entries(): Promise<Iterable<readonly [unknown, unknown]>>
  _set(key: string, item: object): Promise<unknown>
  _delete(keys: string[]): Promise<unknown>
  /** Notes a logout, and deletes the calls with it if that takes no more time. */
  _logOut(session: number): Promise<unknown>
  /** The stamp of a logout that may not have reached the storage. */
  _unfinishedLogout?(): number | undefined
  _close?(): void
}

export const logoutMark = (session: number): object => ({ version: VERSION, session })

/** Later than any stamp, and short enough for a key to begin with a zero. */
const END_OF_TIME = 10 ** 15 - 1

const withNote: typeof withLocalStorage = (use) => globalThis.indexedDB && withLocalStorage(use)

export function databaseShelf(outbox: string): Shelf {
  // A page may log out and go before its database has opened.
  const noteName = `dogged-query:outbox:${outbox}:logout`
  const database = new Database('dogged-query', 'outbox', 'strict')
  const write = (use: (table: IDBObjectStore) => unknown): Promise<unknown> =>
    database._transact('readwrite', use)
  return {
    _keepsFiles: true,
    _isAbsent: !globalThis.indexedDB,
    async _entries() {
      const range = IDBKeyRange.bound(`${outbox}/`, `${outbox}/\uffff`)
      const [keys, items] = await database._transact(
        'readonly',
        (table) => [table.getAllKeys(range), table.getAll(range)] as const,
      )
      const { result: values } = items
      return keys.result.map((key, index) => [key, values[index]] as const)
    },
    _set: (key, item) => write((table) => table.put(item, key)),
    _delete: (keys) => write((table) => keys.map((key) => table.delete(key))),
    async _logOut(session) {
      withNote((storage) => storage.setItem(noteName, JSON.stringify({ stamp: session })))
      await write((table) => {
        table.delete(IDBKeyRange.bound(callKey(outbox, 0, ''), callKey(outbox, END_OF_TIME, '')))
        table.put(logoutMark(session), logoutKey(outbox))
      })
      withNote((storage) => storage.removeItem(noteName))
    },
    _unfinishedLogout: () =>
      withNote((storage) => {
        const { stamp, isDone } = JSON.parse(storage.getItem(noteName) ?? '{}')
        return Number.isFinite(stamp) && !isDone ? stamp : undefined
      }),
    _close: () => database._close(),
  }
}

export function textShelf(outbox: string, storage: TextStorage): Shelf {
  const set = async (key: string, item: object): Promise<unknown> => storage.set(key, encode(item))
  return {
    _keepsFiles: false,
    _isAbsent: false,
    _entries: async () => storage.entries(),
    _set: set,
    async _delete(keys) {
      for (const key of keys) await storage.del(key)
    },
    _logOut: (session) => set(logoutKey(outbox), logoutMark(session)),
  }
}
