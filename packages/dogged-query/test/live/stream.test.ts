import { connection, disposeQueries, query, stream } from 'dogged-query'
import { expect, it, vi } from 'vitest'
import {
  advance,
  advanceTo,
  createBackend,
  history,
  httpError,
  makeStore,
  networkError,
  track,
  viaApi,
  withFakeClock,
} from '../connection/harness.js'
import { handFed } from './hand-fed.js'

withFakeClock()

async function watched(options?, source = handFed()) {
  const store = makeStore(
    () => ({ api: connection(), room: 'a', ticks: stream(source, (state) => [state.room], options) }),
    viaApi,
  )
  const stop = store.now.ticks.watch()
  await advance()
  return { source, store, stop }
}

it('makes each item the value, and stays in success', async () => {
  const { source, store } = await watched()
  const seen = history(store, (state) => [state.ticks.status, state.ticks.value])
  for (const item of [1, null, 3]) await source.last().send(item)
  expect(seen).toEqual([
    ['loading', undefined],
    ['success', 1],
    ['success', null],
    ['success', 3],
  ])
  expect(source.opened).toHaveLength(1)
})

it('reopens 1 s after it ends, from the last item, without leaving success', async () => {
  const { source, store } = await watched()
  await source.last().send('one')
  const statuses = history(store, (state) => [state.ticks.status, state.api.status])
  await advance(5000)
  await source.last().end()
  await advance(1000)
  expect(source.times()).toEqual([0, 6000])
  expect(source.last().previous).toBe('one')
  expect(statuses).toEqual([['success', 'online']])
})

it('does not spin on a source that ends at once with nothing', async () => {
  const source = vi.fn(async function* () {})
  await watched({ interval: 500 }, source)
  await advance(2000)
  expect(source).toHaveBeenCalledTimes(5)
})

it('reopens on the schedule of the connection when it throws', async () => {
  const { source, store } = await watched()
  await source.last().send('one')
  for (const wait of [1000, 3000, 3000, 3000]) {
    await source.last().fail(networkError())
    expect(store.now.ticks).toMatchObject({ status: 'paused', value: 'one' })
    await advance(wait)
  }
  expect(source.times()).toEqual([0, 1000, 4000, 7000, 10_000])
  expect(source.last().previous).toBe('one')
})

it('brings the connection online with its first item, while it stays open', async () => {
  const { source, store } = await watched()
  for (const wait of [1000, 3000, 3000]) {
    await source.last().fail(networkError())
    await advance(wait)
  }
  expect(store.now.api.status).toBe('offline')
  await source.last().send('back')
  expect([store.now.api.status, store.now.ticks.status]).toEqual(['online', 'success'])
  await source.last().fail(networkError())
  await advance(1000)
  expect(source.times()).toEqual([0, 1000, 4000, 7000, 8000])
})

it('treats a source that throws synchronously as one that failed', async () => {
  const source = vi.fn(() => {
    throw networkError()
  })
  await watched({}, source)
  await advance(7000)
  expect(source).toHaveBeenCalledTimes(4)
})

it('is reopened when silent for its timeout, which each item starts again', async () => {
  const { source, store } = await watched({ timeout: 5000 })
  for (const item of [1, 2, 3]) {
    await advance(4000)
    await source.last().send(item)
  }
  const dead = source.last()
  await advanceTo(18_000)
  expect(source.times()).toEqual([0, 18_000])
  expect(dead.signal.reason.name).toBe('TimeoutError')
  await dead.send('from the dead socket')
  expect(store.now.ticks.value).toBe(3)
})

it('may be silent for ever with a timeout of Infinity', async () => {
  const { source } = await watched({ timeout: Number.POSITIVE_INFINITY })
  await advance(86_400_000)
  expect(source.times()).toEqual([0])
})

it('ends in error on a failure that cannot succeed again', async () => {
  const { source, store } = await watched()
  await source.last().send('one')
  await source.last().fail(httpError(403))
  await advance(120_000)
  expect(store.now.ticks).toMatchObject({ status: 'error', value: 'one', error: { status: 403 } })
  expect(source.opened).toHaveLength(1)
})

it.each([
  ['the last reader leaves', ({ stop }) => stop()],
  ['it is cancelled', ({ store }) => store.now.ticks.cancel()],
  ['the store is disposed of', ({ store }) => disposeQueries(store)],
])('aborts and closes its source when %s', async (_name, act) => {
  const made = await watched()
  const { source, store } = made
  await source.last().send('one')
  act(made)
  await advance()
  expect(source.last().signal.aborted).toBe(true)
  await source.last().send('late')
  await advance(200_000)
  expect(source.last().closed).toBe(true)
  expect(store.now.ticks.value).not.toBe('late')
  expect(source.opened).toHaveLength(1)
})

it('never shows an item of the old key under the new one', async () => {
  const { source, store } = await watched()
  await source.last().send('a1')
  store.setState({ room: 'b' })
  await advance()
  await source.opened[0].send('a2')
  expect(store.now.ticks.value).toBeUndefined()
  await source.last().send('b1')
  expect(store.now.ticks.value).toBe('b1')
})

it('gives load its first item and then closes', async () => {
  const source = handFed()
  const store = makeStore(() => ({ ticks: stream(source) }))
  const load = track(store.now.ticks.load())
  await advance()
  await source.last().send('one')
  expect(load.value).toBe('one')
  expect(source.last().signal.aborted).toBe(true)
})

it('stays open while the connection recovers from the failure of another request', async () => {
  const source = handFed()
  const backend = createBackend({ down: true })
  const store = makeStore(
    () => ({
      api: connection(),
      ticks: stream(source, undefined, { staleTime: 0 }),
      dogs: query(backend.endpoint('dogs')),
    }),
    viaApi,
  )
  store.now.ticks.watch()
  await advance()
  await source.last().send('one')
  store.now.dogs.watch()
  await advance(5000)
  backend.comeBack()
  await advance(5000)
  expect(store.now.dogs.status).toBe('success')
  expect(source.opened.map((opening) => opening.signal.aborted)).toEqual([false])
})
