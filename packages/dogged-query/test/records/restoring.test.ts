import {
  bindFields,
  connection,
  dehydrate,
  disposeQueries,
  effect,
  field,
  hydrate,
  query,
  records,
  resetQueries,
} from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { saveQueries } from 'dogged-query/saving'
import { describe, expect, test } from 'vitest'
import { immer } from 'zustand/middleware/immer'
import { advance, flush, sleep, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { manual } from '../support/fetchers'
import { createStorage } from '../support/storage'
import { storeOf } from '../support/store'
import { fido, holdDogs, liked, names, openKennel, renamed, rex } from './kennel'

withFakeClock()

/** What outlasts a reload: the server, the saved queries and the outbox's storage. */
function createDevice({ isAsync = false } = {}) {
  const server = { dog: rex(), isDown: false }
  const calls = new Map()
  const storage = createStorage({}, { latency: isAsync ? 5 : 0 })
  const outbox = createOutbox({
    name: 'kennel',
    storage: {
      entries: async () => [...calls],
      set: async (key, text) => void calls.set(key, text),
      del: async (key) => void calls.delete(key),
    },
  })
  const ask = (answer) => async () => {
    await sleep(10)
    if (server.isDown) throw new TypeError('Failed to fetch')
    return structuredClone(answer())
  }
  const api = field('api', connection())
  const dogs = field(
    'dogs',
    records((dog) => dog.id),
  )
  const holds = (value, { hold }) => hold(dogs, value)
  const list = field('list', query({ fetch: ask(() => [server.dog, fido()]), holds }))
  const detail = field('detail', query({ fetch: ask(() => server.dog), holds }))
  const like = field(
    'like',
    effect(
      ask(() => void server.dog.likes++),
      { outbox, optimistic: (_, { patch }) => patch(dogs.at(1), liked) },
    ),
  )
  async function open() {
    const store = storeOf(() => ({}), { connection: api, owner: () => 'ann' })
    bindFields(store, like)
    saveQueries(store, { name: 'kennel', storage })
    await advance(100)
    const get = (selector) => selector(store.getState())
    const close = async () => {
      await advance(500)
      disposeQueries(store)
    }
    const loadAll = async () => {
      for (const one of [list, detail]) get(one).trigger()
      await advance(10)
    }
    return { store, get, close, loadAll, likes: () => [get(list).value[0].likes, get(detail).value.likes] }
  }
  return { server, storage, open, dogs, list, detail, like }
}

describe.each([
  ['a storage that answers at once', false],
  ['a slow storage', true],
])('after a reload from %s', (_, isAsync) => {
  test('a change is there, and the copies are found again', async () => {
    const { open, dogs, list, detail } = createDevice({ isAsync })
    const first = await open()
    await first.loadAll()
    first.get(dogs.at(1)).update(renamed('Max'))
    first.get(dogs.at(2)).remove()
    await first.close()
    const { get } = await open()
    expect([names(get(list).value), get(detail).value.name]).toEqual([['Max'], 'Max'])
    get(dogs.at(1)).update(renamed('Spot'))
    expect([names(get(list).value), get(detail).value.name]).toEqual([['Spot'], 'Spot'])
  })

  test('queued changes are back exactly once, and stay when they are sent', async () => {
    const { open, server, like, storage } = createDevice({ isAsync })
    const first = await open()
    await first.loadAll()
    server.isDown = true
    first.get(like).trigger()
    first.get(like).trigger()
    await first.close()
    expect([...storage.texts.values()].join()).not.toMatch(/"likes":[12]/)
    const { likes } = await open()
    expect(likes()).toEqual([2, 2])
    server.isDown = false
    await advance(10_000)
    expect([...likes(), server.dog.likes]).toEqual([2, 2, 2])
  })

  test('a saved copy whose field is bound later takes the changes made meanwhile', async () => {
    const { open, dogs, list, detail } = createDevice({ isAsync })
    const first = await open()
    await first.loadAll()
    await first.close()
    const { get } = await open()
    get(list)
    get(dogs.at(1)).update(renamed('Max'))
    expect(get(detail).value.name).toBe('Max')
  })

  test('a changed copy wins over a later reading that was saved without the change', async () => {
    const { open, dogs, list, detail } = createDevice({ isAsync })
    const first = await open()
    await first.loadAll()
    await first.close()
    const second = await open()
    second.get(list)
    second.get(dogs.at(1)).update(renamed('Max'))
    await second.close()
    const { get } = await open()
    get(detail)
    get(list)
    await flush()
    expect([names(get(list).value), get(detail).value.name]).toEqual([['Max', 'Fido'], 'Max'])
  })

  test('a logout has left no record', async () => {
    const { open, dogs, list } = createDevice({ isAsync })
    const first = await open()
    await first.loadAll()
    resetQueries(first.store)
    await first.close()
    const { get } = await open()
    expect([get(list).value, get(dogs.at(1)).value]).toEqual([undefined, undefined])
  })
})

test('in-store declarations find their handed-over copies, in any order and under immer', async () => {
  const errors = captureConsole('error')
  const server = storeOf(() => ({ list: query(async () => [rex()]) }))
  await server.getState().list.load()
  const creator = () => ({
    seeded: query(manual(), undefined, { holds: holdDogs, initialValue: { ...rex(), name: 'Seed' } }),
    list: query(manual(), undefined, { holds: holdDogs }),
    dogs: records((dog) => dog.id),
  })
  const store = storeOf(immer(creator))
  hydrate(store, dehydrate(server))
  expect(store.getState().seeded.value.name).toBe('Rex')
  store.getState().dogs.at(1).update(renamed('Max'))
  expect([names(store.getState().list.value), errors]).toEqual([['Max'], []])
})

describe('a hand-over', () => {
  async function handOver(dog) {
    const server = openKennel()
    await server.load('all', [dog])
    await server.load(1, dog)
    return JSON.parse(JSON.stringify(dehydrate(server.store)))
  }

  test('brings copies that are kept in step, and news for those that are there', async () => {
    const { store, load, shown, dog, isStale } = openKennel()
    await load('search', [rex()])
    await advance(60_000)
    const data = await handOver({ ...rex(), name: 'Max' })
    await advance(100)
    hydrate(store, data)
    expect(names(shown('search'))).toEqual(['Max'])
    dog(1).update(renamed('Spot'))
    expect([names(shown('all')), shown(1).name, await isStale('all')]).toEqual([['Spot'], 'Spot', false])
  })

  test('from before a change does not undo it', async () => {
    const data = await handOver(rex())
    await advance(100)
    const { store, load, shown, dog } = openKennel()
    await load('search', [rex()])
    dog(1).update(renamed('Max'))
    hydrate(store, data)
    expect([names(shown('all')), names(shown('search'))]).toEqual([['Max'], ['Max']])
  })
})

describe('as late fields', () => {
  const dogs = field(
    'dogs',
    records((dog) => dog.id),
  )
  const holds = (value, { hold }) => hold(dogs, value)

  test('the kind is bound by the first `holds`, and two stores share nothing', async () => {
    const list = field('list', query({ fetch: async () => [rex()], holds }))
    const stores = [storeOf(() => ({})), storeOf(() => ({}))]
    for (const store of stores) await list(store.getState()).load()
    dogs.at(1)(stores[0].getState()).update(renamed('Max'))
    expect(stores.map((store) => names(list(store.getState()).value))).toEqual([['Max'], ['Rex']])
  })

  test.each([
    ['a result', (state) => state.save.trigger(), ['Max']],
    ['a removal', (state) => dogs.at(1)(state).remove(), []],
  ])('%s that binds the kind corrects a first load that is on its way', async (_, change, expected) => {
    const fetcher = manual()
    const store = storeOf(() => ({
      list: query({ fetch: fetcher, holds }),
      save: effect(async () => ({ ...rex(), name: 'Max' }), { holds }),
    }))
    store.getState().list.load()
    await flush()
    change(store.getState())
    await flush()
    fetcher.last.resolve([rex()])
    await flush()
    expect(names(store.getState().list.value)).toEqual(expected)
  })
})
