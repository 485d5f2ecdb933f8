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
