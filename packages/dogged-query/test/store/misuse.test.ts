import { effect, infiniteQuery, markQueriesStale, query, queryFamily } from 'dogged-query'
import { expect, test } from 'vitest'
import { createStore } from 'zustand/vanilla'
import { flush, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { dogStore } from '../support/dogs'
import { counting } from '../support/fetchers'
import { storeOf } from '../support/store'

withFakeClock()

const fetchDogs = async () => ['Rex']
const none = () => []

/** The message of what `action` throws or rejects with. */
async function refusal(action) {
  captureConsole('error')
  try {
    await action()
  } catch (error) {
    return error.message
  }
  expect.unreachable('nothing was refused')
}

test.each([
  ['query', () => query(fetchDogs), (node) => node.trigger()],
  ['family', () => queryFamily(fetchDogs), (node) => node.at(1)],
  ['effect', () => effect(fetchDogs), (node) => node.trigger()],
])('an unbound %s says how to bind it', async (_, make, act) => {
  const withoutMiddleware = createStore(() => ({ node: make() }))
  expect(await refusal(() => act(withoutMiddleware.getState().node))).toMatch(/queries\(/)
  const nested = storeOf(() => ({ group: { node: make() } }))
  expect(await refusal(() => act(nested.getState().group.node))).toMatch(/top.level/)
})

test('a store function given a store without the middleware says so', async () => {
  expect(await refusal(() => markQueriesStale(createStore(() => ({}))))).toMatch(/queries\(/)
})

test('a cycle of dependencies is refused with its path', async () => {
  const message = await refusal(() =>
    storeOf(() => ({
      owner: query(fetchDogs, (s) => [s.walks]),
      dogs: query(fetchDogs, (s) => [s.owner]),
      walks: query(fetchDogs, (s) => [s.dogs]),
    }))
      .getState()
      .owner.load(),
  )
  expect(message).toMatch(/cycle/i)
  expect(message).toMatch(
    /owner\W+walks\W+dogs\W+owner|walks\W+dogs\W+owner\W+walks|dogs\W+owner\W+walks\W+dogs/,
  )
})

test('a cycle that appears later is refused, and the query works again once it is gone', async () => {
  const store = storeOf(() => ({ loop: false, dogs: query(fetchDogs, (s) => (s.loop ? [s.dogs] : [])) }))
  const message = await refusal(() => {
    store.setState({ loop: true })
    return store.getState().dogs.load()
  })
  expect(message).toMatch(/dogs\W+dogs/)
  store.setState({ loop: false })
  expect(await store.getState().dogs.load()).toEqual(['Rex'])
})

class Breed {}
const cyclic = { name: 'collie' }
cyclic.related = [cyclic]

test.each([
  ['a function', () => 'collie', /function/i],
  ['a symbol', Symbol('collie'), /symbol/i],
  ['a class instance', new Breed(), /Breed/],
  ['a nested RegExp', { match: [/collie/] }, /RegExp/],
  ['a cyclic object', cyclic, /cycl|circular|itself/i],
])('%s in a key is refused by name', async (_, key, cause) => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher)
  const inQuery = await refusal(() => {
    setBreed(key)
    return dogs().load()
  })
  const { dog } = storeOf(() => ({ dog: queryFamily(fetcher) })).getState()
  const inFamily = await refusal(() => dog.at(key).load())
  expect(inQuery).toMatch(/dogs/)
  expect(inFamily).toMatch(/dog\b/)
  expect(inQuery).toMatch(cause)
  expect(inFamily).toMatch(cause)
  expect(fetcher.calls).toEqual([])
})

test('a refused key loses no cached value', async () => {
  const { dogs, setBreed } = dogStore(counting())
  await dogs().load()
  await refusal(() => {
    setBreed(new Breed())
    return dogs().load()
  })
  setBreed('collie')
  await flush()
  expect(dogs()).toMatchObject({ status: 'success', value: 1 })
})

test('dependencies that are not a list are refused', async () => {
  const message = await refusal(() =>
    storeOf(() => ({ breed: 'collie', dogs: query(fetchDogs, (s) => s.breed) }))
      .getState()
      .dogs.load(),
  )
  expect(message).toMatch(/dogs/)
  expect(message).toMatch(/array|list/)
})

test('a whole family among the dependencies is refused', async () => {
  const message = await refusal(() =>
    storeOf(() => ({ dog: queryFamily(fetchDogs), walks: query(fetchDogs, (s) => [s.dog]) }))
      .getState()
      .walks.load(),
  )
  expect(message).toMatch(/walks/)
})

test.each([
  ['retry', -1],
  ['retry', Number.NaN],
  ['retry', '3'],
  ['retry', true],
  ['retryDelay', 1000],
  ['timeout', -1],
  ['timeout', false],
  ['staleTime', Number.NaN],
  ['staleTime', '30s'],
  ['gcTime', -5],
  ['debounce', null],
  ['refetchInterval', -1],
  ['refetchInterval', 'often'],
  ['enabled', false],
  ['lazy', 'no'],
  ['refetchOnFocus', 'always'],
  ['refetchOnReconnect', 1],
])('%s: %s is refused where it is given', (name, value) => {
  expect(() => query(fetchDogs, none, { [name]: value })).toThrow(name)
  expect(() => queryFamily(fetchDogs, none, { [name]: value })).toThrow(name)
})

test('a bad store-wide default is refused', () => {
  expect(() => storeOf(() => ({ dogs: query(fetchDogs) }), { staleTime: -1 })).toThrow('staleTime')
})

test.each([
  ['retry', -1],
  ['timeout', Number.NaN],
  ['serial', 'yes'],
  ['invalidates', []],
  ['onSuccess', 'toast'],
])("an effect's %s: %s is refused where it is given", (name, value) => {
  expect(() => effect(fetchDogs, { [name]: value })).toThrow(name)
})

test.each([
  ['nextCursor', undefined],
  ['previousCursor', 3],
  ['maxPages', 0],
  ['maxPages', -1],
])("a paged query's %s: %s is refused where it is given", (name, value) => {
  const options = { firstCursor: 0, nextCursor: () => null, [name]: value }
  expect(() => infiniteQuery(fetchDogs, none, options)).toThrow(name)
})

test('a fetcher that is not a function is refused', () => {
  expect(() => query('/dogs')).toThrow(/function/)
  expect(() => effect(undefined)).toThrow(/function/)
})

test('options in the place of the dependencies are refused', () => {
  expect(() => query(fetchDogs, { retry: 1 })).toThrow(/deps|dependencies/)
})

test('a bad staleTime for load is refused', async () => {
  expect(await refusal(() => dogStore(counting()).dogs().load({ staleTime: -1 }))).toMatch(/staleTime/)
})
