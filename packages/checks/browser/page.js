// The app that each tab runs. Tests reach it through `window.app`.

import { connection, effect, fetchJson, queries, query, queryFamily, resetQueries } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { saveQueries } from 'dogged-query/saving'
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

const store = createStore(
  queries(persist(creator, { name: 'app' }), {
    connection: (state) => state.api,
    owner: () => 'everyone',
    onLogout: () => store.setState({ token: null }),
  }),
)
const { restored } = saveQueries(store, { name: 'app' })

const resultOf = (request) =>
  new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)))

async function readTable(name, table) {
  const database = await resultOf(indexedDB.open(name))
  const values = await resultOf(database.transaction(table).objectStore(table).getAll())
  database.close()
  return values
}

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
  /** The plain fields and the saved queries, as text. */
  saved: async () =>
    [localStorage.getItem('app'), ...(await readTable('dogged-query:saved:app', 'items'))].join(),
  /** The input of each record in IndexedDB, in order. */
  async stored() {
    const items = await readTable('dogged-query', 'outbox')
    return items.filter((item) => item.effect).map((record) => record.input)
  },
}

document.addEventListener('freeze', () => {
  app.wasFrozen = true
})
restored.then(() => {
  app.now.dogs.watch()
  window.app = app
})
