import { expect, test } from 'vitest'
import { advance, flush, withFakeClock } from '../support/clock'
import { dogStore } from '../support/dogs'
import { counting, failing, manual, scripted } from '../support/fetchers'

withFakeClock()

test('a listener gets each new snapshot until it is stopped', async () => {
  const { dogs } = dogStore(counting())
  const seen = []
  const stop = dogs().watch((snapshot) => seen.push(snapshot))
  await flush()
  expect(seen.map((snapshot) => snapshot.status)).toEqual(['loading', 'success'])
  expect(seen.at(-1)).toBe(dogs())
  stop()
  await dogs().trigger()
  expect(seen).toHaveLength(2)
})

test('a listener hears nothing of unrelated state', async () => {
  const { store, dogs } = dogStore(counting())
  await dogs().load()
  const seen = []
  dogs().watch((snapshot) => seen.push(snapshot))
  store.setState({ visits: 1 })
  await flush()
  expect(seen).toEqual([])
})

test('one function watching twice counts as two readers', async () => {
  const { dogs } = dogStore(counting())
  const values = []
  const listener = ({ value }) => values.push(value)
  const stop = dogs().watch(listener)
  dogs().watch(listener)
  await flush()
  stop()
  dogs().markStale()
  await flush()
  expect(values.at(-1)).toBe(2)
})

test('stopping twice does not take another reader away', async () => {
  const { dogs } = dogStore(counting())
  const stop = dogs().watch()
  dogs().watch()
  await flush()
  stop()
  stop()
  await flush()
  dogs().markStale()
  await flush()
  expect(dogs().value).toBe(2)
})

test('becoming needed loads a stale value but not a fresh one', async () => {
  const fetcher = counting()
  const { dogs } = dogStore(fetcher)
  await dogs().load()
  await advance(29_999)
  const stop = dogs().watch()
  await flush()
  stop()
  await advance(2)
  dogs().watch()
  await flush()
  expect(fetcher.times).toEqual([0, 30_001])
})

test('becoming needed loads a failed query even though its value is fresh', async () => {
  const { dogs } = dogStore(scripted('Rex', new Error('down'), 'Fido'), { retry: false })
  await dogs().load()
  dogs().trigger()
  await flush()
  dogs().watch()
  await flush()
  expect(dogs()).toMatchObject({ status: 'success', value: 'Fido' })
})

test.each([
  ['stale', counting],
  ['failed', failing],
])('neither time nor a further reader reloads a %s query that is already needed', async (_, makeFetcher) => {
  const fetcher = makeFetcher()
  const { dogs } = dogStore(fetcher, { retry: false })
  dogs().watch()
  await advance(3_600_000)
  dogs().watch()
  await flush()
  expect(fetcher.times).toEqual([0])
})

test('no call is made between one reader leaving and the next arriving, who gets a new run', async () => {
  const fetcher = failing()
  const { dogs } = dogStore(fetcher)
  const stop = dogs().watch()
  await advance(2000)
  stop()
  await advance(60_000)
  expect(dogs().isFetching).toBe(false)
  dogs().watch()
  await advance(15_000)
  expect(fetcher.times).toEqual([0, 0, 1000, 62_000, 62_000, 63_000, 65_000, 69_000, 77_000])
})

test('a request in flight when the last reader leaves fills the cache', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher)
  const stop = dogs().watch()
  await flush()
  stop()
  await flush()
  expect(fetcher.last.context.signal.aborted).toBe(false)
  fetcher.last.resolve('Rex')
  await flush()
  expect(dogs()).toMatchObject({ status: 'success', value: 'Rex' })
})

test('a request that fails after the last reader left is not retried', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher)
  const stop = dogs().watch()
  await flush()
  stop()
  await flush()
  fetcher.last.reject(new Error('down'))
  await advance(60_000)
  expect(fetcher.calls).toHaveLength(1)
  expect(dogs().isFetching).toBe(false)
})

test('a reader that arrives during an abandoned request adopts it, retries and all', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher)
  const stop = dogs().watch()
  await flush()
  stop()
  await advance(10)
  dogs().watch()
  await flush()
  expect(fetcher.calls).toHaveLength(1)
  fetcher.last.reject(new Error('down'))
  await flush()
  expect(fetcher.last.context.attempt).toBe(1)
})

test('a reader that leaves and returns in one tick keeps the retry schedule', async () => {
  const fetcher = failing()
  const { dogs } = dogStore(fetcher)
  const stop = dogs().watch()
  await advance(500)
  stop()
  dogs().watch()
  await advance(60_000)
  expect(fetcher.times).toEqual([0, 0, 1000, 3000, 7000, 15_000])
})

test('a reader that leaves and returns in one tick does not reload a stale value', async () => {
  const fetcher = counting()
  const { dogs } = dogStore(fetcher, { staleTime: 0 })
  const stop = dogs().watch()
  await advance(500)
  stop()
  dogs().watch()
  await flush()
  expect(fetcher.calls).toHaveLength(1)
})

test('an unsettled trigger keeps the retries going after the last watcher leaves', async () => {
  const fetcher = failing()
  const { dogs } = dogStore(fetcher)
  const stop = dogs().watch()
  dogs().trigger()
  await advance(500)
  stop()
  await advance(60_000)
  expect(fetcher.calls).toHaveLength(6)
})

test('a settled trigger is no longer a reader', async () => {
  const fetcher = counting()
  const { dogs } = dogStore(fetcher)
  await dogs().trigger()
  await flush()
  dogs().markStale()
  await flush()
  expect(fetcher.calls).toHaveLength(1)
})

test('lazy: false loads with no reader and follows its key', async () => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher, { lazy: false })
  await flush()
  expect(dogs().value).toBe(1)
  setBreed('pug')
  await flush()
  dogs().markStale()
  await flush()
  expect(fetcher.calls.map((call) => call.context.deps)).toEqual([['collie'], ['pug'], ['pug']])
})

test('markStale on a query that nobody needs waits for its next reader', async () => {
  const fetcher = counting()
  const { dogs } = dogStore(fetcher, { staleTime: Number.POSITIVE_INFINITY })
  await dogs().load()
  await flush()
  dogs().markStale()
  await advance(1000)
  expect(dogs()).toMatchObject({ status: 'success', value: 1 })
  dogs().watch()
  await flush()
  expect(fetcher.times).toEqual([0, 1000])
})

test('reset forgets every key, and loads again only if it is needed', async () => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher)
  await dogs().load()
  setBreed('pug')
  await dogs().load()
  await flush()
  dogs().reset()
  await flush()
  expect([dogs().status, dogs().value, dogs().updatedAt]).toEqual(['idle', undefined, undefined])
  setBreed('collie')
  expect(dogs().value).toBeUndefined()
  dogs().watch()
  await flush()
  dogs().reset()
  expect(dogs().value).toBeUndefined()
  await flush()
  expect(dogs().value).toBe(4)
  expect(fetcher.last.context.previous).toBeUndefined()
})
