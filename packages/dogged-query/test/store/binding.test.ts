import { effect, queries, query } from 'dogged-query'
import { expect, test } from 'vitest'
import { devtools, subscribeWithSelector } from 'zustand/middleware'
import { immer } from 'zustand/middleware/immer'
import { createStore } from 'zustand/vanilla'
import { advance, flush, withFakeClock } from '../support/clock'
import { dogStore } from '../support/dogs'
import { counting, failing, manual } from '../support/fetchers'
import { storeOf } from '../support/store'

withFakeClock()

test('each change puts a new snapshot in the store and leaves the old one as it was', async () => {
  const { store, dogs } = dogStore(counting())
  const first = dogs()
  const seen = []
  store.subscribe((s) => seen.push(s.dogs))
  await first.trigger()
  expect([first, ...seen].map(({ status, value }) => [status, value])).toEqual([
    ['idle', undefined],
    ['loading', undefined],
    ['success', 1],
  ])
})

test('a change elsewhere in the store leaves a snapshot alone', async () => {
  const store = storeOf(() => ({ visits: 0, cats: query(counting()), dogs: query(counting()) }))
  const { dogs } = store.getState()
  store.setState({ visits: 1 })
  await store.getState().cats.load()
  expect(store.getState().dogs).toBe(dogs)
})

test('methods keep their identity across changes of status and of key', async () => {
  const { dogs, setBreed } = dogStore(counting())
  const first = dogs()
  await first.load()
  setBreed('pug')
  for (const method of ['trigger', 'load', 'watch', 'markStale', 'setValue', 'retryNow', 'cancel', 'reset']) {
    expect(first[method], method).toBeTypeOf('function')
    expect(dogs()[method], method).toBe(first[method])
  }
})

test('a method taken from an old snapshot acts on the present key, whatever event it is handed', async () => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher)
  const { trigger, markStale, cancel, retryNow, reset } = dogs()
  setBreed('pug')
  for (const method of [markStale, cancel, retryNow, reset]) method(new Event('click'))
  await trigger(new Event('click'))
  expect([dogs().value, fetcher.last.context.deps]).toEqual([1, ['pug']])
})

test('two stores made from one creator share nothing', async () => {
  const creator = () => ({ dogs: query(counting()), save: effect(async () => 'saved') })
  const [first, second] = [storeOf(creator), storeOf(creator)]
  await first.getState().dogs.load()
  await first.getState().save.trigger()
  expect([second.getState().dogs.status, second.getState().save.status]).toEqual(['idle', 'idle'])
})

test('two stores share nothing even when they share one query definition', async () => {
  const dogs = query(counting())
  const [first, second] = [storeOf(() => ({ dogs })), storeOf(() => ({ dogs }))]
  expect([await first.getState().dogs.load(), await second.getState().dogs.load()]).toEqual([1, 2])
  expect(first.getState().dogs.value).toBe(1)
})

test('setting the initial state resets each node, and a needed query loads again', async () => {
  const store = storeOf(() => ({
    breed: 'collie',
    dogs: query(counting(), (s) => [s.breed]),
    cats: query(counting()),
    save: effect(async () => 'saved'),
  }))
  store.getState().dogs.watch()
  await store.getState().cats.load()
  await store.getState().save.trigger()
  store.setState({ breed: 'pug' })
  await flush()
  store.setState(store.getInitialState(), true)
  const { breed, dogs, cats, save } = store.getState()
  expect([breed, dogs.value, cats.value, save.value]).toEqual(['collie', undefined, undefined, undefined])
  expect([cats.status, save.status]).toEqual(['idle', 'idle'])
  await flush()
  expect(store.getState().dogs.value).toBe(3)
})

test('the reset idiom works more than once, and aborts what is in flight', async () => {
  const fetcher = manual()
  const { store, dogs } = dogStore(fetcher)
  dogs().watch()
  for (let round = 0; round < 2; round++) {
    await flush()
    store.setState(store.getInitialState(), true)
  }
  await flush()
  expect(fetcher.calls.map((call) => call.context.signal.aborted)).toEqual([true, true, false])
})

test('the reset idiom forgets cached keys even when the current key was never loaded', async () => {
  const { store, dogs, setBreed } = dogStore(counting())
  setBreed('pug')
  await dogs().load()
  await flush()
  setBreed('collie')
  store.setState(store.getInitialState(), true)
  setBreed('pug')
  expect(dogs().value).toBeUndefined()
})

test('spreading the present state into an update resets nothing', async () => {
  const { store, dogs } = dogStore(counting())
  const load = dogs().load()
  store.setState((s) => ({ ...s, visits: 1 }))
  expect(await load).toBe(1)
  store.setState((s) => ({ ...s, visits: 2 }), true)
  expect(dogs().value).toBe(1)
})

test('any other old snapshot written over a node is ignored, and no subscriber sees it', async () => {
  const { store, dogs } = dogStore(counting())
  await dogs().trigger()
  const old = store.getState()
  await dogs().trigger()
  const seen = []
  store.subscribe((s) => seen.push(s.dogs.value))
  store.setState({ ...old, visits: 9 })
  expect([store.getState().visits, seen]).toEqual([9, [2]])
  expect(await dogs().trigger()).toBe(3)
})

test('a node outlives a replacement of the state that leaves it out', async () => {
  const { store, dogs } = dogStore(counting())
  await dogs().load()
  store.setState({ breed: 'collie', visits: 1 }, true)
  expect(dogs().value).toBe(1)
})

test('a subscriber may change the key while it is being told of a value', async () => {
  const { store, dogs, setBreed } = dogStore(counting())
  store.subscribe((s) => s.breed === 'collie' && s.dogs.value === 1 && setBreed('pug'))
  dogs().watch()
  await flush()
  expect([store.getState().breed, dogs().value]).toEqual(['pug', 2])
})

test('slices depend on each other', async () => {
  const filterSlice = (set) => ({ breed: 'collie', choose: (breed) => set({ breed }) })
  const dogSlice = () => ({
    dogs: query(
      ({ state }) => `${state.breed}s`,
      (s) => [s.breed],
    ),
  })
  const store = storeOf((...args) => ({ ...dogSlice(...args), ...filterSlice(...args) }))
  store.getState().choose('pug')
  expect(await store.getState().dogs.load()).toBe('pugs')
})

test('under devtools and immer, a draft changes the key in one update and retries go on', async () => {
  const fetcher = failing()
  const store = storeOf(
    devtools(
      immer((set) => ({
        filter: { breed: 'collie' },
        choose: (breed) =>
          set((draft) => {
            draft.filter.breed = breed
          }),
        dogs: query(fetcher, (s) => [s.filter], { initialValue: ['Lassie'] }),
      })),
      { enabled: false },
    ),
  )
  store.getState().dogs.watch()
  const seen = []
  store.subscribe((s) => seen.push([s.filter.breed, s.dogs.value]))
  store.getState().choose('pug')
  expect(seen[0]).toEqual(['pug', undefined])
  await advance(15_000)
  expect(fetcher.times).toEqual([0, 0, 1000, 3000, 7000, 15_000])
})

test('subscribeWithSelector hears of values', async () => {
  const store = storeOf(subscribeWithSelector(() => ({ dogs: query(counting()) })))
  const values = []
  store.subscribe(
    (s) => s.dogs.value,
    (value) => values.push(value),
  )
  await store.getState().dogs.load()
  expect(values).toEqual([1])
})

test.each([
  ['immer', immer],
  ['devtools', (creator) => devtools(creator, { enabled: false })],
  ['subscribeWithSelector', subscribeWithSelector],
])('with %s outside of queries, the store either works or says so at creation', async (_, outer) => {
  const creator = (set) => ({
    breed: 'collie',
    choose: (breed) => set({ breed }),
    dogs: query(counting(), (s) => [s.breed]),
  })
  let store: ReturnType<typeof createStore>
  try {
    store = createStore(outer(queries(creator)))
  } catch (error) {
    expect(error.message).toMatch(/outermost/)
    return
  }
  expect(await store.getState().dogs.load()).toBe(1)
  store.getState().choose('pug')
  expect(store.getState().dogs.value).toBeUndefined()
  expect(await store.getState().dogs.load()).toBe(2)
  store.setState({ breed: 'collie' })
  expect(store.getState().dogs.value).toBe(1)
})
