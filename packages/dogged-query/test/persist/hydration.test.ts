import { query } from 'dogged-query'
import { describe, expect, it } from 'vitest'
import { advance, byHand, captureReports, track, withFakeClock } from '../connection/harness.js'
import { createStorage, persistedStore, stored } from '../saving/storage.js'

withFakeClock()

const PUGS = stored({ breed: 'pug' })

function openPage(storage, options?) {
  const read = byHand()
  const creator = () => ({ breed: 'collie', dogs: query(read, (state) => [state.breed]) })
  return {
    store: persistedStore(creator, storage, options),
    read,
    keys: () => read.calls.map((call) => call.deps),
  }
}

describe.each([0, 500])('with a storage that takes %i ms', (delay) => {
  it('a query loads for the stored key only', async () => {
    const { store, read, keys } = openPage(createStorage(PUGS, delay))
    const load = track(store.now.dogs.load())
    await advance(delay)
    await read.last().resolve(['Pip'])
    expect([keys(), load.value]).toEqual([[['pug']], ['Pip']])
    expect(store.getInitialState().breed).toBe('collie')
  })

  it('merge and partialize see no node, and the callback after hydration has live ones', async () => {
    const seen = []
    const { store } = openPage(createStorage(PUGS, delay), {
      merge: (saved, state) => seen.push(Object.keys(state)) && { ...state, ...saved },
      partialize: (state) => seen.push(Object.keys(state)) && state,
      onRehydrateStorage: () => (state) => seen.push(state.dogs.status),
    })
    await advance(delay)
    store.setState({ favourite: store.now.dogs })
    expect(seen).toEqual([['breed'], 'idle', ['breed']])
  })

  it('queries load when the storage cannot be read, and the app is told', async () => {
    const errors = []
    const { store, keys } = openPage(createStorage('{"state":{"bre', delay), {
      onRehydrateStorage: () => (_state, error) => errors.push(error.name),
    })
    store.now.dogs.watch()
    await advance(delay)
    expect([keys(), errors]).toEqual([[['collie']], ['SyntaxError']])
  })

  it('queries load under skipHydration, and follow the key that a rehydrate brings', async () => {
    const { store, keys } = openPage(createStorage(PUGS, delay), { skipHydration: true })
    store.now.dogs.watch()
    await advance(1000)
    store.persist.rehydrate()
    await advance(1000)
    expect(keys()).toEqual([['collie'], ['pug']])
  })
})

it("a set that a subscriber makes during a query's update is written, once", async () => {
  const storage = createStorage()
  const { store, read } = openPage(storage)
  store.subscribe((state) => state.dogs.value && !state.hasDogs && store.setState({ hasDogs: true }))
  store.now.dogs.watch()
  await advance()
  await read.last().resolve(['Rex'])
  expect(storage.writes).toEqual([stored({ breed: 'collie', hasDogs: true })])
})

it('a full storage throws from set, as in any store, and the key still follows', async () => {
  const storage = createStorage()
  const { store, keys } = openPage(storage)
  storage.setItem = () => {
    throw new DOMException('The storage is full', 'QuotaExceededError')
  }
  store.now.dogs.watch()
  await advance()
  expect(() => store.setState({ breed: 'pug' })).toThrow('The storage is full')
  await advance()
  expect(keys()).toEqual([['collie'], ['pug']])
})

it.each([
  ['clearStorage', (persist) => persist.clearStorage()],
  ['another name', (persist) => persist.setOptions({ name: 'other' })],
])('a read that is dropped by %s leaves no query waiting', async (_name, act) => {
  const { store, keys } = openPage(createStorage(PUGS, 5000))
  store.now.dogs.watch()
  act(store.persist)
  await advance()
  expect(keys()).toEqual([['collie']])
})

it('a read that never ends holds a query for 10 s', async () => {
  const { store, read } = openPage({ ...createStorage(), getItem: () => new Promise(() => {}) })
  store.now.dogs.watch()
  await advance(9999)
  expect([store.now.dogs.isLoading, read.calls.length]).toEqual([true, 0])
  await advance(1)
  expect(read.calls).toHaveLength(1)
})

it('with no storage, as on a server, queries load without a warning', async () => {
  const reports = captureReports()
  const { store, read } = openPage(undefined, { storage: undefined })
  store.now.dogs.watch()
  await advance()
  await read.last().resolve(['Rex'])
  expect([store.now.dogs.value, reports]).toEqual([['Rex'], []])
})
