import { expect, test } from 'vitest'
import { advance, flush, sleep, withFakeClock } from '../support/clock'
import { dogStore } from '../support/dogs'
import { counting, failing, manual, recorded, scripted } from '../support/fetchers'
import { track } from '../support/promises'

withFakeClock()

const onceVisited = { enabled: (s) => s.visits > 0 }

test('nothing starts by itself while a query is disabled', async () => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher, { ...onceVisited, lazy: false, refetchInterval: 100 })
  dogs().watch()
  await flush()
  setBreed('pug')
  dogs().markStale()
  await advance(1000)
  expect(fetcher.calls).toEqual([])
  expect(dogs().status).toBe('idle')
})

test('a needed query loads when it becomes enabled, and one that is not needed does not', async () => {
  const needed = dogStore(counting(), onceVisited)
  const unneeded = dogStore(counting(), onceVisited)
  needed.dogs().watch()
  await flush()
  for (const { store } of [needed, unneeded]) store.setState({ visits: 1 })
  await flush()
  expect([needed.dogs().value, unneeded.dogs().value]).toEqual([1, undefined])
})

test('enabling a query again does not refetch a fresh value', async () => {
  const fetcher = counting()
  const { store, dogs } = dogStore(fetcher, onceVisited)
  dogs().watch()
  for (const visits of [1, 0, 1]) {
    store.setState({ visits })
    await flush()
  }
  expect(fetcher.calls).toHaveLength(1)
})

test('a query disabled in the same update as a key change does not fetch the new key', async () => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher, { enabled: (s) => s.breed !== '' })
  dogs().watch()
  await flush()
  setBreed('')
  await flush()
  expect(fetcher.calls).toHaveLength(1)
  expect([dogs().status, dogs().value]).toEqual(['idle', undefined])
})

test('a query disabled in the tick that made it needed fetches nothing', async () => {
  const fetcher = counting()
  const { store, dogs } = dogStore(fetcher, { enabled: (s) => s.visits === 0 })
  dogs().watch()
  store.setState({ visits: 1 })
  await flush()
  expect(fetcher.calls).toEqual([])
})

test('trigger and load work while a query is disabled', async () => {
  expect(await dogStore(counting(), onceVisited).dogs().trigger()).toBe(1)
  expect(await dogStore(counting(), onceVisited).dogs().load()).toBe(1)
})

test('a trigger on a disabled query settles even if it is outdated', async () => {
  const { dogs, setBreed } = dogStore(
    recorded(() => sleep(100)),
    onceVisited,
  )
  const run = track(dogs().trigger())
  await flush()
  setBreed('pug')
  await advance(1000)
  expect(run.state).not.toBe('pending')
})

test('debounce waits for changes to stop and fetches the last one', async () => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher, { debounce: 300 })
  dogs().watch()
  await advance(1000)
  for (const breed of ['p', 'pu', 'pug']) {
    setBreed(breed)
    await advance(200)
  }
  await advance(1000)
  expect(fetcher.calls.map(({ at, context }) => [at, ...context.deps])).toEqual([
    [0, 'collie'],
    [1700, 'pug'],
  ])
})

test('a debounced key switches at once, outdates the old run and says that it is loading', async () => {
  const fetcher = manual()
  const { dogs, setBreed } = dogStore(fetcher, { debounce: 300, initialValue: 'Lassie' })
  dogs().watch()
  dogs().markStale()
  await advance(1000)
  setBreed('pug')
  await flush()
  expect(fetcher.calls[0].context.signal.aborted).toBe(true)
  expect([dogs().value, dogs().isLoading]).toEqual([undefined, true])
})

test('trigger does not wait for the debounce, and nothing is fetched twice', async () => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher, { debounce: 300 })
  dogs().watch()
  await flush()
  setBreed('pug')
  await advance(100)
  dogs().trigger()
  await advance(1000)
  expect(fetcher.times).toEqual([0, 100])
})

test('unrelated changes do not put off a debounced fetch', async () => {
  const fetcher = counting()
  const { store, dogs, setBreed } = dogStore(fetcher, { debounce: 300 })
  dogs().watch()
  await flush()
  setBreed('pug')
  await advance(200)
  store.setState({ visits: 1 })
  await advance(1000)
  expect(fetcher.times).toEqual([0, 300])
})

test('a debounced fetch is dropped when the last reader leaves first', async () => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher, { debounce: 300 })
  const stop = dogs().watch()
  await flush()
  setBreed('pug')
  await advance(100)
  stop()
  await advance(1000)
  expect(fetcher.times).toEqual([0])
  expect(dogs().isFetching).toBe(false)
})

test('refetchInterval counts from the end of each run', async () => {
  const fetcher = recorded(() => sleep(200))
  dogStore(fetcher, { refetchInterval: 1000 }).dogs().watch()
  await advance(3700)
  expect(fetcher.times).toEqual([0, 1200, 2400, 3600])
})

test('refetchInterval goes on after a run that gave up, and never cuts into its retries', async () => {
  const fetcher = failing()
  dogStore(fetcher, { refetchInterval: 500, retry: 2 }).dogs().watch()
  await advance(2500)
  expect(fetcher.times).toEqual([0, 0, 1000, 1500, 1500, 2500])
})

test('a refetchInterval function follows the value and stops on false', async () => {
  const fetcher = scripted('queued', 'running', 'done')
  const waits = { queued: 5000, running: 1000, done: false }
  dogStore(fetcher, { refetchInterval: (value) => waits[value] })
    .dogs()
    .watch()
  await advance(60_000)
  expect(fetcher.times).toEqual([0, 5000, 6000])
})

test('refetchInterval stops with the last reader and resumes with the next', async () => {
  const fetcher = counting()
  const { dogs } = dogStore(fetcher, { refetchInterval: 1000 })
  const stop = dogs().watch()
  await advance(1500)
  stop()
  await advance(10_000)
  expect(fetcher.times).toEqual([0, 1000])
  dogs().watch()
  await advance(1000)
  expect(fetcher.calls.length).toBeGreaterThan(2)
})

test('a manual trigger restarts the interval instead of adding a second one', async () => {
  const fetcher = counting()
  const { dogs } = dogStore(fetcher, { refetchInterval: 1000 })
  dogs().watch()
  await advance(400)
  dogs().trigger()
  await advance(2100)
  expect(fetcher.times).toEqual([0, 400, 1400, 2400])
})

test('refetchInterval starts from an initial value that needed no fetch', async () => {
  const fetcher = counting()
  dogStore(fetcher, { refetchInterval: 1000, initialValue: 0 }).dogs().watch()
  await advance(2000)
  expect(fetcher.times).toEqual([1000, 2000])
})

test('refetchInterval refreshes only the current key', async () => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher, { refetchInterval: 1000 })
  dogs().watch()
  await advance(500)
  setBreed('pug')
  await advance(2000)
  expect(fetcher.times).toEqual([0, 500, 1500, 2500])
})

test("store defaults apply to a query, and the query's own options win", async () => {
  const inherits = failing()
  const overrides = failing()
  const defaults = { retry: 1, retryDelay: () => 50, lazy: false }
  dogStore(inherits, {}, defaults)
  dogStore(overrides, { retry: 2 }, defaults)
  await advance(1000)
  expect(inherits.times).toEqual([0, 50])
  expect(overrides.times).toEqual([0, 50, 100])
})

test('an option given as undefined falls back to the default', async () => {
  const fetcher = failing()
  dogStore(fetcher, { retry: undefined, timeout: undefined }, { retry: 1 }).dogs().watch()
  await advance(60_000)
  expect(fetcher.calls).toHaveLength(2)
})
