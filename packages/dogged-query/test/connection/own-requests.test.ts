import { connection, effect, query } from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import {
  advance,
  createBackend,
  httpError,
  makeStore,
  sleep,
  track,
  viaApi,
  withFakeClock,
} from './harness.js'

withFakeClock()

/** Every request meets a 401, and `authenticate` is given the store's state to renew the session with. */
function expiredSession(renew, options?) {
  const backend = createBackend({ latency: 10 })
  backend.goDown(() => httpError(401))
  const authenticate = vi.fn(() => renew(store.now, backend))
  const store = makeStore(
    () => ({
      api: connection({ authenticate, ...options }),
      refresh: effect(backend.endpoint('refresh')),
      token: query(backend.endpoint('token')),
      dogs: query(backend.endpoint('dogs')),
    }),
    viaApi,
  )
  return { backend, authenticate, store }
}

describe('an authenticate that itself meets a 401 fails, and so does the request,', () => {
  it.each([
    ['an effect', (state) => state.refresh.trigger()],
    ['a query', (state) => state.token.load()],
    ['an effect, after an await', (state) => Promise.resolve().then(() => state.refresh.trigger())],
    ['the very query that met the first', (state) => state.dogs.load()],
  ])('at once when that is of %s', async (_name, renew) => {
    const { authenticate, store } = expiredSession(renew, { concurrency: 1 })
    store.now.dogs.watch()
    await advance(50)
    expect(store.now.dogs.error.status).toBe(401)
    expect(authenticate).toHaveBeenCalledOnce()
  })

  it('at once when that is of a query which was in flight already', async () => {
    const { store } = expiredSession((state) => state.token.load())
    store.now.dogs.watch()
    await advance(5)
    store.now.token.watch()
    await advance(50)
    expect([store.now.dogs.status, store.now.token.status]).toEqual(['error', 'error'])
  })

  it('within 5 s when it asks only after some other work', async () => {
    const { store } = expiredSession((state) => sleep(100).then(() => state.refresh.trigger()))
    const load = track(store.now.dogs.load())
    await advance(5200)
    expect(load.error.status).toBe(401)
  })
})

it('an authenticate may make a request through its own connection', async () => {
  const renew = (state, backend) => state.refresh.trigger().then(backend.comeBack)
  const { backend, store } = expiredSession(renew, { concurrency: 1 })
  backend.goDown((name) => name !== 'refresh' && httpError(401))
  const load = track(store.now.dogs.load())
  await advance(100)
  expect(load.value).toBe('dogs 3')
})

it('a request that the app makes in the very next task waits for the renewal', async () => {
  let write = null
  const { store } = expiredSession((_state, backend) => sleep(1000).then(backend.comeBack))
  store.now.dogs.watch()
  await advance()
  setTimeout(() => {
    write = track(store.now.refresh.trigger())
  }, 10)
  await advance(2000)
  expect(write.state).toBe('resolved')
})

it('requests from before it, and queries that load by themselves, wait for a renewal however long it takes', async () => {
  const { store } = expiredSession((_state, backend) => sleep(60_000).then(backend.comeBack))
  const write = track(store.now.refresh.trigger())
  await advance(100)
  store.now.dogs.watch()
  await advance(61_000)
  expect([write.state, store.now.dogs.status]).toEqual(['resolved', 'success'])
})
