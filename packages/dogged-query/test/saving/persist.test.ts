import { disposeQueries, effect, infiniteQuery, query, queryFamily, resetQueries } from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import {
  advance,
  byHand,
  captureReports,
  httpError,
  START,
  sleep,
  track,
  withFakeClock,
} from '../connection/harness.js'
import { createStorage, persistedStore, stored, valuesIn } from './storage.js'

withFakeClock()

/** Long enough for async storage to be read, and for a write that was put off to be made. */
const settle = () => advance(2000)

function openPage(storage, { queryOptions = {}, ...options } = {}) {
  const [read, write] = [byHand(), byHand()]
  const store = persistedStore(
    (set) => ({
      breed: 'collie',
      choose: (breed) => set({ breed }),
      add: effect(write, {
        optimistic: (name, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, name]),
      }),
      dogs: query(read, (state) => [state.breed], queryOptions),
    }),
    storage,
    options,
  )
  return { store, read, write }
}

/** What an earlier visit left in storage: it chose pugs, and saw Pip. */
async function earlierVisit() {
  const storage = createStorage()
  const { store, read } = openPage(storage)
  store.now.choose('pug')
  store.now.dogs.watch()
  await advance()
  await read.last().resolve(['Pip'])
  await settle()
  disposeQueries(store)
  return storage.text
}

describe.each([
  ['sync', 0],
  ['async', 500],
])('persist on %s storage', (_kind, delay) => {
  async function loadedPage(text = null, options?) {
    const storage = createStorage(text, delay)
    const page = openPage(storage, options)
    page.store.now.dogs.watch()
    await settle()
    return { ...page, storage }
  }

  it('shows restored values under the restored key, counts them as stale, and saves the new ones', async () => {
    const { store, read, storage } = await loadedPage(await earlierVisit())
    expect(store.now.dogs).toMatchObject({ value: ['Pip'], updatedAt: START, isLoading: false })
    expect(read.calls.map((call) => call.deps)).toEqual([['pug']])
    await read.last().resolve(['Pip', 'Bo'])
    await settle()
    expect(valuesIn(storage.state().dogs)).toEqual([['Pip', 'Bo']])
  })

  it('counts restored values as stale even with an endless staleTime', async () => {
    const { read } = await loadedPage(await earlierVisit(), {
      queryOptions: { staleTime: Number.POSITIVE_INFINITY },
    })
    expect(read.calls).toHaveLength(1)
  })

  it('prefers a restored value to initialValue', async () => {
    const first = await loadedPage()
    await first.read.last().resolve(['Rex'])
    await settle()
    const { store } = await loadedPage(first.storage.text, { queryOptions: { initialValue: [] } })
    expect(store.now.dogs.value).toEqual(['Rex'])
  })

  it('is not stuck loading after a page that closed in the middle of a load', async () => {
    const closed = await loadedPage()
    closed.store.now.choose('pug')
    await settle()
    const { store, read } = openPage(createStorage(closed.storage.text, delay))
    await settle()
    expect(store.now.dogs).toMatchObject({ status: 'idle', isFetching: false })
    const run = track(store.now.dogs.trigger())
    await advance()
    await read.last().resolve(['Pip'])
    expect(run.value).toEqual(['Pip'])
  })

  it('writes nothing for a change of status, a retry, a failure or a write with its optimistic change', async () => {
    const { store, read, write, storage } = await loadedPage(await earlierVisit())
    const before = storage.writes.length
    await read.last().reject(httpError(500))
    await read.last().reject(httpError(500))
    await advance(1000)
    await read.last().reject(httpError(404))
    store.now.add.trigger('Bo')
    await settle()
    await write.last().resolve()
    await settle()
    expect(store.now.dogs).toMatchObject({ status: 'error', value: ['Pip', 'Bo'] })
    expect(storage.writes).toHaveLength(before)
  })

  it.each([
    ['in one tick', () => 10],
    ['over 50 ms', (id) => id % 50],
  ])('writes 1,000 values that arrive %s at most 5 times', async (_name, latency) => {
    const storage = createStorage(null, delay)
    const store = persistedStore(
      () => ({ dog: queryFamily((id) => sleep(latency(id)).then(() => id)) }),
      storage,
    )
    await settle()
    storage.writes.length = 0
    for (let id = 0; id < 1000; id++) store.now.dog.at(id).watch()
    await settle()
    expect(storage.writes.length).toBeLessThanOrEqual(5)
    expect(storage.state().dog.entries).toHaveLength(1000)
  })

  it('keeps saving a value that never stops changing', async () => {
    const { store, storage } = await loadedPage()
    for (let count = 1; count <= 500; count++) {
      store.now.dogs.setValue(count)
      await advance(10)
    }
    expect(valuesIn(storage.state().dogs)[0]).toBeGreaterThan(250)
  })

  it('drops collected entries from storage', async () => {
    const { store, storage } = await loadedPage(await earlierVisit())
    store.now.dogs.cancel()
    store.now.choose('collie')
    await advance(700_000)
    expect(storage.text).not.toContain('Pip')
  })

  it('loads and saves as usual over broken JSON', async () => {
    captureReports()
    const { store, read, storage } = await loadedPage((await earlierVisit()).slice(0, -20))
    await read.last().resolve(['Rex'])
    await settle()
    expect(store.now.dogs.value).toEqual(['Rex'])
    expect(valuesIn(storage.state().dogs)).toEqual([['Rex']])
  })

  it.each([
    ['cut short', '{"state":{"dogs":{"doggedQuery":1,"entr'],
    ['of the wrong shape', stored({ dogs: { value: ['Old'], isLoading: true } })],
    ['from a later version', stored({ dogs: { doggedQuery: 2, entries: [] } })],
  ])('pays one warning, and nothing else, for saved data that is %s', async (_name, text) => {
    const reports = captureReports()
    const { store, read } = await loadedPage(text)
    await read.last().resolve(['Rex'])
    await settle()
    expect(store.now.dogs.value).toEqual(['Rex'])
    expect(reports).toHaveLength(1)
  })

  it.each(['getItem', 'setItem'])('loads and updates as usual when %s fails', async (method) => {
    const reports = captureReports()
    const storage = createStorage(null, delay)
    const error = new DOMException('The storage refuses', 'QuotaExceededError')
    storage[method] = () => {
      if (delay) return Promise.reject(error)
      throw error
    }
    const { store, read } = openPage(storage)
    store.now.dogs.watch()
    await settle()
    await read.last().resolve(['Rex'])
    await settle()
    store.now.dogs.setValue((dogs) => [...dogs, 'Bo'])
    await settle()
    expect(store.now.dogs).toMatchObject({ status: 'success', value: ['Rex', 'Bo'] })
    expect(reports).not.toEqual([])
  })

  it('leaves nothing of the old user after a logout with requests in flight', async () => {
    const { store, read, write, storage } = await loadedPage(await earlierVisit())
    store.now.add.trigger('Secret')
    await advance()
    const oldRequest = read.last()
    resetQueries(store)
    await advance()
    expect(storage.text).not.toMatch(/Pip|Secret/)
    await oldRequest.resolve(['Pip'])
    await write.last().resolve('Secret')
    await settle()
    expect(storage.text).not.toMatch(/Pip|Secret/)
    expect([store.now.dogs.value, store.now.add.value]).toEqual([undefined, undefined])
  })

  it("resets memory and storage with Zustand's reset idiom", async () => {
    const { store, storage } = await loadedPage(await earlierVisit())
    store.setState(store.getInitialState(), true)
    await settle()
    expect(storage.text).not.toContain('Pip')
    store.now.choose('pug')
    expect(store.now.dogs.value).toBeUndefined()
  })

  it('leaves out what partialize leaves out', async () => {
    const { read, storage } = await loadedPage(null, { partialize: ({ breed }) => ({ breed }) })
    await read.last().resolve(['Rex'])
    await settle()
    expect(storage.text ?? '').not.toContain('Rex')
  })

  it("calls the app's own onRehydrateStorage and merge, with live nodes", async () => {
    const seen = []
    const { store } = await loadedPage(await earlierVisit(), {
      merge: (saved, state) => ({ ...state, ...saved, merged: true }),
      onRehydrateStorage: () => (state) =>
        seen.push([state.merged, state.dogs.value, typeof state.dogs.trigger]),
    })
    expect(seen).toEqual([[true, ['Pip'], 'function']])
    expect(store.persist.hasHydrated()).toBe(true)
  })

  it('keeps the saved values through a migration', async () => {
    const { store, storage } = await loadedPage(await earlierVisit(), {
      version: 1,
      migrate: (state) => state,
    })
    expect(store.now.dogs.value).toEqual(['Pip'])
    expect(JSON.parse(storage.text).version).toBe(1)
    expect(valuesIn(storage.state().dogs)).toEqual([['Pip']])
  })

  it('does not let a rehydrate replace newer data', async () => {
    const text = await earlierVisit()
    const { store, read, storage } = await loadedPage(text)
    await read.last().resolve(['Newer'])
    await settle()
    storage.text = text
    store.persist.rehydrate()
    await settle()
    expect(store.now.dogs.value).toEqual(['Newer'])
  })

  it('loads under skipHydration, leaves the storage alone, and takes it in on rehydrate', async () => {
    const text = await earlierVisit()
    const { store, read, storage } = await loadedPage(text, { skipHydration: true })
    await read.last().resolve(['Rex'])
    await settle()
    expect(storage.text).toBe(text)
    store.persist.rehydrate()
    await settle()
    expect(store.now.dogs.value).toEqual(['Pip'])
  })

  it('restores pages, and goes on from the last cursor', async () => {
    const creator = () => ({
      feed: infiniteQuery(
        async ({ cursor }) => `page ${cursor}`,
        () => [],
        { firstCursor: 1, nextCursor: (_page, { cursor }) => cursor + 1 },
      ),
    })
    const storage = createStorage(null, delay)
    const before = persistedStore(creator, storage)
    before.now.feed.watch()
    await settle()
    before.now.feed.loadNext()
    await settle()
    const after = persistedStore(creator, storage)
    await settle()
    expect(after.now.feed).toMatchObject({ value: ['page 1', 'page 2'], hasNext: true })
    after.now.feed.loadNext()
    await advance()
    expect(after.now.feed.value).toEqual(['page 1', 'page 2', 'page 3'])
  })

  it('goes on working when a value cannot become JSON', async () => {
    const reports = captureReports()
    const { store, read } = await loadedPage()
    await read.last().resolve(10n)
    await settle()
    expect(store.now.dogs.value).toBe(10n)
    expect(reports.join()).toContain('BigInt')
  })

  it('leaves no timer once disposed of', async () => {
    const { store, read } = await loadedPage()
    await read.last().resolve(['Rex'])
    disposeQueries(store)
    expect(vi.getTimerCount()).toBe(0)
  })
})

describe('with sync storage', () => {
  it('restored values are there as soon as the store is, and not in its initial state', async () => {
    const { store } = openPage(createStorage(await earlierVisit()))
    expect(store.now.dogs).toMatchObject({ status: 'success', value: ['Pip'] })
    expect(store.getInitialState().dogs.value).toBeUndefined()
  })

  it('that is full, the key still follows a set that throws', async () => {
    captureReports()
    const storage = createStorage()
    const { store, read } = openPage(storage)
    store.now.dogs.watch()
    await advance()
    await read.last().resolve(['Rex'])
    storage.setItem = () => {
      throw new DOMException('The storage is full', 'QuotaExceededError')
    }
    await Promise.resolve()
      .then(() => store.now.choose('pug'))
      .catch(() => {})
    await advance()
    expect(store.now.dogs.value).toBeUndefined()
    expect(read.last().deps).toEqual(['pug'])
  })

  it('that does not exist, as on a server, queries load without a warning', async () => {
    const reports = captureReports()
    const { store, read } = openPage(undefined, { storage: undefined })
    store.now.dogs.watch()
    await advance()
    await read.last().resolve(['Rex'])
    await settle()
    expect(store.now.dogs.value).toEqual(['Rex'])
    expect(reports).toEqual([])
  })
})

describe('before async storage has been read', () => {
  async function openingPage() {
    const storage = createStorage(await earlierVisit(), 5000)
    return { ...openPage(storage), storage }
  }

  it('a query says that it is loading, but fetches and writes nothing', async () => {
    const { store, read, storage } = await openingPage()
    store.now.dogs.watch()
    await advance(4999)
    expect(store.now.dogs.isLoading).toBe(true)
    expect([read.calls, storage.writes]).toEqual([[], []])
    await advance(1)
    expect(store.now.dogs.value).toEqual(['Pip'])
  })

  it('load waits, and gives the value of the restored key', async () => {
    const { store, read } = await openingPage()
    const load = track(store.now.dogs.load())
    await advance(5000)
    expect(read.calls.map((call) => call.deps)).toEqual([['pug']])
    await read.last().resolve(['Pip', 'Bo'])
    expect(load.value).toEqual(['Pip', 'Bo'])
  })

  it.each([
    ['setValue', (store) => store.now.dogs.setValue(['Rex'])],
    ['an action of the app', (store) => store.now.choose('husky')],
    ['setState', (store) => store.setState({ breed: 'husky' })],
  ])('%s does not overwrite it', async (_name, act) => {
    const { store, storage } = await openingPage()
    act(store)
    await advance(4999)
    expect(storage.text).toContain('Pip')
    await settle()
    expect(storage.text).toContain('Pip')
  })

  it('a value that is set is saved afterwards', async () => {
    const { store, storage } = await openingPage()
    store.now.dogs.setValue(['Rex'])
    await advance(7000)
    expect(valuesIn(storage.state().dogs).sort()).toEqual([['Pip'], ['Rex']])
  })

  it("a logout keeps the old user's values from arriving", async () => {
    const { store, storage } = await openingPage()
    resetQueries(store)
    await advance(7000)
    store.now.choose('pug')
    expect(store.now.dogs.value).toBeUndefined()
    expect(storage.text).not.toContain('Pip')
  })

  it('clearStorage, which drops the read, does not leave queries waiting', async () => {
    const { store, read } = await openingPage()
    store.now.dogs.watch()
    store.persist.clearStorage()
    await advance(7000)
    expect(read.calls).toHaveLength(1)
  })

  it('a read that never ends does not stop a query for good', async () => {
    captureReports()
    const { store, read } = openPage({ ...createStorage(), getItem: () => new Promise(() => {}) })
    store.now.dogs.watch()
    await advance(60_000)
    expect(read.calls).not.toEqual([])
  })
})
