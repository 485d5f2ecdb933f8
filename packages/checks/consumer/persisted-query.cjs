const { until } = require('./page.cjs')

/** Saves a query with Zustand's `persist` and opens it in a second store. Prints what happened, as JSON. */
module.exports = async function persistedQuery(load) {
  const { createStore } = await load('zustand/vanilla')
  const { createJSONStorage, persist } = await load('zustand/middleware')
  const { disposeQueries, queries, query } = await load('dogged-query')

  const complaints = []
  console.warn = console.error = (message) => complaints.push(String(message))

  const texts = new Map()
  const answer = process.argv[3] === 'async' ? (value) => Promise.resolve(value) : (value) => value
  const storage = createJSONStorage(() => ({
    getItem: (name) => answer(texts.get(name) ?? null),
    setItem: (name, text) => answer(void texts.set(name, text)),
  }))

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
    rehydrated = state.dogs.value
  }
  async function open() {
    const store = createStore(queries(persist(creator, { name: 'kennel', storage, onRehydrateStorage })))
    await until(store.persist.hasHydrated)
    return store
  }

  const first = await open()
  first.setState({ breed: 'collie' })
  await first.getState().dogs.load()
  await until(() => texts.get('kennel')?.includes('collie 1'))
  disposeQueries(first)

  const second = await open()
  const restored = second.getState().dogs.value
  const refreshed = await second.getState().dogs.load()
  disposeQueries(second)
  console.log(JSON.stringify({ rehydrated, restored, refreshed, calls, complaints }))
}
