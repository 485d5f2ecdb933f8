import { createStore, del, entries, set } from 'idb-keyval'

/** Where an outbox keeps its records. */
export interface OutboxStorage {
  /** Every key with its text, in any order. */
  entries(): Promise<Iterable<readonly [string, string]>>
  set(key: string, text: string): Promise<unknown>
  del(key: string): Promise<unknown>
}

export function indexedDbStorage(): OutboxStorage {
  const table = createStore('dogged-query', 'outbox')
  return {
    // A server that renders the store has no IndexedDB, and nothing to resume.
    entries: async () => (globalThis.indexedDB ? entries<string, string>(table) : []),
    set: async (key, text) => set(key, text, table),
    del: async (key) => del(key, table),
  }
}

/** Where a logout is noted at once, since the page may be gone before the records have been deleted. */
export interface LogoutNote {
  /** Records up to this stamp are void. */
  _read(): number | undefined
  /** Without a stamp, takes the note away. */
  _write(stamp?: number): void
}

function withLocalStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return globalThis.indexedDB && use(localStorage)
  } catch {
    // A worker has none, and a page may be refused it. The records are still deleted, only not in the same tick.
  }
}

export function localLogoutNote(outbox: string): LogoutNote {
  const key = `dogged-query:outbox:${outbox}:logout`
  return {
    _read: () => withLocalStorage((storage) => Number(storage.getItem(key)) || undefined),
    _write: (stamp) =>
      withLocalStorage((storage) => (stamp ? storage.setItem(key, `${stamp}`) : storage.removeItem(key))),
  }
}
