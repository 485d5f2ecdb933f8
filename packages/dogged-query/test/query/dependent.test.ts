import { effect, query, queryFamily } from 'dogged-query'
import { expect, test } from 'vitest'
import { advance, flush, sleep, withFakeClock } from '../support/clock'
import { counting, failing, manual, recorded, scripted } from '../support/fetchers'
import { track } from '../support/promises'
import { storeOf } from '../support/store'

withFakeClock()

function ownerStore(
  fetchOwner,
  ownerOptions?,
  fetchDogs = recorded(async ({ deps }) => `dogs of ${deps[0]}`),
) {
  const store = storeOf(() => ({
    id: 1,
    // Listed before what it depends on, to show that the order of fields does not matter.
    dogs: query(fetchDogs, (s) => [s.owner]),
    owner: query(fetchOwner, (s) => [s.id], ownerOptions),
  }))
  return { store, fetchDogs, owner: () => store.getState().owner, dogs: () => store.getState().dogs }
}

test('a dependency is loaded first, and the fetcher gets its value in deps and in state', async () => {
  const fetchOwner = manual()
  const { dogs, fetchDogs } = ownerStore(fetchOwner)
  dogs().watch()
  await flush()
  expect([dogs().status, fetchDogs.calls.length]).toEqual(['loading', 0])
  fetchOwner.last.resolve('ann')
  await flush()
  expect(fetchDogs.calls).toHaveLength(1)
  expect(fetchDogs.last.context.deps).toEqual(['ann'])
  expect(fetchDogs.last.context.state.owner.value).toBe('ann')
})

test('several dependencies load in parallel', async () => {
  const slow = (value) => recorded(() => sleep(100).then(() => value))
  const fetchSum = recorded(({ deps: [a, b] }) => a + b)
  const store = storeOf(() => ({
    a: query(slow(1)),
    b: query(slow(2)),
    sum: query(fetchSum, (s) => [s.a, s.b]),
  }))
  store.getState().sum.watch()
  await advance(100)
  expect(store.getState().sum.value).toBe(3)
  expect(fetchSum.times).toEqual([100])
})

test("a dependency's key is part of the key", async () => {
  const { store, dogs, fetchDogs } = ownerStore(recorded(async ({ deps }) => `owner ${deps[0]}`))
  dogs().watch()
  await flush()
  store.setState({ id: 2 })
  expect(dogs().value).toBeUndefined()
  await flush()
  expect(dogs().value).toBe('dogs of owner 2')
  store.setState({ id: 1 })
  expect(dogs().value).toBe('dogs of owner 1')
  await flush()
  expect(fetchDogs.calls).toHaveLength(2)
})

test("a dependency's new value refreshes the query under the same key", async () => {
  const { owner, dogs } = ownerStore(scripted('ann'))
  dogs().watch()
  await flush()
  owner().setValue('bob')
  expect(dogs().value).toBe('dogs of ann')
  await flush()
  expect(dogs().value).toBe('dogs of bob')
})

test("a dependency's new value makes a query that nobody needs stale, for its next reader", async () => {
  const { owner, dogs, fetchDogs } = ownerStore(scripted('ann'))
  await dogs().load()
  await flush()
  owner().setValue('bob')
  await flush()
  expect(fetchDogs.calls).toHaveLength(1)
  expect(await dogs().load()).toBe('dogs of bob')
})

test('a dependency that refreshes to an equal value causes no refetch', async () => {
  const { owner, dogs, fetchDogs } = ownerStore(recorded(async () => ({ name: 'ann' })))
  dogs().watch()
  await flush()
  await owner().trigger()
  await flush()
  expect(fetchDogs.calls).toHaveLength(1)
})

test("a dependency's new value outdates a request that was made with the old one", async () => {
  const { owner, dogs, fetchDogs } = ownerStore(scripted('ann'), {}, manual())
  dogs().watch()
  await flush()
  owner().setValue('bob')
  await flush()
  expect(fetchDogs.calls.map(({ context }) => [context.deps[0], context.signal.aborted])).toEqual([
    ['ann', true],
    ['bob', false],
  ])
})

test('a stale dependency is refreshed first, and the query fetches once', async () => {
  const { dogs, fetchDogs } = ownerStore(scripted('ann', 'bob'))
  await dogs().load()
  await advance(60_000)
  expect(await dogs().load()).toBe('dogs of bob')
  await flush()
  expect(fetchDogs.calls).toHaveLength(2)
})

test('a dependency with staleTime: 0 and an ever-changing value causes no loop', async () => {
  const fetchOwner = recorded(() => sleep(10).then(() => Date.now()))
  const { dogs, fetchDogs } = ownerStore(fetchOwner, { staleTime: 0 })
  dogs().watch()
  await advance(1000)
  fetchOwner.calls.length = 0
  fetchDogs.calls.length = 0
  dogs().trigger()
  await advance(1000)
  expect(fetchOwner.calls.length).toBeLessThanOrEqual(1)
  expect(fetchDogs.calls).toHaveLength(1)
  expect(dogs().status).toBe('success')
})

test('a dependency that refetches on an interval with staleTime: 0 is not fetched again by its dependant', async () => {
  const fetchOwner = recorded(() => sleep(10).then(() => Date.now()))
  const { dogs } = ownerStore(fetchOwner, { staleTime: 0, refetchInterval: 1000 })
  dogs().watch()
  await advance(2500)
  expect(fetchOwner.times).toEqual([0, 1010, 2020])
})

test('a failed dependency fails the query with the same error, and the two recover together', async () => {
  const error = new Error('no owner')
  const fetchOwner = scripted(...Array(6).fill(error), 'ann')
  const { owner, dogs, fetchDogs } = ownerStore(fetchOwner)
  dogs().watch()
  await advance(120_000)
  expect(dogs().status).toBe('error')
  expect(dogs().error).toBe(error)
  expect([fetchOwner.calls.length, fetchDogs.calls.length]).toEqual([6, 0])
  owner().trigger()
  await flush()
  expect(dogs()).toMatchObject({ status: 'success', value: 'dogs of ann' })
})

test('a query recovers with its dependency even when that comes back with the value it had', async () => {
  const { owner, dogs } = ownerStore(scripted('ann', new Error('down'), 'ann'), { retry: false })
  dogs().watch()
  await flush()
  owner().markStale()
  dogs().markStale()
  await flush()
  expect(dogs()).toMatchObject({ status: 'error', value: 'dogs of ann' })
  owner().trigger()
  await flush()
  expect(dogs().status).toBe('success')
})

test('triggering a query whose dependency failed tries the dependency again', async () => {
  const { dogs } = ownerStore(scripted(new Error('down'), 'ann'), { retry: false })
  dogs().watch()
  await flush()
  expect(await dogs().trigger()).toBe('dogs of ann')
})

test('a dependency is needed for exactly as long as its dependant', async () => {
  const fetchOwner = counting()
  const { owner, dogs } = ownerStore(fetchOwner)
  const stop = dogs().watch()
  await flush()
  owner().markStale()
  await flush()
  stop()
  await flush()
  owner().markStale()
  await flush()
  expect(fetchOwner.calls).toHaveLength(2)
})

test("a dependency stops retrying when its dependant's last reader leaves", async () => {
  const fetchOwner = failing()
  const { dogs } = ownerStore(fetchOwner)
  const stop = dogs().watch()
  await advance(500)
  stop()
  await advance(60_000)
  expect(fetchOwner.times).toEqual([0, 0])
  expect(dogs().isFetching).toBe(false)
})

test('a disabled dependency is not started by its dependant, which loads once it is enabled', async () => {
  const fetchOwner = scripted('ann')
  const { store, dogs, fetchDogs } = ownerStore(fetchOwner, { enabled: (s) => s.id > 1 })
  dogs().watch()
  await advance(60_000)
  expect([fetchOwner.calls.length, fetchDogs.calls.length]).toEqual([0, 0])
  store.setState({ id: 2 })
  await flush()
  expect(dogs().value).toBe('dogs of ann')
})

test('cancelling a dependency does not leave its dependant loading for ever', async () => {
  const { owner, dogs } = ownerStore(manual())
  const run = track(dogs().trigger())
  await flush()
  owner().cancel()
  await advance(600_000)
  expect(run.state).toBe('rejected')
  expect(dogs().isFetching).toBe(false)
})

test('in a diamond each query fetches once per change, and never sees a new value beside an old one', async () => {
  const fetchA = recorded(({ deps: [id] }) => sleep(10).then(() => `a${id}`))
  const fetchB = recorded(({ deps: [a] }) => sleep(50).then(() => `b(${a})`))
  const fetchC = recorded(({ deps }) => deps.join(' '))
  const store = storeOf(() => ({
    id: 1,
    c: query(fetchC, (s) => [s.a, s.b]),
    b: query(fetchB, (s) => [s.a]),
    a: query(fetchA, (s) => [s.id]),
  }))
  store.getState().c.watch()
  await advance(1000)
  store.setState({ id: 2 })
  await advance(1000)
  store.getState().a.setValue('a3')
  await advance(1000)
  expect(fetchC.calls.map((call) => call.context.deps)).toEqual([
    ['a1', 'b(a1)'],
    ['a2', 'b(a2)'],
    ['a3', 'b(a3)'],
  ])
  expect([fetchA.calls.length, fetchB.calls.length]).toEqual([2, 3])
})

test('a write that two linked queries both depend on refetches each once', async () => {
  const fetchOwner = counting()
  const fetchDogs = counting()
  const store = storeOf(() => ({
    save: effect(async () => {}),
    dogs: query(fetchDogs, (s) => [s.save, s.owner]),
    owner: query(fetchOwner, (s) => [s.save]),
  }))
  store.getState().dogs.watch()
  await flush()
  await store.getState().save.trigger()
  await flush()
  expect(fetchDogs.calls.map((call) => call.context.deps[1])).toEqual([1, 2])
})

test('dependencies may switch between queries, and only the chosen one stays needed', async () => {
  const fetchCats = scripted('cats')
  const store = storeOf(() => ({
    kind: 'cats',
    cats: query(fetchCats),
    dogs: query(scripted('dogs')),
    shown: query(
      ({ deps: [pets] }) => `showing ${pets}`,
      (s) => [s[s.kind]],
    ),
  }))
  store.getState().shown.watch()
  await flush()
  store.setState({ kind: 'dogs' })
  expect(store.getState().shown.value).toBeUndefined()
  await flush()
  expect(store.getState().shown.value).toBe('showing dogs')
  store.getState().cats.markStale()
  await flush()
  expect(fetchCats.calls).toHaveLength(1)
})

test("a part of a dependency's value can be listed, to make it part of the key", async () => {
  const fetchDogs = recorded(async ({ deps: [user] }) => `dogs of ${user.id}`)
  const store = storeOf(() => ({
    user: query(async () => ({ id: 'ann' })),
    dogs: query(fetchDogs, (s) => [s.user, s.user.value?.id]),
  }))
  expect(await store.getState().dogs.load()).toBe('dogs of ann')
  expect(fetchDogs.calls).toHaveLength(1)
  const seen = []
  store.subscribe((s) => seen.push([s.user.value.id, s.dogs.value]))
  store.getState().user.setValue({ id: 'bob' })
  expect(seen[0]).toEqual(['bob', undefined])
})

test('an entry of a family can be a dependency', async () => {
  const store = storeOf(() => ({
    id: 1,
    dog: queryFamily(async (id) => `dog ${id}`),
    walks: query(
      ({ deps: [dog] }) => `walks of ${dog}`,
      (s) => [s.dog.at(s.id)],
    ),
  }))
  store.getState().walks.watch()
  await flush()
  store.setState({ id: 2 })
  expect(store.getState().walks.value).toBeUndefined()
  await flush()
  expect(store.getState().walks.value).toBe('walks of dog 2')
  store.getState().dog.at(2).setValue('Rex')
  await flush()
  expect(store.getState().walks.value).toBe('walks of Rex')
})

test('a chain of 1,000 queries loads, follows a key change and lets go, each link fetching once', async () => {
  let calls = 0
  const increment = ({ deps: [before] }) => {
    calls++
    return before + 1
  }
  const store = storeOf(() => {
    const state = { link0: 0 }
    for (let n = 1000; n > 0; n--) state[`link${n}`] = query(increment, (s) => [s[`link${n - 1}`]])
    return state
  })
  const stop = store.getState().link1000.watch()
  await flush()
  expect([store.getState().link1000.value, calls]).toEqual([1000, 1000])
  store.setState({ link0: 5 })
  await flush()
  expect([store.getState().link1000.value, calls]).toEqual([1005, 2000])
  stop()
  await flush()
  store.getState().link1.markStale()
  await flush()
  expect(calls).toBe(2000)
}, 300_000)
