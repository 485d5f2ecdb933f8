import { query } from 'dogged-query'
import { expect, test, vi } from 'vitest'
import { flush, withFakeClock } from '../support/clock'
import { counting, recorded } from '../support/fetchers'
import { storeOf } from '../support/store'

withFakeClock()

test('a set runs only the deps that read a field which it has changed', async () => {
  const [ofBreed, ofTown] = [vi.fn((s) => [s.breed]), vi.fn((s) => [s.town])]
  const store = storeOf(() => ({
    breed: 'collie',
    town: 'Leeds',
    draft: '',
    dogs: query(counting(), ofBreed),
    vets: query(counting(), ofTown),
  }))
  await flush()
  vi.clearAllMocks()
  store.setState({ draft: 'Dear', town: 'Leeds' })
  expect([ofBreed.mock.calls.length, ofTown.mock.calls.length]).toEqual([0, 0])
  store.setState({ breed: 'pug' })
  expect([ofBreed.mock.calls.length, ofTown.mock.calls.length]).toEqual([1, 0])
})

test.each([
  ['get()', (_s, get) => [get().breed]],
  ['a function in the state', (s) => [s.chosen()]],
  ['a field that was missing', (s) => [s.second ?? 'collie']],
  ['the list of fields', (s) => [Object.keys(s).includes('second') ? 'pug' : 'collie']],
  ['a test for a field', (s) => ['second' in s ? 'pug' : 'collie']],
])('deps follow what they read by way of %s', async (_way, deps) => {
  const fetcher = recorded(async ({ deps: [breed] }) => breed)
  const store = storeOf((_set, get) => ({
    breed: 'collie',
    chosen: () => get().breed,
    dogs: query(fetcher, (s) => deps(s, get)),
  }))
  store.getState().dogs.watch()
  await flush()
  expect(store.getState().dogs.value).toBe('collie')
  store.setState({ breed: 'pug', second: 'pug' })
  await flush()
  expect(store.getState().dogs.value).toBe('pug')
})

test('a set that writes an old snapshot over a node, or leaves the node out, leaves the present one there', async () => {
  const store = storeOf(() => ({ draft: '', dogs: query(counting()) }))
  await store.getState().dogs.load()
  const old = store.getState().dogs
  await old.trigger()
  store.setState({ dogs: old })
  expect(store.getState().dogs.value).toBe(2)
  store.setState({ draft: 'Dear' }, true)
  expect(store.getState().dogs.value).toBe(2)
})
