import { batched, connection, effect, poll, query, queryFamily } from 'dogged-query'
import { expect, it, vi } from 'vitest'
import {
  advance,
  byHand,
  captureReports,
  createBackend,
  httpError,
  makeStore,
  many,
  networkError,
  sleep,
  track,
  viaApi,
  withFakeClock,
} from './harness.js'

withFakeClock()

function expiredSession(count, renew = (backend) => backend.comeBack()) {
  const backend = createBackend({ latency: 10 })
  backend.goDown(() => httpError(401))
  const authenticate = vi.fn(async () => {
    await sleep(200)
    renew(backend)
  })
  const store = makeStore(
    () => ({
      api: connection({ authenticate }),
      save: effect(backend.endpoint('save')),
      feed: poll(backend.endpoint('feed')),
      ...many(count, (name) => query(backend.endpoint(name))),
    }),
    viaApi,
  )
  const all = () => Array.from({ length: count }, (_, index) => store.now[`q${index}`])
  for (const node of all()) node.watch()
  return { backend, authenticate, store, all }
}

it('answers twenty 401s with one call, then tries each request once more', async () => {
  const { backend, authenticate, all } = expiredSession(20)
  await advance(5000)
  expect(authenticate).toHaveBeenCalledOnce()
  expect(backend.times()).toEqual([...Array(20).fill(0), ...Array(20).fill(210)])
  expect(all().map((node) => node.status)).toEqual(Array(20).fill('success'))
})

it('makes a second 401 an error', async () => {
  const { backend, authenticate, all, store } = expiredSession(20, () => {})
  await advance(60_000)
  expect(authenticate).toHaveBeenCalledOnce()
  expect(backend.requests).toHaveLength(40)
  expect(all().map((node) => node.error?.status)).toEqual(Array(20).fill(401))
  expect(store.now.api.status).toBe('online')
})

it('does not authenticate again for a late 401 to a request sent with the old session', async () => {
  const fetcher = byHand()
  const authenticate = vi.fn(async () => {})
  const store = makeStore(
    () => ({ api: connection({ authenticate }), ...many(2, () => query(fetcher)) }),
    viaApi,
  )
  store.now.q0.watch()
  store.now.q1.watch()
  await advance()
  await fetcher.calls[0].reject(httpError(401))
  await advance(1000)
  await fetcher.calls[1].reject(httpError(401))
  expect(authenticate).toHaveBeenCalledOnce()
  expect(fetcher.calls).toHaveLength(4)
})

it('authenticates again when the new session expires in its turn', async () => {
  const { backend, authenticate, store } = expiredSession(1)
  await advance(5000)
  backend.goDown(() => httpError(401))
  store.now.q0.markStale()
  await advance(5000)
  expect(authenticate).toHaveBeenCalledTimes(2)
  expect(store.now.q0.status).toBe('success')
})

it('fails the requests, and does not loop, when authenticate is refused', async () => {
  captureReports()
  const { authenticate, all } = expiredSession(3, () => {
    throw new Error('signed out')
  })
  await advance(120_000)
  expect(authenticate).toHaveBeenCalledOnce()
  expect(all().map((node) => node.status)).toEqual(['error', 'error', 'error'])
})

it('rides out an outage that begins while authenticating', async () => {
  captureReports()
  let reachable = false
  const { store } = expiredSession(1, (backend) => {
    if (!reachable) throw networkError()
    backend.comeBack()
  })
  await advance(2000)
  reachable = true
  await advance(10_000)
  expect(store.now.q0.status).toBe('success')
})

it('sends a write once more, since a 401 shows that it did not happen', async () => {
  const { backend, store } = expiredSession(0)
  const call = track(store.now.save.trigger('Rex'))
  await advance(1000)
  expect(call.state).toBe('resolved')
  expect(backend.times('save')).toEqual([0, 210])
})

it('renews the session of a poll each time that it expires', async () => {
  const { backend, authenticate, store } = expiredSession(0)
  store.now.feed.watch()
  await advance(1000)
  backend.goDown(() => httpError(401))
  await advance(1000)
  expect(authenticate).toHaveBeenCalledTimes(2)
  expect(store.now.feed.status).toBe('success')
})

it('does not repeat a request that was cancelled meanwhile', async () => {
  const { backend, store } = expiredSession(1)
  await advance(100)
  store.now.q0.cancel()
  await advance(5000)
  expect(backend.times()).toEqual([0])
})

it('leaves a 403 alone', async () => {
  const { backend, authenticate, store } = expiredSession(1)
  backend.goDown(() => httpError(403))
  await advance(5000)
  expect(authenticate).not.toHaveBeenCalled()
  expect(store.now.q0.error.status).toBe(403)
})

it.each([
  [
    'a fetcher',
    (ask) =>
      (_key, { state }) =>
        ask(state),
  ],
  ['a batch', (ask) => batched((_keys, { state }) => [ask(state)], { keyOf: () => 1 })],
])('the retry of %s after authenticate finds the new token in its state', async (_name, fetcherOf) => {
  const tokens = []
  const ask = ({ token }) => {
    tokens.push(token)
    if (token === 'old') throw httpError(401)
    return 'Rex'
  }
  const store = makeStore(
    (set) => ({
      token: 'old',
      api: connection({ authenticate: () => set({ token: 'new' }) }),
      dog: queryFamily(fetcherOf(ask)),
    }),
    viaApi,
  )
  store.now.dog.at(1).watch()
  await advance(10)
  expect([tokens, store.now.dog.at(1).value]).toEqual([['old', 'new'], 'Rex'])
})
