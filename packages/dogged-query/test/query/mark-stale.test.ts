import { effect, infiniteQuery, markQueriesStale, query, queryFamily } from 'dogged-query'
import { describe, expect, it } from 'vitest'
import {
  advance,
  byHand,
  createBackend,
  httpError,
  makeStore,
  track,
  withFakeClock,
} from '../connection/harness.js'

withFakeClock()

async function repeat(times, action) {
  for (let count = 0; count < times; count++) {
    await advance(200)
    action()
  }
}

describe('going stale again and again', () => {
  it('outdates three runs, lets the next finish, and has one more follow', async () => {
    const backend = createBackend({ latency: 300 })
    const store = makeStore(() => ({ dogs: query(backend.endpoint('dogs')) }))
    store.now.dogs.watch()
    const loaded = track(store.now.dogs.load())
    await repeat(4, () => store.now.dogs.markStale())
    await advance(5000)
    expect(backend.times()).toEqual([0, 200, 400, 600, 900])
    expect([loaded.value, store.now.dogs.value]).toEqual(['dogs 4', 'dogs 5'])
  })

  it.each([
    ['its own markStale', (store) => store.now.dogs.markStale()],
    ['markStale on the query that it depends on', (store) => store.now.owner.markStale()],
    ['markQueriesStale', (store) => markQueriesStale(store)],
    ['a filter', (store) => markQueriesStale(store, { filter: () => true })],
    ['an effect', (store) => store.now.save.trigger()],
  ])('by %s does not starve a query', async (_name, makeStale) => {
    const backend = createBackend({ latency: 300 })
    const store = makeStore(() => ({
      save: effect(async () => {}),
      owner: query(backend.endpoint('owner'), (s) => [s.save]),
      dogs: query(backend.endpoint('dogs'), (s) => [s.owner, s.save]),
    }))
    store.now.dogs.watch()
    await repeat(15, () => makeStale(store))
    expect(store.now.dogs.value).toMatch(/^dogs/)
  })

  it('does not starve a slow query by way of a quick one that it depends on', async () => {
    const [quick, slow] = [createBackend({ latency: 300 }), createBackend({ latency: 2000 })]
    const store = makeStore(() => ({
      owner: query(quick.endpoint('owner')),
      dogs: query(
        async ({ deps }) => (await slow.endpoint('dogs')()) && deps[0],
        (s) => [s.owner],
      ),
    }))
    store.now.dogs.watch()
    await repeat(50, () => store.now.owner.markStale())
    expect(store.now.dogs.value).toMatch(/^owner/)
    await advance(10_000)
    expect(store.now.dogs.value).toBe(store.now.owner.value)
  })

  it("does not starve a family's key or a list of pages", async () => {
    const fetcher = createBackend({ latency: 300 }).endpoint('dog')
    const store = makeStore(() => ({
      dog: queryFamily(fetcher),
      pages: infiniteQuery(fetcher, undefined, { firstCursor: 0, nextCursor: () => null }),
    }))
    store.now.dog.at(1).watch()
    store.now.pages.watch()
    await repeat(10, () => markQueriesStale(store))
    expect([store.now.dog.at(1).isLoading, store.now.pages.isLoading]).toEqual([false, false])
  })

  it('has one more follow a run that was let finish and failed', async () => {
    const read = byHand()
    const store = makeStore(() => ({ dog: query(read) }))
    store.now.dog.watch()
    await repeat(4, () => store.now.dog.markStale())
    await read.last().reject(httpError(404))
    await read.last().resolve('Rex')
    expect([store.now.dog.value, read.calls.length]).toEqual(['Rex', 5])
  })
})

describe('markQueriesStale', () => {
  async function kennel() {
    const backend = createBackend()
    const store = makeStore(() => ({
      breed: 'pug',
      dogs: query(backend.endpoint('dogs'), (s) => [s.breed]),
      dog: queryFamily(backend.endpoint('dog')),
    }))
    await store.now.dogs.load()
    store.setState({ breed: 'collie' })
    for (const one of [store.now.dogs, store.now.dog.at({ id: 1 }), store.now.dog.at({ id: 2 })]) one.watch()
    await advance()
    backend.requests.length = 0
    const refetched = async () => {
      await advance()
      return backend.requests.splice(0).map(({ name }) => name)
    }
    return { store, refetched }
  }

  it('asks its filter about each cached key, those not shown too', async () => {
    const { store, refetched } = await kennel()
    const asked = []
    markQueriesStale(store, { filter: (subject) => !asked.push(subject) })
    expect(asked).toEqual([
      { name: 'dogs', key: ['pug'] },
      { name: 'dogs', key: ['collie'] },
      { name: 'dog', key: { id: 1 } },
      { name: 'dog', key: { id: 2 } },
    ])
    expect(await refetched()).toEqual([])
  })

  it('refetches only what the filter picks, each key when it is needed', async () => {
    const { store, refetched } = await kennel()
    markQueriesStale(store, { filter: ({ key }) => key.id === 2 || key[0] === 'pug' })
    expect(await refetched()).toEqual(['dog'])
    store.setState({ breed: 'pug' })
    expect(await refetched()).toEqual(['dogs'])
  })

  it('starts nothing with refetch: false, and the next load fetches', async () => {
    const { store, refetched } = await kennel()
    markQueriesStale(store, { refetch: false })
    expect(await refetched()).toEqual([])
    store.now.dogs.load()
    expect(await refetched()).toEqual(['dogs'])
  })

  it('changes nothing when the filter throws', async () => {
    const { store, refetched } = await kennel()
    expect(() => markQueriesStale(store, { filter: ({ key }) => key[0].length > 0 })).toThrow(TypeError)
    expect(await refetched()).toEqual([])
  })

  it.each([{ filter: 'dogs' }, { refetch: 'no' }])('refuses %o', async (options) => {
    const { store } = await kennel()
    expect(() => markQueriesStale(store, options)).toThrow(Object.keys(options)[0])
  })
})
