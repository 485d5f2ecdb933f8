import { expect, test } from 'vitest'
import { advance, flush, START, withFakeClock } from '../support/clock'
import { dogStore } from '../support/dogs'
import { counting, failing, manual, recorded, scripted } from '../support/fetchers'

withFakeClock()

test('a query that nobody needs is idle and fetches nothing', async () => {
  const fetcher = counting()
  const { dogs } = dogStore(fetcher)
  await advance(60_000)
  expect(fetcher.calls).toEqual([])
  expect(dogs()).toMatchObject({ status: 'idle', isFetching: false, isLoading: false })
  for (const field of ['value', 'error', 'updatedAt', '__trigger']) expect(dogs()[field]).toBeUndefined()
})

test('a first load goes from loading to success and records when the value arrived', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher)
  dogs().watch()
  await advance(250)
  expect(dogs()).toMatchObject({ status: 'loading', isFetching: true, isLoading: true })
  fetcher.last.resolve(['Rex'])
  await flush()
  expect(dogs()).toMatchObject({
    status: 'success',
    value: ['Rex'],
    isFetching: false,
    isLoading: false,
    updatedAt: START + 250,
  })
})

test('the value stays through a refresh, its retries and its failure', async () => {
  const { dogs } = dogStore(scripted('Rex', new Error('down')))
  await dogs().load()
  const seen = []
  dogs().watch((snapshot) => seen.push(snapshot))
  dogs().trigger()
  await advance(15_000)
  expect([...new Set(seen.map((snapshot) => snapshot.status))]).toEqual(['loading', 'retrying', 'error'])
  for (const snapshot of seen)
    expect(snapshot).toMatchObject({ value: 'Rex', isLoading: false, updatedAt: START })
})

test('error is set only in status error', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher, { retry: false })
  dogs().watch()
  await flush()
  fetcher.last.reject(new Error('down'))
  await flush()
  expect(dogs().error).toEqual(new Error('down'))
  dogs().trigger()
  await flush()
  expect(dogs().status).toBe('loading')
  expect(dogs().error).toBeUndefined()
})

test.each([undefined, null, false, 0, ''])('%j is a value like any other', async (value) => {
  const fetcher = recorded(async () => value)
  const { dogs } = dogStore(fetcher)
  expect(await dogs().load()).toBe(value)
  expect(await dogs().load()).toBe(value)
  expect(fetcher.calls).toHaveLength(1)
  expect(dogs().status).toBe('success')
  const statuses = []
  dogs().watch(({ isFetching, isLoading }) => statuses.push({ isFetching, isLoading }))
  await dogs().trigger()
  expect(statuses).toContainEqual({ isFetching: true, isLoading: false })
})

test('a fetcher may return without a promise', async () => {
  expect(
    await dogStore(recorded(() => 'Rex'))
      .dogs()
      .load(),
  ).toBe('Rex')
})

test('a fetcher that throws synchronously is retried like one that rejects', async () => {
  const fetcher = recorded(() => {
    throw new Error('down')
  })
  const { dogs } = dogStore(fetcher)
  dogs().trigger()
  await advance(15_000)
  expect(fetcher.calls).toHaveLength(6)
  expect(dogs().error).toEqual(new Error('down'))
})

test.each(['down', 0, false, { code: 7 }])('a thrown %j is handed on as it is', async (thrown) => {
  const { dogs } = dogStore(failing(thrown), { retry: false })
  await expect(dogs().load()).rejects.toBe(thrown)
  expect(dogs().status).toBe('error')
  expect(dogs().error).toBe(thrown)
})

test.each([null, undefined])('a thrown %s becomes an Error', async (thrown) => {
  const { dogs } = dogStore(
    recorded(() => Promise.reject(thrown)),
    { retry: false },
  )
  await expect(dogs().load()).rejects.toBeInstanceOf(Error)
  expect(dogs().error).toBeInstanceOf(Error)
})

test('the fetcher gets the state, the dependencies, a signal and the attempt', async () => {
  const fetcher = counting()
  await dogStore(fetcher).dogs().load()
  const { state, deps, signal, attempt, previous } = fetcher.last.context
  expect([state.breed, deps, attempt, previous]).toEqual(['collie', ['collie'], 0, undefined])
  expect(signal).toBeInstanceOf(AbortSignal)
})

test('a retry sees the store as it was when the run began', async () => {
  const fetcher = failing()
  const { store, dogs } = dogStore(fetcher)
  dogs().watch()
  await flush()
  store.setState({ visits: 1 })
  await advance(1000)
  expect(fetcher.last.context.attempt).toBe(2)
  expect(fetcher.last.context.state).toHaveProperty('visits', 0)
})

test('previous is the last value fetched for this key, never for another', async () => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher)
  await dogs().trigger()
  await dogs().trigger()
  setBreed('pug')
  await dogs().trigger()
  setBreed('collie')
  await dogs().trigger()
  expect(fetcher.calls.map((call) => call.context.previous)).toEqual([undefined, 1, undefined, 2])
})

test('setValue writes a fresh value, given plainly or by an updater', async () => {
  const fetcher = counting()
  const { dogs } = dogStore(fetcher)
  await advance(500)
  dogs().setValue(['Rex'])
  dogs().setValue((names) => [...names, 'Fido'])
  expect(dogs()).toMatchObject({ status: 'success', value: ['Rex', 'Fido'], updatedAt: START + 500 })
  dogs().watch()
  await flush()
  expect(fetcher.calls).toEqual([])
})

test('setValue clears an error', async () => {
  const { dogs } = dogStore(failing(), { retry: false })
  dogs().watch()
  await flush()
  dogs().setValue('Rex')
  expect(dogs().status).toBe('success')
  expect(dogs().error).toBeUndefined()
})

test('initialValue is a fresh value for the first key alone', async () => {
  const fetcher = manual()
  const { dogs, setBreed } = dogStore(fetcher, { initialValue: ['Lassie'] })
  expect(dogs()).toMatchObject({ status: 'success', value: ['Lassie'] })
  dogs().watch()
  await flush()
  expect(fetcher.calls).toEqual([])
  setBreed('pug')
  expect(dogs().value).toBeUndefined()
  await flush()
  expect(fetcher.calls).toHaveLength(1)
})

test('initialValue goes stale like a fetched value', async () => {
  const { dogs } = dogStore(scripted('fetched'), { initialValue: 'initial' })
  await advance(30_001)
  expect(await dogs().load()).toBe('fetched')
})
