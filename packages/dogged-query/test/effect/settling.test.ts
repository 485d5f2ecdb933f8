import { effect, query, queryFamily, resetQueries } from 'dogged-query'
import { expect, test, vi } from 'vitest'
import { flush, withFakeClock } from '../support/clock'
import { counting, failing, manual } from '../support/fetchers'
import { track } from '../support/promises'
import { storeOf } from '../support/store'

withFakeClock()

test.each([
  ['onSuccess', counting, 'success'],
  ['onError', failing, 'error'],
])(
  'the fields change, %s runs, queries go stale, and then the promise settles',
  async (name, makeSend, status) => {
    const steps = []
    const note = (step) => steps.push([step, store.getState().save.status, store.getState().dogs.isFetching])
    const store = storeOf(() => ({
      save: effect(makeSend(), { [name]: () => note('callback') }),
      dogs: query(manual(), (s) => [s.save], { initialValue: [] }),
    }))
    store.getState().dogs.watch()
    await flush()
    const settled = () => note('promise')
    await store.getState().save.trigger().then(settled, settled)
    expect(steps).toEqual([
      ['callback', status, false],
      ['promise', status, true],
    ])
  },
)

test('callbacks get the outcome, the input and the state as it is then', async () => {
  const [send, onSuccess, onError] = [manual(), vi.fn(), vi.fn()]
  const store = storeOf(() => ({ visits: 0, save: effect(send, { onSuccess, onError }) }))
  store.getState().save.trigger('Rex')
  store.getState().save.trigger('Fido')
  await flush()
  store.setState({ visits: 1 })
  send.calls[0].resolve('saved')
  send.calls[1].reject(new Error('refused'))
  await flush()
  expect(onSuccess.mock.calls).toMatchObject([['saved', 'Rex', { visits: 1 }]])
  expect(onError.mock.calls).toMatchObject([[new Error('refused'), 'Fido', { visits: 1 }]])
})

test('a dependent query is left alone until the write settles', async () => {
  const fetcher = counting()
  const store = storeOf(() => ({ save: effect(manual()), dogs: query(fetcher, (s) => [s.save]) }))
  store.getState().dogs.watch()
  await flush()
  store.getState().save.trigger()
  await flush()
  expect(fetcher.calls).toHaveLength(1)
})

test('a write makes every key of a dependent query stale, and refetches only the needed one', async () => {
  const fetcher = counting()
  const store = storeOf(() => ({
    breed: 'collie',
    save: effect(async () => {}),
    dogs: query(fetcher, (s) => [s.breed, s.save]),
  }))
  const breeds = () => fetcher.calls.map((call) => call.context.deps[0])
  store.getState().dogs.watch()
  await flush()
  store.setState({ breed: 'pug' })
  await flush()
  await store.getState().save.trigger()
  expect(store.getState().dogs.value).toBeDefined()
  await flush()
  expect(breeds()).toEqual(['collie', 'pug', 'pug'])
  store.setState({ breed: 'collie' })
  await flush()
  expect(breeds()).toEqual(['collie', 'pug', 'pug', 'collie'])
})

test('a request that nobody waits for is not taken as fresh when a write overlapped it', async () => {
  const fetcher = manual()
  const store = storeOf(() => ({ save: effect(async () => {}), dogs: query(fetcher, (s) => [s.save]) }))
  const stop = store.getState().dogs.watch()
  await flush()
  stop()
  await flush()
  await store.getState().save.trigger()
  fetcher.last.resolve('before the write')
  await flush()
  store.getState().dogs.watch()
  await flush()
  expect(fetcher.calls).toHaveLength(2)
})

test.each([
  ['succeeds', counting],
  ['fails', failing],
])('invalidates marks the nodes that it names when the call %s', async (_, makeSend) => {
  const fetchDog = counting()
  const store = storeOf(() => ({
    dogs: query(counting()),
    dog: queryFamily(fetchDog),
    walk: queryFamily(counting()),
    rename: effect(makeSend(), { invalidates: (id, s) => [s.dogs, s.dog.at(id), s.walk] }),
  }))
  const { dogs, dog, walk, rename } = store.getState()
  for (const node of [dogs, dog.at('Rex'), dog.at('Fido'), walk.at('park')]) node.watch()
  await flush()
  rename.trigger('Fido')
  await flush()
  expect(fetchDog.calls.map((call) => call.args[0])).toEqual(['Rex', 'Fido', 'Fido'])
  expect([store.getState().dogs.value, store.getState().walk.at('park').value]).toEqual([2, 2])
})

test('a query that both depends on a write and is invalidated by it refetches once', async () => {
  const fetcher = counting()
  const store = storeOf(() => ({
    save: effect(async () => {}, { invalidates: (_, s) => [s.dogs] }),
    dogs: query(fetcher, (s) => [s.save]),
  }))
  store.getState().dogs.watch()
  await flush()
  await store.getState().save.trigger()
  await flush()
  expect(fetcher.calls).toHaveLength(2)
})

test('load after an awaited write gives data from after the write', async () => {
  const store = storeOf(() => ({ save: effect(async () => {}), dogs: query(counting(), (s) => [s.save]) }))
  const { dogs, save } = store.getState()
  await dogs.load()
  await save.trigger()
  expect(await dogs.load()).toBe(2)
})

test.each([
  ['resetQueries', (store) => resetQueries(store)],
  ['the initial state', (store) => store.setState(store.getInitialState(), true)],
])('a logout that resets the store with %s still resolves its own promise', async (_, reset) => {
  const store = storeOf(() => ({
    user: query(counting()),
    logOut: effect(async () => 'bye', { onSuccess: () => reset(store) }),
  }))
  await store.getState().user.load()
  const call = track(store.getState().logOut.trigger())
  await flush()
  expect(call).toEqual({ state: 'resolved', value: 'bye' })
  expect([store.getState().user.value, store.getState().logOut.status]).toEqual([undefined, 'idle'])
})

test('onSuccess may trigger its own serial effect again', async () => {
  const send = counting()
  const store = storeOf(() => ({
    save: effect(send, { serial: true, onSuccess: (count, _, s) => count < 3 && s.save.trigger() }),
  }))
  store.getState().save.trigger()
  await flush()
  expect(store.getState().save).toMatchObject({ status: 'success', value: 3, isPending: false })
})
