import { dehydrate, effect, hydrate, infiniteQuery, query, queryFamily } from 'dogged-query'
import { expect, test } from 'vitest'
import { advance, flush, START, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { dogStore } from '../support/dogs'
import { counting, failing, manual, recorded, scripted } from '../support/fetchers'
import { storeOf } from '../support/store'

withFakeClock()

const overTheWire = (data) => JSON.parse(JSON.stringify(data))

async function served(value) {
  const { store, dogs } = dogStore(scripted(value))
  await dogs().load()
  return dehydrate(store)
}

test('a hydrated value shows at once, keeps its age and is not fetched while fresh', async () => {
  const data = overTheWire(await served(['Rex']))
  await advance(10_000)
  const fetcher = counting()
  const { store, dogs } = dogStore(fetcher)
  hydrate(store, data)
  expect(dogs()).toMatchObject({ status: 'success', value: ['Rex'], updatedAt: START })
  dogs().watch()
  await flush()
  expect(fetcher.calls).toEqual([])
})

test('a hydrated value that has gone stale is refreshed by its first reader', async () => {
  const data = await served('old')
  await advance(31_000)
  const { store, dogs } = dogStore(scripted('new'))
  hydrate(store, data)
  expect(await dogs().load()).toBe('new')
})

test('an eager query that is hydrated as the store is made fetches nothing', async () => {
  const data = await served('Rex')
  const fetcher = counting()
  const { store, dogs } = dogStore(fetcher, { lazy: false })
  hydrate(store, data)
  await flush()
  expect([dogs().status, dogs().value, fetcher.calls.length]).toEqual(['success', 'Rex', 0])
})

test('dehydrated data is plain and keeps values as they are', async () => {
  const value = { born: new Date(5), tags: new Set(['good']) }
  const data = await served(value)
  expect(structuredClone(data)).toStrictEqual(data)
  const { store, dogs } = dogStore(manual())
  hydrate(store, structuredClone(data))
  expect(dogs().value).toEqual(value)
})

test.each([undefined, null])('a value of %s survives the trip', async (value) => {
  const { store, dogs } = dogStore(manual())
  hydrate(store, overTheWire(await served(value)))
  expect([dogs().status, dogs().value]).toEqual(['success', value])
})

test('hydration replaces older data and never newer data', async () => {
  const older = await served('older')
  await advance(1000)
  const { store, dogs } = dogStore(scripted('mine'))
  await dogs().load()
  await advance(31_000)
  const newer = await served('newer')
  hydrate(store, older)
  expect(dogs().value).toBe('mine')
  hydrate(store, newer)
  expect(dogs().value).toBe('newer')
})

test('hydrated data replaces an initial value, though the store was made later', async () => {
  const data = await served('from the server')
  await advance(1000)
  const { store, dogs } = dogStore(manual(), { initialValue: 'initial' })
  hydrate(store, data)
  expect(dogs().value).toBe('from the server')
})

test('hydrated data shows only under its own key', async () => {
  const { store, dogs, setBreed } = dogStore(manual())
  setBreed('pug')
  hydrate(store, await served('collies'))
  expect(dogs().value).toBeUndefined()
  setBreed('collie')
  expect(dogs().value).toBe('collies')
})

test('hydration brings a failed query back', async () => {
  const { store, dogs } = dogStore(failing(), { retry: false })
  dogs().watch()
  await advance(10)
  hydrate(store, await served('Rex'))
  expect([dogs().status, dogs().value, dogs().error]).toEqual(['success', 'Rex', undefined])
})

test('statuses, errors, writes and plain state are not dehydrated', async () => {
  const store = storeOf(() => ({
    token: 'secret token',
    failed: query(failing(new Error('secret failure')), () => [], { retry: false }),
    loading: query(manual()),
    save: effect(async () => 'secret result'),
  }))
  store.getState().failed.watch()
  store.getState().loading.watch()
  await store.getState().save.trigger('secret input')
  await flush()
  expect(JSON.stringify(dehydrate(store))).not.toMatch(/secret|status|error/)
})

test('family entries come back under their keys, even keys that JSON cannot carry', async () => {
  const creator = () => ({ walks: queryFamily(counting()) })
  const [server, client] = [storeOf(creator), storeOf(creator)]
  const key = { day: new Date(5), dogs: new Set(['Rex']) }
  await server.getState().walks.at(key).load()
  hydrate(client, overTheWire(dehydrate(server)))
  expect(client.getState().walks.at(key).value).toBe(1)
  expect([...client.getState().walks.entries()].map(([found]) => found)).toEqual([key])
})

test('hydrated pages go on from their cursors', async () => {
  const creator = () => ({
    list: infiniteQuery(
      async ({ cursor }) => `page ${cursor}`,
      () => [],
      { firstCursor: 0, nextCursor: (_, { cursor }) => cursor + 1 },
    ),
  })
  const [server, client] = [storeOf(creator), storeOf(creator)]
  await server.getState().list.load()
  await server.getState().list.loadNext()
  hydrate(client, overTheWire(dehydrate(server)))
  expect(client.getState().list.hasNext).toBe(true)
  await client.getState().list.loadNext()
  expect(client.getState().list.value).toEqual(['page 0', 'page 1', 'page 2'])
})

test('a query hydrated together with its dependency is fresh', async () => {
  const fetcher = recorded(async () => ({ name: 'ann' }))
  const creator = () => ({ dogs: query(fetcher, (s) => [s.owner]), owner: query(fetcher) })
  const [server, client] = [storeOf(creator), storeOf(creator)]
  await server.getState().dogs.load()
  hydrate(client, overTheWire(dehydrate(server)))
  client.getState().dogs.watch()
  await flush()
  expect(fetcher.calls).toHaveLength(2)
})

test('data for a field that the store lacks adds nothing to it', async () => {
  captureConsole('warn')
  const store = storeOf(() => ({ cats: query(manual()) }))
  hydrate(store, await served('Rex'))
  expect(Object.keys(store.getState())).toEqual(['cats'])
})

test('malformed data costs one warning, and the query lives on', async () => {
  const warnings = captureConsole('warn')
  const { store, dogs } = dogStore(counting())
  hydrate(store, { dogs: { entries: 'nonsense' } })
  expect(warnings).toHaveLength(1)
  expect(warnings[0]).toContain('dogs')
  expect(await dogs().load()).toBe(1)
})
