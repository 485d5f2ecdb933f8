import { query } from 'dogged-query'
import { expect, test } from 'vitest'
import { advance, flush, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { dogStore } from '../support/dogs'
import { counting, manual, recorded } from '../support/fetchers'
import { storeOf } from '../support/store'

withFakeClock()

async function requestsFor(first, second) {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher)
  setBreed(first)
  await dogs().load()
  setBreed(second)
  await dogs().load()
  return fetcher.calls.length
}

const shared = { size: 1 }

test.each([
  ['arrays', [1, [2]], [1, [2]]],
  ['objects in another key order', { a: 1, b: { c: 2, d: 3 } }, { b: { d: 3, c: 2 }, a: 1 }],
  ['objects with and without a prototype', { a: 1 }, Object.assign(Object.create(null), { a: 1 })],
  ['dates', new Date(5), new Date(5)],
  ['sets in another order', new Set([1, { a: 2 }]), new Set([{ a: 2 }, 1])],
  ['maps in another order', new Map(Object.entries({ a: 1, b: 2 })), new Map(Object.entries({ b: 2, a: 1 }))],
  ['NaNs', Number.NaN, Number.NaN],
  ['bigints', 10n, 10n],
  ['an object used twice and its copies', [shared, shared], [{ size: 1 }, { size: 1 }]],
])('equal %s are one key', async (_, first, second) => {
  expect(await requestsFor(first, second)).toBe(1)
})

test.each([
  ['a number and its text', 1, '1'],
  ['a number and its bigint', 1, 1n],
  ['null and undefined', null, undefined],
  ['null and NaN', null, Number.NaN],
  ['null and its text', null, 'null'],
  ['the two infinities', Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY],
  ['a date and its text', new Date(5), new Date(5).toJSON()],
  ['a date and its number', new Date(5), 5],
  ['two dates a millisecond apart', new Date(5), new Date(6)],
  ['a set and an array', new Set([1]), [1]],
  ['two sets', new Set([1]), new Set([2])],
  ['a map and an object', new Map([['a', 1]]), { a: 1 }],
  ['an empty array and an empty object', [], {}],
  ['arrays in another order', [1, 2], [2, 1]],
  ['two texts and one with a comma', ['a', 'b'], ['a,b']],
  ['two texts and one with quotes', ['a', 'b'], ['a","b']],
  ['two fields and one with their spelling', { a: 1, b: 2 }, { 'a:1,b': 2 }],
])('%s are different keys', async (_, first, second) => {
  expect(await requestsFor(first, second)).toBe(2)
})

test('an equal key neither restarts a run nor replaces the snapshot', async () => {
  const fetcher = manual()
  const { dogs, setBreed } = dogStore(fetcher)
  setBreed({ size: 'small' })
  dogs().watch()
  await flush()
  const before = dogs()
  setBreed({ size: 'small' })
  await flush()
  expect(dogs()).toBe(before)
  expect(fetcher.calls).toHaveLength(1)
})

test('going back to a fresh key shows its value at once and costs no request', async () => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher)
  dogs().watch()
  await flush()
  setBreed('pug')
  await flush()
  setBreed('collie')
  expect(dogs()).toMatchObject({ status: 'success', value: 1 })
  await flush()
  expect(fetcher.calls).toHaveLength(2)
})

test('going back to a stale key shows its value while it refreshes', async () => {
  const { dogs, setBreed } = dogStore(counting())
  dogs().watch()
  await flush()
  setBreed('pug')
  await advance(31_000)
  setBreed('collie')
  expect(dogs().value).toBe(1)
  await flush()
  expect(dogs().value).toBe(3)
})

test('no subscriber ever sees one key with the value of another', async () => {
  const { store, dogs, setBreed } = dogStore(recorded(async ({ deps: [breed] }) => breed))
  const mismatches = []
  store.subscribe(({ breed, dogs }) => {
    if (dogs.value !== undefined && dogs.value !== breed) mismatches.push([breed, dogs.value])
  })
  dogs().watch()
  for (const breed of ['collie', 'pug', 'husky', 'pug']) {
    setBreed(breed)
    await flush()
    expect(dogs().value).toBe(breed)
  }
  expect(mismatches).toEqual([])
})

test("the key switches in the same update when the store's own action sets it", async () => {
  const store = storeOf((set) => ({
    breed: 'collie',
    choose: (breed) => set(() => ({ breed })),
    dogs: query(counting(), (s) => [s.breed]),
  }))
  await store.getState().dogs.load()
  await flush()
  const seen = []
  store.subscribe((s) => seen.push([s.breed, s.dogs.value]))
  store.getState().choose('pug')
  expect(seen).toEqual([['pug', undefined]])
})

test("one key's failure never shows under the next", async () => {
  const fetcher = recorded(({ deps: [breed] }) =>
    breed === 'collie' ? Promise.reject(new Error('no collies')) : new Promise(() => {}),
  )
  const { store, dogs, setBreed } = dogStore(fetcher)
  dogs().watch()
  await advance(500)
  const seen = []
  store.subscribe((s) => seen.push(s.dogs))
  setBreed('pug')
  await advance(20_000)
  expect(new Set(seen.map((snapshot) => snapshot.status))).toEqual(new Set(['loading']))
  expect(seen.filter((snapshot) => snapshot.error ?? snapshot.lastFailure)).toEqual([])
})

test('a key change fetches nothing for a query that nobody needs', async () => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher)
  setBreed('pug')
  await flush()
  expect(fetcher.calls).toEqual([])
  expect(dogs().status).toBe('idle')
})

test('a fetcher that reads a field missing from its dependencies draws one warning', async () => {
  const warnings = captureConsole('warn')
  const { dogs } = dogStore(recorded(({ state }) => [state.breed, state.visits]))
  await dogs().trigger()
  await dogs().trigger()
  expect(warnings).toHaveLength(1)
  expect(warnings[0]).toMatch(/dogs/)
  expect(warnings[0]).toMatch(/visits/)
})

test('reading listed fields, parts of them, actions and nodes draws no warning', async () => {
  const warnings = captureConsole('warn')
  const store = storeOf(() => ({
    filter: { breed: 'collie' },
    describe: () => 'dogs',
    user: query(async () => 'ann'),
    dogs: query(
      ({ state }) => [state.filter.breed, state.describe(), state.user.value],
      (s) => [s.filter.breed, s.user],
    ),
  }))
  expect(await store.getState().dogs.load()).toEqual(['collie', 'dogs', 'ann'])
  expect(warnings).toEqual([])
})
