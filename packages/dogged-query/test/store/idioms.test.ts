import { effect, queries, query, queryFamily, resetQueries } from 'dogged-query'
import lodash from 'lodash'
import { describe, expect, it } from 'vitest'
import { temporal } from 'zundo'
import { combine, devtools, redux, subscribeWithSelector, unstable_ssrSafe } from 'zustand/middleware'
import { immer } from 'zustand/middleware/immer'
import { shallow } from 'zustand/shallow'
import { createStore } from 'zustand/vanilla'
import { advance, captureReports, makeStore, withFakeClock } from '../connection/harness.js'
import { createStorage, persisted, savingStore, valuesSavedIn } from '../saving/storage.js'
import { createStorage as createTexts } from '../support/storage.js'
import { installExtension } from './redux-extension.js'

withFakeClock()

const dogsOfBreed = () =>
  query(
    async ({ deps: [breed] }) => [`a ${breed}`],
    (s) => [s.breed],
  )
const kennel = () => ({ breed: 'collie', dogs: dogsOfBreed() })

describe('a getter', () => {
  it('that calls get() is not run while the store is made, at any depth', () => {
    const store = makeStore((_set, get) => ({
      ...kennel(),
      get loud() {
        return get().breed.toUpperCase()
      },
      computed: {
        get plural() {
          return `${get().breed}s`
        },
      },
    }))
    expect(store.now.loud).toBe('COLLIE')
    store.setState({ breed: 'pug' })
    expect(store.now.computed.plural).toBe('pugs')
  })

  it('may be a dependency, and may read another query', async () => {
    const store = makeStore((_set, get) => ({
      ...kennel(),
      computed: {
        get count() {
          return get().dogs.value?.length ?? 0
        },
      },
      label: query(
        async ({ deps: [count] }) => `${count} dogs`,
        (s) => [s.computed.count],
      ),
    }))
    store.now.label.watch()
    await store.now.dogs.load()
    await advance()
    expect(store.now.label.value).toBe('1 dogs')
  })
})

const answersAll = () => new Proxy(() => {}, { get: answersAll, apply: answersAll })
const strict = () =>
  new Proxy({}, { get: (_target, name) => expect.unreachable(`There is no ${String(name)}`) })
class Socket {
  #state = 'open'
  get state() {
    return this.#state
  }
}

describe.each([
  ['a proxy that answers to every name', answersAll],
  ['a proxy that throws for names that it lacks', strict],
  ['an instance with private fields', () => new Socket()],
  ['an object with a cycle', () => lodash.tap({}, (loop) => Object.assign(loop, { loop }))],
])('%s', (_name, make) => {
  it('may be in the state, be set, and be read by deps', async () => {
    const reports = captureReports()
    const store = makeStore(() => ({
      client: make(),
      dogs: query(
        async () => 'Rex',
        (s) => [!!s.client],
      ),
    }))
    const client = make()
    store.setState({ client })
    expect(await store.now.dogs.load()).toBe('Rex')
    expect([store.now.client === client, reports]).toEqual([true, []])
  })
})

it('takes an instance of a class for the state, and keeps its methods', async () => {
  class Kennel {
    breed = 'collie'
    dogs = dogsOfBreed()
    describe() {
      return `${this.breed}: ${this.dogs.value}`
    }
  }
  const store = makeStore(() => new Kennel())
  await store.now.dogs.load()
  expect(store.now.describe()).toBe('collie: a collie')
})

it('takes a frozen state, and keeps fields that are named by symbols', async () => {
  const SECRET = Symbol('secret')
  const store = makeStore(() => Object.freeze({ ...kennel(), [SECRET]: 1 }))
  await store.now.dogs.load()
  expect(store.now[SECRET]).toBe(1)
})

it.each([0, 'text', null, [], new Map()])('refuses a state of %o, with the reason', (state) => {
  expect(() => createStore(queries(() => state))).toThrow('must be an object with fields')
})

describe('set', () => {
  it('keeps what was set while its updater ran, as Zustand does', () => {
    const creator = (set) => ({ visits: 0, breed: 'collie', visit: () => set({ visits: 1 }) })
    for (const store of [createStore(creator), makeStore(creator)]) {
      store.setState((state) => {
        state.visit()
        return { breed: 'pug' }
      })
      expect(store.getState()).toMatchObject({ visits: 1, breed: 'pug' })
    }
  })

  it('tells nobody when its updater gives the state back', () => {
    const store = makeStore(kennel)
    const before = store.now
    store.setState((state) => state)
    expect(store.now).toBe(before)
  })

  it('may be called by a subscriber', async () => {
    const store = makeStore(kennel)
    store.subscribe(
      (state) => state.dogs.value && state.breed === 'collie' && store.setState({ breed: 'pug' }),
    )
    store.now.dogs.watch()
    await advance()
    expect(store.now.dogs.value).toEqual(['a pug'])
  })
})

it('works under combine', async () => {
  const store = makeStore(combine(kennel(), (set) => ({ choose: (breed) => set({ breed }) })))
  store.now.choose('pug')
  expect(await store.now.dogs.load()).toEqual(['a pug'])
})

it('works under redux, whose reducer may give the initial state back', async () => {
  const initial = kennel()
  const store = makeStore(redux((state, { breed }) => (breed ? { ...state, breed } : initial), initial))
  await store.now.dogs.load()
  store.dispatch({ type: 'choose', breed: 'pug' })
  expect(await store.now.dogs.load()).toEqual(['a pug'])
  store.dispatch({ type: 'reset' })
  expect([store.now.breed, store.now.dogs.value]).toEqual(['collie', undefined])
})

it('works under subscribeWithSelector', async () => {
  const store = makeStore(subscribeWithSelector(kennel))
  const heard = []
  store.subscribe(
    (s) => s.dogs.value,
    (dogs) => heard.push(dogs),
  )
  await store.now.dogs.load()
  expect(heard).toEqual([['a collie']])
})

it('does not take one effect in place of another for a settled call', async () => {
  let requests = 0
  const store = makeStore(() => ({
    isImporting: true,
    importDogs: effect(async () => {}),
    addDog: effect(async () => {}),
    dogs: query(
      async () => ++requests,
      (s) => [s.isImporting ? s.importDogs : s.addDog],
    ),
  }))
  await store.now.addDog.trigger()
  store.now.dogs.watch()
  await advance()
  store.setState({ isImporting: false })
  await advance()
  expect(requests).toBe(1)
  await store.now.addDog.trigger()
  await advance()
  expect(requests).toBe(2)
})

describe('a reset', () => {
  const constant = kennel()

  it.each([
    ['to a constant', (store) => store.setState(constant)],
    ['to what the creator gives anew', (store) => store.setState(kennel(), true)],
    ['to the initial state', (store) => store.setState(store.getInitialState())],
    ['to a copy of it', (store) => store.setState({ ...store.getInitialState(), theme: 'dark' }, true)],
    ['by an updater', (store) => store.setState(() => store.getInitialState())],
  ])('%s forgets the values, in storage too, and the nodes work afterwards', async (_name, reset) => {
    const texts = createTexts()
    const store = savingStore(() => constant, createStorage(), {}, texts)
    await store.now.dogs.load()
    store.setState({ breed: 'pug' })
    await advance(1000)
    expect(valuesSavedIn(texts)).toEqual([['a collie']])
    reset(store)
    await advance(1000)
    expect([store.now.breed, store.now.dogs.value]).toEqual(['collie', undefined])
    expect(valuesSavedIn(texts)).toEqual([])
    expect(await store.now.dogs.load()).toEqual(['a collie'])
  })

  it('of one slice leaves the others alone', async () => {
    const store = makeStore(() => ({ ...kennel(), cats: query(async () => 'Tom') }))
    await Promise.all([store.now.dogs.load(), store.now.cats.load()])
    store.setState(kennel())
    expect([store.now.dogs.value, store.now.cats.value]).toEqual([undefined, 'Tom'])
  })
})

const spreadDeep = (base, over) =>
  lodash.isObject(base) && lodash.isPlainObject(over)
    ? { ...base, ...lodash.mapValues(over, (value, name) => spreadDeep(base[name], value)) }
    : over

describe.each([
  ["lodash's merge into a new object", (saved, present) => lodash.merge({}, present, saved)],
  ["lodash's merge in place", (saved, present) => lodash.merge(present, saved)],
  ["lodash's merge into a deep copy", (saved, present) => lodash.merge(lodash.cloneDeep(present), saved)],
  ["lodash's defaultsDeep", (saved, present) => lodash.defaultsDeep({}, saved, present)],
  ['a merge that copies', (saved, present) => spreadDeep(present, saved ?? {})],
])('persist with %s', (_name, merge) => {
  const creator = () => ({
    ...kennel(),
    dog: queryFamily(async (id) => `dog ${id}`),
    unused: queryFamily(async () => {}),
    add: effect(async () => 'saved'),
  })

  it.each([0, 10])(
    'restores values, from storage that takes %i ms, and none after a logout',
    async (delay) => {
      const reports = captureReports()
      const storage = createStorage(null, delay)
      const texts = createTexts()
      const first = savingStore(creator, storage, { merge }, texts)
      first.setState({ breed: 'collie' })
      first.now.dogs.load()
      first.now.dog.at(1).load()
      await advance(1000)
      const store = savingStore(creator, storage, { merge }, texts)
      await advance(1000)
      store.persist.rehydrate()
      await advance(1000)
      expect([store.now.dogs.value, store.now.dog.at(1).value]).toEqual([['a collie'], 'dog 1'])
      expect([store.now.dog.entries().length, store.now.unused.entries()]).toEqual([1, []])
      expect(await store.now.add.trigger()).toBe('saved')

      const before = store.now
      resetQueries(store)
      store.setState({ ...before })
      expect([store.now.dogs.value, reports]).toEqual([undefined, []])
    },
  )
})

describe('zundo', () => {
  const history = { partialize: ({ breed }) => ({ breed }), equality: shallow }

  it.each([
    ['alone', (creator) => temporal(creator, history)],
    ['around immer', (creator) => temporal(immer(creator), history)],
    ['inside persist', (creator) => persisted(temporal(creator, history), createStorage())],
  ])('%s undoes plain fields, and queries follow with no step of their own', async (_name, wrap) => {
    const store = makeStore(wrap(kennel))
    store.now.dogs.watch()
    await advance()
    store.setState({ breed: 'pug' })
    await advance()
    const { undo, redo, pastStates } = store.temporal.getState()
    expect(pastStates).toEqual([{ breed: 'collie' }])
    undo()
    expect(store.now.dogs.value).toEqual(['a collie'])
    await store.now.dogs.trigger()
    redo()
    expect(store.now.dogs.value).toEqual(['a pug'])
  })

  it('with no options never winds a query back', async () => {
    const store = makeStore(temporal(kennel))
    await store.now.dogs.load()
    store.temporal.getState().undo(99)
    expect(store.now.dogs.value).toEqual(['a collie'])
  })
})

it.each([
  ['zundo', temporal],
  ['immer', immer],
  ['ssrSafe', (creator) => unstable_ssrSafe(creator, true)],
])('refuses %s outside queries, with the reason', (_name, wrap) => {
  expect(() => createStore(wrap(queries(kennel)))).toThrow('must be the outermost')
})

it.each([
  ['immer', immer],
  ['persist', (creator) => persisted(creator, createStorage())],
  ['subscribeWithSelector', subscribeWithSelector],
])('travels in time with %s outside devtools', async (_name, wrap) => {
  const extension = installExtension()
  const store = makeStore(wrap(devtools(kennel, { enabled: true })))
  await store.now.dogs.load()
  extension.jumpTo(extension.log[0])
  expect(store.now.dogs.value).toBeUndefined()
  extension.jumpTo(extension.log.at(-1))
  expect(store.now.dogs.value).toEqual(['a collie'])
  extension.dispatch('RESET')
  expect(store.now.dogs.value).toBeUndefined()
})
