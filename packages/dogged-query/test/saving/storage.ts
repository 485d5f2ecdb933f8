import { createJSONStorage, persist } from 'zustand/middleware'
import { makeStore, sleep } from '../connection/harness.js'

/** Web storage with one item. With a `delay` it is async, and reads take that long. */
export function createStorage(text = null, delay = 0) {
  const storage = {
    text,
    writes: [],
    state: () => JSON.parse(storage.text).state,
    getItem() {
      const found = storage.text
      return delay ? sleep(delay).then(() => found) : found
    },
    setItem(_name, next) {
      storage.text = next
      storage.writes.push(next)
      return delay ? Promise.resolve() : undefined
    },
    removeItem() {
      storage.text = null
    },
  }
  return storage
}

export const persisted = (creator, storage, options?) =>
  persist(creator, { name: 'kennel', storage: createJSONStorage(() => storage), ...options })

export const persistedStore = (creator, storage, options?) => makeStore(persisted(creator, storage, options))

/** The text that `persist` stores for this state. */
export const stored = (state) => JSON.stringify({ state, version: 0 })

export const valuesIn = (savedForm) => savedForm.entries.map((entry) => entry.value)
