// @vitest-environment happy-dom
import { connection, disposeQueries, effect, queries, query } from 'dogged-query'
import { afterEach, describe, expect, it, onTestFinished } from 'vitest'
import { devtools, persist, subscribeWithSelector } from 'zustand/middleware'
import { immer } from 'zustand/middleware/immer'
import { createStore } from 'zustand/vanilla'
import {
  advance,
  byHand,
  captureReports,
  httpError,
  makeStore,
  networkError,
  withFakeClock,
} from '../connection/harness.js'
import { createStorage as createTexts } from '../support/storage.js'
import { createStorage, EVERYONE, persisted, saveIn, valuesSavedIn } from './storage.js'

withFakeClock()
afterEach(() => {
  delete window.__REDUX_DEVTOOLS_EXTENSION__
  localStorage.clear()
})

/** The Redux DevTools extension, which keeps each state as JSON. */
function installExtension() {
  const log = []
  let listener = null
  const record = (action, state) => log.push({ name: action.type, state: JSON.stringify(state) })
  window.__REDUX_DEVTOOLS_EXTENSION__ = {
    connect: () => ({
      init: (state) => record({ type: '@@INIT' }, state),
      send: record,
      subscribe: (given) => {
        listener = given
      },
    }),
  }
  const dispatch = (type, state?) => listener({ type: 'DISPATCH', payload: { type }, state })
  return {
    log,
    dispatch,
    names: () => log.map(({ name }) => name),
    jumpTo: ({ state }) => dispatch('JUMP_TO_STATE', state),
  }
}

const kennel = (read) => (set) => ({
  breed: 'collie',
  choose: (breed) => set({ breed }, false, 'choose'),
  api: connection(),
  add: effect(async () => 'saved'),
  dogs: query(read, (state) => [state.breed]),
  photos: query(() => Promise.reject(networkError()), undefined, { connection: (state) => state.api }),
})

describe.each([
  ['alone', (creator) => devtools(creator)],
  ['around persist and immer', (creator) => devtools(persisted(immer(creator), createStorage()))],
])('Redux DevTools %s', (_name, wrap) => {
  async function inspected() {
    const extension = installExtension()
    const read = byHand()
    const store = makeStore(wrap(kennel(read)), EVERYONE)
    const saved = saveIn(store)
    store.now.dogs.watch()
    await advance()
    const load = async (value) => {
      store.now.dogs.markStale()
      await advance(10)
      await read.last().resolve(value)
      await advance(2000)
      return extension.log.at(-1)
    }
    return { ...extension, store, read, load, saved }
  }

  it("names each update after its field, and leaves the app's own names alone", async () => {
    const { store, read, names } = await inspected()
    await read.last().reject(httpError(500))
    await read.last().resolve(['Rex'])
    await store.now.add.trigger()
    store.now.photos.watch()
    await advance(5000)
    store.now.choose('pug')
    expect(names()).toEqual(
      expect.arrayContaining(['dogs/start', 'dogs/retry', 'dogs/success', 'add/success', 'choose']),
    )
    const firstOfOurs = names().indexOf('dogs/start')
    expect(
      names()
        .slice(firstOfOurs)
        .filter((name) => !/^(choose$|(dogs|add|api|photos)\/\w+$)/.test(name)),
    ).toEqual([])
  })

  it('travels back to an older value and forwards again, fetching and recording nothing', async () => {
    const { store, read, load, log, jumpTo } = await inspected()
    const [first, second] = [await load(['Rex']), await load(['Rex', 'Bo'])]
    const before = [read.calls.length, log.length]
    jumpTo(first)
    expect(store.now.dogs.value).toEqual(['Rex'])
    await advance(2000)
    jumpTo(second)
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
    await advance(2000)
    expect([read.calls.length, log.length]).toEqual(before)
  })

  it('travels back to before there was a value', async () => {
    const { store, load, log, jumpTo } = await inspected()
    await load(['Rex'])
    jumpTo(log[0])
    expect(store.now.dogs.value).toBeUndefined()
  })

  it('travels across a change of key, and the nodes work afterwards', async () => {
    const { store, load, jumpTo } = await inspected()
    const collies = await load(['Rex'])
    store.now.choose('pug')
    await load(['Pip'])
    jumpTo(collies)
    expect([store.now.breed, store.now.dogs.value]).toEqual(['collie', ['Rex']])
    await load(['Rex', 'Bo'])
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
    await expect(store.now.add.trigger()).resolves.toBe('saved')
  })

  it('resets to the initial state', async () => {
    const { store, load, dispatch } = await inspected()
    await load(['Rex'])
    dispatch('RESET')
    expect(store.now.dogs.value).toBeUndefined()
    await load(['Bo'])
    expect(store.now.dogs.value).toEqual(['Bo'])
  })

  it('saves and erases nothing when it travels or resets, and lays nothing saved over the past', async () => {
    const { store, load, log, jumpTo, dispatch, saved } = await inspected()
    const first = await load(['Rex'])
    await load(['Rex', 'Bo'])
    for (const travel of [() => jumpTo(first), () => jumpTo(log[0]), () => dispatch('RESET')]) {
      travel()
      const shown = store.now.dogs.value
      await advance(2000)
      expect([store.now.dogs.value, valuesSavedIn(saved)]).toEqual([shown, [['Rex', 'Bo']]])
    }
  })

  it('does not take older saved data from the app for time travel', async () => {
    const { store, load } = await inspected()
    const first = await load(['Rex'])
    await load(['Rex', 'Bo'])
    store.setState({ dogs: JSON.parse(first.state).dogs })
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  })
})

it('persist needs nothing but a name', async () => {
  const open = () => makeStore(persist(kennel(byHand()), { name: 'kennel' }))
  open().now.choose('pug')
  expect([open().now.breed, localStorage.kennel]).toEqual(['pug', '{"state":{"breed":"pug"},"version":0}'])
})

it('an immer recipe that changes a key and touches a node leaves the node alone', async () => {
  captureReports()
  const store = makeStore(immer(kennel(async ({ deps }) => [deps[0]])))
  store.now.dogs.watch()
  await advance()
  store.setState((draft) => {
    draft.breed = draft.dogs.value[0] === 'collie' ? 'pug' : 'wrong'
  })
  expect(store.now.dogs.value).toBeUndefined()
  await advance()
  expect(store.now.dogs.value).toEqual(['pug'])
})

const orders = (names) =>
  names.length
    ? names.flatMap((name) => orders(names.filter((other) => other !== name)).map((rest) => [name, ...rest]))
    : [[]]

describe.each([
  ['sync', 0],
  ['async', 50],
])('with %s storage, the middleware order', (_kind, delay) => {
  const all = [
    ...orders(['queries', 'devtools', 'persist', 'immer']),
    ...orders(['queries', 'persist']),
    ...orders(['queries', 'subscribeWithSelector', 'persist']),
  ]

  it.each(all.map((order) => [order.join(' > '), order]))(
    '%s works, or says at creation that queries goes outermost',
    async (_name, order) => {
      const { names } = installExtension()
      const [storage, texts] = [createStorage(null, delay), createTexts()]
      const middleware = {
        queries: (creator) => queries(creator, EVERYONE),
        devtools,
        immer,
        subscribeWithSelector,
        persist: (creator) => persisted(creator, storage),
      }
      const open = (read) => {
        const store = createStore(
          order.reduceRight((creator, name) => middleware[name](creator), kennel(read)),
        )
        onTestFinished(() => disposeQueries(store))
        saveIn(store, texts)
        return store
      }
      const before = await Promise.resolve(async ({ deps }) => [deps[0]])
        .then(open)
        .catch((error) => error)
      if (before instanceof Error) {
        expect(order[0]).not.toBe('queries')
        expect(before.message).toMatch(/outermost/)
        return
      }
      before.getState().dogs.watch()
      await advance(2000)
      before.getState().choose('pug')
      expect(before.getState().dogs.value).toBeUndefined()
      await advance(2000)
      expect([storage.writes.length, valuesSavedIn(texts)]).toEqual([1, [['collie'], ['pug']]])
      expect(names().includes('dogs/success')).toBe(order.includes('devtools'))

      const read = byHand()
      const after = open(read)
      after.getState().dogs.watch()
      await advance(2000)
      expect(after.getState().dogs.value).toEqual(['pug'])
      expect(read.calls.map((call) => call.deps)).toEqual([['pug']])
    },
  )
})
