import { Database } from '../platform/database.js'
import type { TextStorage } from '../platform/text-storage.js'

/** Where `saveQueries` keeps its items, in place of IndexedDB. It may be the storage of an outbox too. */
export interface SavingStorage extends TextStorage {
  /** The text of one key; `null` or `undefined` if there is none. */
  get(key: string): Promise<string | null | undefined>
}

export type Pair = readonly [key: string, text: string]

/** The part of a storage whose keys begin with one prefix, used many keys at a time. Each use begins in its own tick. */
export interface Shelf {
  _all(): Promise<Pair[]>
  _get(keys: string[]): Promise<(string | null | undefined)[]>
  _put(pairs: Pair[]): Promise<unknown>
  _delete(keys: string[]): Promise<unknown>
  /** Puts `pair` in place of all that it holds. A shelf that cannot do so in one step only adds the pair. */
  _replaceAll(pair: Pair): Promise<unknown>
  _close?(): void
}

export function textShelf(storage: SavingStorage, prefix: string): Shelf {
  /** A failure is given only when nothing is under way any longer, so that no write can overtake a later erasing. */
  async function eachOf<Item>(items: Item[], use: (item: Item) => Promise<unknown>): Promise<void> {
    const uses = items.map(async (item) => use(item))
    await Promise.allSettled(uses)
    await Promise.all(uses)
  }
  const put = (pairs: Pair[]): Promise<void> =>
    eachOf(pairs, ([key, text]) => storage.set(prefix + key, text))
  return {
    async _all() {
      const own = [...(await storage.entries())].filter(([key]) => key.startsWith(prefix))
      return own.map(([key, text]) => [key.slice(prefix.length), text])
    },
    _get: async (keys) => Promise.all(keys.map((key) => storage.get(prefix + key))),
    _put: put,
    _delete: (keys) => eachOf(keys, (key) => storage.del(prefix + key)),
    _replaceAll: (pair) => put([pair]),
  }
}

/** Each name has a database of its own, which needs no prefix. */
export function databaseShelf(name: string): Shelf {
  const database = new Database(name, 'items')
  const write = (use: (table: IDBObjectStore) => void): Promise<void> => database._transact('readwrite', use)
  return {
    async _all() {
      const [keys, texts] = await database._transact('readonly', (table) => [
        table.getAllKeys(),
        table.getAll(),
      ])
      return keys.result.map((key, index) => [`${key}`, texts.result[index]])
    },
    async _get(keys) {
      const requests = await database._transact('readonly', (table) => keys.map((key) => table.get(key)))
      return requests.map((request) => request.result)
    },
    _put: (pairs) => write((table) => pairs.map(([key, text]) => table.put(text, key))),
    _delete: (keys) => write((table) => keys.map((key) => table.delete(key))),
    _replaceAll: ([key, text]) =>
      write((table) => {
        table.clear()
        table.put(text, key)
      }),
    _close: () => database._close(),
  }
}
