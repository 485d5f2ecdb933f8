import { connection, effect, poll, query, stream } from 'dogged-query'
import { expect, it } from 'vitest'
import {
  advance,
  byHand,
  createBackend,
  httpError,
  makeStore,
  many,
  viaApi,
  withFakeClock,
} from './harness.js'

withFakeClock()

function limited(concurrency, count, queryOptions = {}) {
  const backend = createBackend({ latency: 100 })
  const store = makeStore(
    () => ({
      api: connection({ concurrency }),
      save: effect(backend.endpoint('save')),
      ...many(count, (name) => query(backend.endpoint(name), undefined, queryOptions)),
    }),
    viaApi,
  )
  const stops = Array.from({ length: count }, (_, index) => store.now[`q${index}`].watch())
  return { backend, store, stops }
}

it('keeps to the limit, and serves requests in the order that they came', async () => {
  const { backend } = limited(2, 5)
  await advance(1000)
  expect(backend.requests.map(({ name, at }) => `${name}@${at}`)).toEqual([
    'q0@0',
    'q1@0',
    'q2@100',
    'q3@100',
    'q4@200',
  ])
})

it('counts writes', async () => {
  const { backend, store } = limited(1, 1)
  store.now.save.trigger()
  await advance(1000)
  expect(backend.times()).toEqual([0, 100])
})

it('does not count polls and streams', async () => {
  const hanging = byHand()
  const store = makeStore(
    () => ({
      api: connection({ concurrency: 1 }),
      feed: poll(hanging),
      ticks: stream(async function* (context) {
        yield await hanging(context)
      }),
      dogs: query(() => 'dogs'),
    }),
    viaApi,
  )
  for (const name of ['feed', 'ticks', 'dogs']) store.now[name].watch()
  await advance()
  expect(hanging.calls).toHaveLength(2)
  expect(store.now.dogs.value).toBe('dogs')
})

it('does not count time in the queue against the timeout', async () => {
  const { backend, store } = limited(1, 5, { timeout: 150 })
  await advance(1000)
  expect(backend.times()).toEqual([0, 100, 200, 300, 400])
  expect(store.now.q4.status).toBe('success')
})

it('never sends a request that was cancelled, or lost its reader, in the queue', async () => {
  const { backend, store, stops } = limited(1, 4)
  await advance(50)
  store.now.q1.cancel()
  stops[2]()
  await advance(1000)
  expect(backend.requests).toEqual([
    { name: 'q0', at: 0 },
    { name: 'q3', at: 100 },
  ])
})

it('frees the place of an aborted request whose fetcher ignores its signal', async () => {
  const hanging = byHand()
  const store = makeStore(
    () => ({ api: connection({ concurrency: 1 }), ...many(2, () => query(hanging)) }),
    viaApi,
  )
  store.now.q0.watch()
  store.now.q1.watch()
  await advance()
  store.now.q0.cancel()
  await advance()
  expect(hanging.calls).toHaveLength(2)
})

it('frees the place of a request during its backoff', async () => {
  const { backend, store } = limited(1, 2)
  backend.goDown((name) => name === 'q0' && httpError(500))
  await advance(500)
  expect([store.now.q0.status, store.now.q1.status]).toEqual(['retrying', 'success'])
})

it('does not deadlock a query that depends on another', async () => {
  const store = makeStore(
    () => ({
      api: connection({ concurrency: 1 }),
      user: query(async () => 'Ada'),
      dogs: query(
        async ({ deps }) => `dogs of ${deps[0]}`,
        (state) => [state.user],
      ),
    }),
    viaApi,
  )
  store.now.dogs.watch()
  await advance()
  expect(store.now.dogs.value).toBe('dogs of Ada')
})

it('holds the queue while offline, and keeps to the limit when releasing it', async () => {
  const { backend, store } = limited(2, 200)
  backend.goDown()
  await advance(6000)
  backend.requests.length = 0
  await advance(30_000)
  expect(backend.requests.length).toBeLessThanOrEqual(10)
  backend.comeBack()
  await advance(20_000)
  expect(backend.peak).toBe(2)
  expect(store.now.q199.status).toBe('success')
})
