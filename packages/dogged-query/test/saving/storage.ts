import { saveQueries } from 'dogged-query/saving'
import { createJSONStorage, persist } from 'zustand/middleware'
import { makeStore, sleep } from '../connection/harness.js'
import { createStorage as createTexts } from '../support/storage.js'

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

export const EVERYONE = { owner: () => 'everyone' }

/** Saves the queries of `store` in a storage of texts, which it gives. */
export function saveIn(store, storage = createTexts()) {
  saveQueries(store, { name: 'kennel', storage })
  return storage
}

/** A store that saves its plain fields in `storage`, and its queries in `texts`. Saved forms move from one to the other. */
export function savingStore(creator, storage, options?, texts = createTexts()) {
  const store = makeStore(persisted(creator, storage, options), EVERYONE)
  saveIn(store, texts)
  return store
}

/** The text that `persist` stores for this state. */
export const stored = (state) => JSON.stringify({ state, version: 0 })

export const valuesIn = (savedForm) => savedForm.entries.map((entry) => entry.value)

/** The values that a storage of texts holds, in the order in which they were first saved. */
export const valuesSavedIn = ({ texts }) =>
  [...texts.values()].flatMap((text) => JSON.parse(text).entry?.readings.map(({ value }) => value) ?? [])
