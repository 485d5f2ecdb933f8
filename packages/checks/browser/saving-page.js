// An app that saves its queries, with no outbox and no syncTabs. Tests reach it through `window.app`.

import { fetchJson, queries, queryFamily, resetQueries } from 'dogged-query'
import { saveQueries } from 'dogged-query/saving'
import { persist } from 'zustand/middleware'
import { createStore } from 'zustand/vanilla'

const DATABASE = 'dogged-query:saved:mail'
const warnings = []
console.warn = (...parts) => warnings.push(parts.join(' '))

const creator = () => ({
  userId: null,
  letter: queryFamily({
    gcTime: 300,
    enabled: (state) => state.userId !== null,
    fetch: async (id, { signal }) => ({
      text: await fetchJson(`${location.origin}/letters/${id}`, { signal }),
      sentAt: new Date(0),
    }),
  }),
})

const store = createStore(
  queries(persist(creator, { name: 'app' }), {
    owner: (state) => state.userId,
    onLogout: () => store.setState({ userId: null }),
  }),
)
const { restored } = saveQueries(store, { name: 'mail' })

const resultOf = (request) =>
  new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)))

const app = {
  store,
  warnings,
  letter: (id) => store.getState().letter.at(id),
  /** Keeps a letter on screen. */
  read: (id) => void app.letter(id).watch(),
  text: (id) => app.letter(id).value?.text ?? null,
  logOut() {
    store.setState({ userId: null })
    resetQueries(store)
  },
  /** All the text in IndexedDB. */
  async stored() {
    if (!(await indexedDB.databases()).some(({ name }) => name === DATABASE)) return ''
    const database = await resultOf(indexedDB.open(DATABASE))
    const texts = await resultOf(database.transaction('items').objectStore('items').getAll())
    database.close()
    return texts.join()
  },
  deleteDatabase: () => resultOf(indexedDB.deleteDatabase(DATABASE)),
}

addEventListener('pageshow', ({ persisted }) => {
  if (persisted) app.shownOnReturn = [app.text(1)]
})

if (location.hash === '#log-out') {
  app.logOut()
  location.replace(`${location.origin}/sign-in`)
} else {
  restored.then(() => {
    window.app = app
  })
}
