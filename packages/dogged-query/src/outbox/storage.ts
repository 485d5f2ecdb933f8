import { createStore, del, entries, set, type UseStore } from 'idb-keyval'

/** Where an outbox keeps its records. */
export interface OutboxStorage {
  /** Every key with its text, in any order. */
  entries(): Promise<Iterable<readonly [string, string]>>
  set(key: string, text: string): Promise<unknown>
  del(key: string): Promise<unknown>
}

export function indexedDbStorage(): OutboxStorage {
  const open = createStore('dogged-query', 'outbox')
  // Left alone, a transaction waits for its page to hear of each request, so a frozen tab would keep the others out.
  const table: UseStore = (mode, use) =>
    open(mode, (store) => {
      const result = use(store)
      store.transaction.commit()
      return result
    })
  return {
    // A server that renders the store has no IndexedDB, and nothing to resume.
    entries: async () => (globalThis.indexedDB ? entries<string, string>(table) : []),
    set: async (key, text) => set(key, text, table),
    del: async (key) => del(key, table),
  }
}

/** It is stored, so these names are never shortened. */
export interface Logout {
  /** Records up to this stamp are void. */
  stamp: number
  /** They have all been deleted. */
  isDone: boolean
}

/** Where the latest logout is noted at once, since the page may be gone before the records have been deleted. */
export interface LogoutNote {
  _read(): Logout | undefined
  _write(logout: Logout): void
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
    _read: () =>
      withLocalStorage((storage) => {
        const logout = JSON.parse(`${storage.getItem(key)}`) as Logout | null
        return Number.isFinite(logout?.stamp) ? (logout as Logout) : undefined
      }),
    _write: (logout) => withLocalStorage((storage) => storage.setItem(key, JSON.stringify(logout))),
  }
}
