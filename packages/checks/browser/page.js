// The app that each tab runs. Tests reach it through `window.app`.

import { connection, effect, fetchJson, queries, query, queryFamily, resetQueries } from 'dogged-query'
import { createOutbox, outboxesRead } from 'dogged-query/outbox'
import { persist } from 'zustand/middleware'
import { createStore } from 'zustand/vanilla'

const { origin } = location
const told = []

const creator = () => ({
  token: null,
  theme: 'light',
  api: connection({ retryIntervals: [200] }),
  add: effect(
    (json, { signal, idempotencyKey }) =>
      fetchJson(`${origin}/dogs`, { method: 'POST', json, signal, idempotencyKey }),
    {
      outbox: createOutbox({ name: 'kennel' }),
      retry: false,
      optimistic: (name, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, name]),
      onSuccess: (_result, name) => told.push(`saved ${name}`),
      onError: (error, name) => told.push(`${name}: ${error.status}`),
    },
  ),
  dogs: query(
    ({ signal }) => fetchJson(`${origin}/dogs`, { signal }),
    (state) => [state.add],
  ),
  letter: queryFamily((id, { signal }) => fetchJson(`${origin}/letters/${id}`, { signal })),
})

const store = createStore(queries(persist(creator, { name: 'app' }), { connection: (state) => state.api }))

const app = {
  store,
  told,
  wasFrozen: false,
  get now() {
    return store.getState()
  },
  add(names) {
    for (const name of names) app.now.add.trigger(name)
  },
  logOut() {
    store.setState({ token: null })
    resetQueries(store)
  },
  /** The input of each record in IndexedDB, in order. */
  async stored() {
    const resultOf = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)))
    const database = await resultOf(indexedDB.open('dogged-query'))
    const texts = await resultOf(database.transaction('outbox').objectStore('outbox').getAll())
    database.close()
    return texts.map((text) => JSON.parse(text).input)
  },
}

document.addEventListener('freeze', () => {
  app.wasFrozen = true
})
outboxesRead(store).then(() => {
  app.now.dogs.watch()
  window.app = app
})
