import { connection, notifyQueries, onQueryEvent, query, queryFamily } from 'dogged-query'
import { describe, expect, it } from 'vitest'
import { advance, createBackend, httpError, makeStore, viaApi, withFakeClock } from '../connection/harness.js'

withFakeClock()

describe('notifyQueries, where there is no document,', () => {
  async function app(options?, backend = createBackend()) {
    const creator = () => ({ api: connection(), dogs: query(backend.endpoint('dogs'), undefined, options) })
    const store = makeStore(creator, viaApi)
    store.now.dogs.watch()
    await advance()
    const notify = (signal) => {
      notifyQueries(store, signal)
      return advance()
    }
    return { store, backend, notify }
  }

  it.each(['visible', 'online'])('refetches on %s only what is stale', async (signal) => {
    const { backend, notify } = await app()
    await notify(signal)
    await advance(30_000)
    await notify(signal)
    expect(backend.times()).toEqual([0, 30_000])
  })

  it.each([
    ['visible', { refetchOnFocus: false }],
    ['online', { refetchOnReconnect: false }],
    ['hidden', {}],
  ])('refetches nothing on %s with %o', async (signal, options) => {
    const { backend, notify } = await app({ staleTime: 0, ...options })
    await notify(signal)
    expect(backend.times()).toEqual([0])
  })

  it('stops refetchInterval while hidden, in that store alone', async () => {
    const [hidden, other] = [await app({ refetchInterval: 1000 }), await app({ refetchInterval: 1000 })]
    await hidden.notify('hidden')
    await advance(3500)
    await hidden.notify('visible')
    await advance(1000)
    expect(hidden.backend.times()).toEqual([0, 3500, 4500])
    expect(other.backend.times()).toEqual([0, 1000, 2000, 3000, 4000])
  })

  it('has a connection that is offline probe at once', async () => {
    const { store, backend, notify } = await app(undefined, createBackend({ down: true }))
    await advance(4500)
    backend.comeBack()
    await notify('online')
    expect([store.now.api.status, store.now.dogs.status]).toEqual(['online', 'success'])
  })

  it('refuses any other signal', async () => {
    const { store } = await app()
    expect(() => notifyQueries(store, 'active')).toThrow(/'visible', 'hidden' or 'online', not active/)
  })
})

it('says of each error but the cause that it is inherited', async () => {
  const store = makeStore(() => ({
    owner: query(() => Promise.reject(httpError(404))),
    dogs: query(
      async () => [],
      (s) => [s.owner],
    ),
    dog: queryFamily(
      async () => 'Rex',
      (s) => [s.dogs],
    ),
  }))
  const errors = []
  onQueryEvent(store, ({ type, name, isInherited }) => type === 'error' && errors.push([name, isInherited]))
  for (const id of [1, 2]) store.now.dog.at(id).watch()
  await advance(10)
  expect(errors.sort()).toEqual([
    ['dog', true],
    ['dog', true],
    ['dogs', true],
    ['owner', false],
  ])
})
