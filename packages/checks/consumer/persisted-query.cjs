const { until } = require('./page.cjs')

/** Saves a plain field with Zustand's `persist` and a query with `saveQueries`, and opens both in a second store. Prints what happened, as JSON. */
module.exports = async function persistedQuery(load) {
  const { createStore } = await load('zustand/vanilla')
  const { createJSONStorage, persist } = await load('zustand/middleware')
  const { disposeQueries, queries, query } = await load('dogged-query')
  const { saveQueries } = await load('dogged-query/saving')

  const complaints = []
  console.warn = console.error = (message) => complaints.push(String(message))

  const texts = new Map()
  const answer = process.argv[3] === 'async' ? (value) => Promise.resolve(value) : (value) => value
  const storage = createJSONStorage(() => ({
    getItem: (name) => answer(texts.get(name) ?? null),
    setItem: (name, text) => answer(void texts.set(name, text)),
  }))

  const items = new Map()
  const itemStorage = {
    entries: async () => items,
    get: async (key) => items.get(key),
    set: async (key, text) => items.set(key, text),
    del: async (key) => items.delete(key),
  }

  let calls = 0
  const creator = () => ({
    breed: 'beagle',
    dogs: query(
      async ({ state }) => [`${state.breed} ${++calls}`],
      (state) => [state.breed],
    ),
  })
  let rehydrated
  const onRehydrateStorage = () => (state) => {
    rehydrated = [state.breed, state.dogs.status]
  }
  async function open() {
    const persisted = persist(creator, { name: 'kennel', storage, onRehydrateStorage })
    const store = createStore(queries(persisted, { owner: () => 'everyone' }))
    await saveQueries(store, { name: 'kennel', storage: itemStorage }).restored
    return store
  }

  const first = await open()
  first.setState({ breed: 'collie' })
  await first.getState().dogs.load()
  await until(() => [...items.values()].join().includes('collie 1'))
  disposeQueries(first)

  const second = await open()
  const restored = second.getState().dogs.value
  const refreshed = await second.getState().dogs.load()
  disposeQueries(second)
  console.log(
    JSON.stringify({ item: texts.get('kennel'), rehydrated, restored, refreshed, calls, complaints }),
  )
}
