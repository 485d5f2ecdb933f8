import {
  batched,
  connection,
  disposeQueries,
  effect,
  HttpError,
  onQueryEvent,
  queryFamily,
  records,
  resetQueries,
} from 'dogged-query'
import { describe, expect, test } from 'vitest'
import { advance, flush, sleep, withFakeClock } from '../support/clock'
import { manual, recorded, statusError } from '../support/fetchers'
import { storeOf } from '../support/store'

withFakeClock()

const range = (count, from = 0) => Array.from({ length: count }, (_, index) => from + index)
const ownersOf = (ids) => ids.map((id) => ({ id, name: `Owner ${id}` }))
const keyOf = (owner) => owner.id
const keysIn = (fetchMany) => fetchMany.calls.map((call) => call.args[0])

function openOwners(fetchMany, { batch = {}, api = undefined, more = {}, ...options } = {}) {
  const store = storeOf(() => ({
    town: 'Ayr',
    api: connection(api),
    owners: queryFamily(batched(fetchMany, { keyOf, ...batch }), (s) => [s.town], {
      ...(api && { connection: (s) => s.api }),
      ...options,
    }),
    ...more,
  }))
  const owner = (key) => store.getState().owners.at(key)
  return { store, owner, watch: (...keys) => keys.map((key) => owner(key).watch()) }
}

describe('keys', () => {
  test('that are asked for together go in one request, and each gets its own item in one update', async () => {
    const fetchMany = manual()
    const { store, owner, watch } = openOwners(fetchMany)
    watch(1, 2, 3, 2)
    await flush()
    const loaded = []
    store.subscribe(() => loaded.push([1, 2, 3].map((id) => owner(id).value?.id)))
    fetchMany.last.resolve([null, ...ownersOf([3, 9, 1, 2])])
    await flush()
    expect(keysIn(fetchMany)).toEqual([[1, 2, 3]])
    expect(loaded).toEqual([[1, 2, 3]])
    expect(owner(9).value).toBeUndefined()
  })

  test('that are fresh are left out, and stale ones go together again', async () => {
    const fetchMany = recorded(ownersOf)
    const { store, watch } = openOwners(fetchMany)
    watch(1, 2)
    await flush()
    watch(2, 3)
    await flush()
    store.getState().owners.markStale()
    await flush()
    expect(keysIn(fetchMany)).toEqual([[1, 2], [3], [1, 2, 3]])
  })

  test('are split at `maxSize`, and gathered for `wait` from the first', async () => {
    const fetchMany = recorded(ownersOf)
    const { watch } = openOwners(fetchMany, { batch: { maxSize: 2, wait: 50 } })
    watch(1)
    await advance(30)
    watch(2, 3)
    await advance(100)
    expect([keysIn(fetchMany), fetchMany.times]).toEqual([
      [[1, 2], [3]],
      [50, 80],
    ])
  })

  test('are matched by content, and a number is not its text', async () => {
    const fetchMany = recorded(() => [
      { id: { b: 2, a: 1 }, name: 'Pair' },
      { id: '7', name: 'Text' },
    ])
    const { owner, watch } = openOwners(fetchMany)
    watch({ a: 1, b: 2 }, '7', 7)
    await flush()
    expect([owner({ a: 1, b: 2 }).value.name, owner('7').value.name, owner(7).status]).toEqual([
      'Pair',
      'Text',
      'error',
    ])
  })

  test('that the reply lacks fail alone, as a 404 that is not retried', async () => {
    const fetchMany = recorded(() => ownersOf([1]))
    const { owner, watch } = openOwners(fetchMany)
    watch(1, 2)
    await advance(60_000)
    expect(owner(1).status).toBe('success')
    expect(owner(2).error).toBeInstanceOf(HttpError)
    expect(owner(2).error).toMatchObject({ status: 404, message: expect.stringContaining('"owners"') })
    expect(fetchMany.calls).toHaveLength(1)
  })

  test('of two stores, or two families, never share a request', async () => {
    const fetchMany = recorded(ownersOf)
    const fetcher = batched(fetchMany, { keyOf })
    const family = queryFamily(fetcher, (s) => [s.user])
    const stores = ['Ann', 'Bob'].map((user) =>
      storeOf(() => ({ user, owners: family, vets: queryFamily(fetcher, (s) => [s.user]) })),
    )
    stores[0].getState().owners.at(1).watch()
    stores[1].getState().owners.at(2).watch()
    stores[1].getState().vets.at(3).watch()
    await flush()
    expect(fetchMany.calls.map(({ args: [keys, { state }] }) => [keys, state.user])).toEqual([
      [[1], 'Ann'],
      [[2], 'Bob'],
      [[3], 'Bob'],
    ])
  })

  test.each([
    ['is gathering', 10],
    ['is in flight', 60],
  ])('of two keys of `deps` never share a request, when one changes while a batch %s', async (_, delay) => {
    const fetchMany = recorded(async (ids, { state }) => {
      await sleep(100)
      return ids.map((id) => ({ id, town: state.town }))
    })
    const { store, owner, watch } = openOwners(fetchMany, { batch: { wait: 50 } })
    watch(1)
    await advance(delay)
    store.setState({ town: 'Ely' })
    watch(2)
    await advance(200)
    expect([owner(1).value.town, owner(2).value.town, keysIn(fetchMany).at(-1)]).toEqual([
      'Ely',
      'Ely',
      [1, 2],
    ])
    store.setState({ town: 'Ayr' })
    expect(owner(1).value).toBeUndefined()
  })
})

describe('a batch that fails', () => {
  test('is retried whole, on one schedule that each key shows', async () => {
    const fetchMany = recorded(() => Promise.reject(statusError(500)))
    const { store, owner, watch } = openOwners(fetchMany, { retry: 2, retryDelay: () => 1000 })
    const events = []
    onQueryEvent(store, ({ type, key }) => key === 2 && events.push(type))
    watch(1, 2)
    await advance(1500)
    for (const id of [1, 2])
      expect(owner(id)).toMatchObject({ status: 'retrying', attempt: 2, lastFailure: { status: 500 } })
    await advance(500)
    expect([keysIn(fetchMany), fetchMany.times]).toEqual([Array(3).fill([1, 2]), [0, 1000, 2000]])
    expect([owner(1).error.status, owner(2).error.status]).toEqual([500, 500])
    expect(events).toEqual(['start', 'retry', 'retry', 'error'])
  })

  test('is retried at once by one key, without the keys that nobody wants any more', async () => {
    const fetchMany = manual()
    const { owner, watch } = openOwners(fetchMany, { retryDelay: () => 1000 })
    const [, stop] = watch(1, 2, 3)
    await flush()
    fetchMany.last.reject(statusError(500))
    await flush()
    stop()
    await flush()
    owner(3).retryNow()
    await flush()
    expect(keysIn(fetchMany)).toEqual([
      [1, 2, 3],
      [1, 3],
    ])
  })

  test('by timing out is aborted', async () => {
    const fetchMany = manual()
    const { owner, watch } = openOwners(fetchMany, { timeout: 100, retry: false })
    watch(1, 2)
    await advance(100)
    expect([fetchMany.last.context.signal.aborted, owner(2).error.name]).toEqual([true, 'TimeoutError'])
  })

  test.each([[undefined], [{ items: [] }]])(
    'by giving %j names the field, and is not retried',
    async (reply) => {
      const fetchMany = recorded(() => reply)
      const { owner, watch } = openOwners(fetchMany)
      owner(1).setValue({ id: 1 })
      owner(1).markStale()
      watch(1, 2)
      await advance(60_000)
      expect(owner(2).error.message).toContain('the fetchMany of "owners" must give an array')
      expect([owner(1).value, fetchMany.calls.length]).toEqual([{ id: 1 }, 1])
    },
  )
})

describe('a request', () => {
  test('is aborted only when no key wants it', async () => {
    const fetchMany = manual()
    const { owner, watch } = openOwners(fetchMany)
    const [stop] = watch(1, 2)
    await flush()
    owner(2).cancel()
    await flush()
    expect(fetchMany.last.context.signal.aborted).toBe(false)
    stop()
    await flush()
    expect(fetchMany.last.context.signal.aborted).toBe(true)
  })

  test('is not made if every key has left by then', async () => {
    const fetchMany = manual()
    const { watch } = openOwners(fetchMany, { batch: { wait: 50 } })
    const [stop] = watch(1)
    await advance(10)
    stop()
    await advance(100)
    expect(fetchMany.calls).toEqual([])
  })

  test.each([resetQueries, disposeQueries])('is aborted by %o, and its reply is dropped', async (end) => {
    const fetchMany = manual()
    const { store, owner, watch } = openOwners(fetchMany)
    watch(1)
    await flush()
    const [call] = fetchMany.calls
    end(store)
    call.resolve(ownersOf([1]))
    await flush()
    expect([call.context.signal.aborted, owner(1).value]).toEqual([true, undefined])
  })

  test('gives nothing to a key that was set or went stale meanwhile', async () => {
    const fetchMany = manual()
    const { owner, watch } = openOwners(fetchMany)
    watch(1, 2, 3)
    await flush()
    owner(1).setValue({ id: 1, name: 'Set' })
    owner(2).markStale()
    await flush()
    fetchMany.calls[0].resolve(ownersOf([1, 2, 3]))
    await flush()
    expect([1, 2, 3].map((id) => owner(id).value?.name)).toEqual(['Set', undefined, 'Owner 3'])
    expect(keysIn(fetchMany)).toEqual([[1, 2, 3], [2]])
  })

  test('is made again only for the key that a write overlapped', async () => {
    const fetchMany = manual()
    const rename = effect(async () => {}, {
      optimistic: (_, { state, patch }) => patch(state.owners.at(2), (one) => one),
    })
    const { store, watch } = openOwners(fetchMany, { more: { rename } })
    watch(1, 2)
    await flush()
    await store.getState().rename.trigger()
    fetchMany.last.resolve(ownersOf([1, 2]))
    await advance(1)
    expect(keysIn(fetchMany)).toEqual([[1, 2], [2]])
  })

  test('that began before a record changed is corrected', async () => {
    const fetchMany = manual()
    const { store, owner, watch } = openOwners(fetchMany, {
      more: { people: records(keyOf) },
      holds: (one, { state, hold }) => hold(state.people, one),
    })
    owner(1).setValue({ id: 1, name: 'Ann' })
    owner(1).markStale()
    watch(1)
    await flush()
    store
      .getState()
      .people.at(1)
      .update((one) => ({ ...one, name: 'Anne' }))
    fetchMany.last.resolve(ownersOf([1]))
    await flush()
    expect(owner(1)).toMatchObject({ status: 'success', value: { name: 'Anne' } })
  })
})

describe('on a connection', () => {
  test('250 keys make 3 requests, 2 at a time at `concurrency: 2`', async () => {
    const fetchMany = recorded((ids) => sleep(100).then(() => ownersOf(ids)))
    const { owner, watch } = openOwners(fetchMany, { api: { concurrency: 2 } })
    watch(...range(250))
    await advance(200)
    expect([keysIn(fetchMany), fetchMany.times]).toEqual([
      [range(100), range(100, 100), range(50, 200)],
      [0, 0, 100],
    ])
    expect(range(250).map((id) => owner(id).value.id)).toEqual(range(250))
  })

  test('a batch sits out an outage as one request would, and all its keys recover', async () => {
    let isDown = true
    const ask = (reply) => (isDown ? Promise.reject(new TypeError('Failed to fetch')) : reply)
    const fetchMany = recorded((ids) => ask(ownersOf(ids)))
    const fetchOne = recorded(() => ask('one'))
    const { owner, watch } = openOwners(fetchMany, { api: {} })
    const plain = storeOf(() => ({ api: connection(), one: queryFamily(fetchOne) }), {
      connection: (s) => s.api,
    })
    watch(...range(50))
    plain.getState().one.at(1).watch()
    await advance(60_000)
    expect(owner(49)).toMatchObject({ status: 'paused', attempt: plain.getState().one.at(1).attempt })
    await expect(owner(3).load()).rejects.toThrow('Failed to fetch')
    isDown = false
    await advance(5000)
    expect(fetchMany.times).toEqual(fetchOne.times)
    expect(keysIn(fetchMany).at(-1)).toEqual(range(50))
    expect(new Set(range(50).map((id) => owner(id).status))).toEqual(new Set(['success']))
  })

  test('a batch that everyone leaves while it waits for a place gives that up', async () => {
    const fetchMany = recorded((ids) => sleep(100).then(() => ownersOf(ids)))
    const { watch } = openOwners(fetchMany, { api: { concurrency: 1 }, batch: { maxSize: 1 } })
    const [, stop] = watch(1, 2, 3)
    await advance(10)
    stop()
    await advance(300)
    expect([keysIn(fetchMany), fetchMany.times]).toEqual([
      [[1], [3]],
      [0, 100],
    ])
  })

  test('a 401 renews the session once, and the batch goes again whole', async () => {
    const authenticate = recorded(async () => {})
    const fetchMany = recorded((ids) =>
      authenticate.calls.length ? ownersOf(ids) : Promise.reject(statusError(401)),
    )
    const { owner, watch } = openOwners(fetchMany, { api: { authenticate } })
    watch(1, 2)
    await advance(10)
    expect([keysIn(fetchMany), authenticate.calls.length, owner(2).status]).toEqual([
      [
        [1, 2],
        [1, 2],
      ],
      1,
      'success',
    ])
  })
})

test('called by another function, it asks for one key at a time', async () => {
  const fetchMany = recorded(ownersOf)
  const fetchOwner = batched(fetchMany, { keyOf })
  const store = storeOf(() => ({
    names: queryFamily(async (id, context) => (await fetchOwner(id, context)).name),
  }))
  expect(await Promise.all([1, 2].map((id) => store.getState().names.at(id).load()))).toEqual([
    'Owner 1',
    'Owner 2',
  ])
  expect(keysIn(fetchMany)).toEqual([[1], [2]])
})

test.each([
  [[undefined, { keyOf }], 'fetchMany must be a function'],
  [[ownersOf], 'keyOf must be a function'],
  [[ownersOf, { keyOf, maxSize: 0 }], 'maxSize must be 1 or more'],
  [[ownersOf, { keyOf, wait: -1 }], 'wait must be a number'],
])('bad arguments are refused by name: %#', (args, message) => {
  expect(() => batched(...args)).toThrow(message)
})

describe('an Error in the reply', () => {
  const [forbidden, gone] = [statusError(403), statusError(410)]
  const [ann, cy] = ownersOf([1, 3])

  async function outcomes(reply, batch = {}) {
    const fetchMany = recorded(async () => reply)
    const { owner, watch } = openOwners(fetchMany, { batch })
    watch(1, 2, 3)
    await advance(60_000)
    expect(fetchMany.calls).toHaveLength(1)
    return [1, 2, 3].map((key) => owner(key).error?.status ?? owner(key).value)
  }

  test('fails the key in its place, and no other', async () => {
    expect(await outcomes([gone, forbidden, cy])).toEqual([410, 403, cy])
  })

  test('fails the key that keyOf finds in it, wherever it is', async () => {
    expect(await outcomes([Object.assign(statusError(403), { id: 2 }), ann])).toEqual([ann, 403, 404])
  })

  test('goes by its place when keyOf throws on it', async () => {
    expect(await outcomes([ann, forbidden, cy], { keyOf: ({ id }) => id.valueOf() })).toEqual([ann, 403, cy])
  })

  test('that belongs to no key for sure fails the keys that have no value', async () => {
    expect(await outcomes([forbidden, ann])).toEqual([ann, 403, 403])
    expect(await outcomes([forbidden, ann, cy])).toEqual([ann, 403, cy])
  })

  test('is thrown by the fetcher when that is called for one key', async () => {
    await expect(batched(async () => [forbidden], { keyOf })(2, {})).rejects.toBe(forbidden)
  })
})
