import {
  bindFields,
  connection,
  dehydrate,
  effect,
  field,
  fromStore,
  onQueryEvent,
  query,
  queryFamily,
  resetQueries,
} from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import { immer } from 'zustand/middleware/immer'
import { createStore } from 'zustand/vanilla'
import {
  advance,
  byHand,
  captureReports,
  createBackend,
  makeStore,
  withFakeClock,
} from '../connection/harness.js'

withFakeClock()

const plain = () => ({ breed: 'collie' })
const dogs = field(
  'dogs',
  query({ deps: (s) => [s.breed], fetch: async ({ deps: [breed] }) => [`a ${breed}`] }),
)
const dog = field(
  'dog',
  queryFamily(async (id) => `dog ${id}`),
)

describe('first use', () => {
  it('makes a top-level field, for events, dehydrate and resetQueries too', async () => {
    const store = makeStore(plain)
    const events = []
    onQueryEvent(store, ({ type, name, key }) => events.push([type, name, key]))
    expect('dogs' in store.now).toBe(false)
    await dogs(store.now).load()
    expect(store.now.dogs).toBe(dogs(store.now))
    expect(events.at(-1)).toEqual(['success', 'dogs', ['collie']])
    expect(Object.keys(dehydrate(store))).toEqual(['dogs'])
    resetQueries(store)
    expect(store.now.dogs.value).toBeUndefined()
  })

  it('tells subscribers only afterwards, and gives one snapshot throughout', async () => {
    const store = makeStore(plain)
    const listener = vi.fn()
    store.subscribe(listener)
    const first = dogs(store.now)
    expect([dogs(store.now) === first, listener.mock.calls.length]).toEqual([true, 0])
    await advance()
    expect([dogs(store.now) === first, listener.mock.calls.length]).toEqual([true, 1])
  })

  it('from an old state has the present key', async () => {
    const store = makeStore(plain)
    const old = store.now
    store.setState({ breed: 'pug' })
    expect(await dogs(old).load()).toEqual(['a pug'])
  })

  it('shows initialValue under the first key alone', () => {
    const store = makeStore(plain)
    const seeded = field('seeded', query({ deps: (s) => [s.breed], fetch: byHand(), initialValue: 'seed' }))
    expect(seeded(store.now).value).toBe('seed')
    store.setState({ breed: 'pug' })
    expect(seeded(store.now).value).toBeUndefined()
  })

  it('may be in a fetcher, a callback or a subscriber', async () => {
    const store = makeStore(() => ({
      ...plain(),
      first: query(async ({ state }) => (await dogs(state).load())[0]),
      save: effect(async () => 'saved', {
        onSuccess: (saved, _input, state) => dog.at(1)(state).setValue(saved),
      }),
    }))
    const cats = field('cats', query(byHand()))
    store.subscribe((state) => cats(state))
    expect(await store.now.first.load()).toBe('a collie')
    await store.now.save.trigger()
    expect([dog.at(1)(store.now).value, store.now.cats.status]).toEqual(['saved', 'idle'])
  })

  it('may be in an updater', () => {
    const store = makeStore(plain)
    store.setState((state) => {
      dog.at(1)(state).setValue('Rex')
      return { breed: 'pug' }
    })
    expect([store.now.breed, store.now.dog.at(1).value]).toEqual(['pug', 'Rex'])
  })

  it.each(['before', 'after'])('may be in an immer recipe, %s it changes the draft', async (when) => {
    const store = makeStore(immer(plain))
    store.setState((draft) => {
      if (when === 'before') dogs(draft).watch()
      draft.breed = 'pug'
      if (when === 'after') dogs(draft).watch()
    })
    await advance()
    expect(store.now.dogs.value).toEqual(['a pug'])
  })
})

it('serves two stores that share nothing', async () => {
  const backend = createBackend({ down: true })
  const api = field('api', connection())
  const inbox = field('inbox', query({ fetch: backend.endpoint('inbox'), connection: api }))
  const [ann, bob] = [makeStore(plain), makeStore(plain)]
  inbox(ann.now).watch()
  dog.at(1)(ann.now).setValue("Ann's")
  await advance(5000)
  expect([api(ann.now).status, api(bob.now).status]).toEqual(['offline', 'online'])
  expect([inbox(bob.now).status, dog.at(1)(bob.now).value]).toEqual(['idle', undefined])
  resetQueries(bob)
  expect(dog.at(1)(ann.now).value).toBe("Ann's")
})

describe('a selector stands for its node', () => {
  it('in deps, and follows its key', async () => {
    const label = field(
      'label',
      query({ deps: (s) => [dogs, dog.at(s.breed)], fetch: async ({ deps }) => deps.join(' and ') }),
    )
    const store = makeStore(plain)
    label(store.now).watch()
    await advance()
    expect(store.now.label.value).toBe('a collie and dog collie')
    store.setState({ breed: 'pug' })
    await advance()
    expect(store.now.label.value).toBe('a pug and dog pug')
  })

  it("in the deps of a query that was declared in the store, and as the store's connection", async () => {
    const api = field('api', connection())
    const count = query({ deps: () => [dogs], fetch: async ({ deps: [list] }) => list.length })
    const store = makeStore(() => ({ ...plain(), count }), { connection: api })
    expect([store.now.api.status, store.getInitialState().dogs.status]).toEqual(['online', 'idle'])
    expect(await store.now.count.load()).toBe(1)
  })

  it('in fromStore', async () => {
    const other = makeStore(plain)
    const store = makeStore(() => ({
      first: query({ deps: () => [fromStore(other, dogs)], fetch: async ({ deps: [list] }) => list[0] }),
    }))
    expect(await store.now.first.load()).toBe('a collie')
  })

  it('in patch and invalidates', async () => {
    const write = byHand()
    const rename = field(
      'rename',
      effect(write, {
        optimistic: (name, { patch }) => patch(dog.at(1), () => name),
        invalidates: () => [dog.at(1), dogs],
      }),
    )
    const store = makeStore(plain)
    dog.at(1)(store.now).watch()
    await advance()
    rename(store.now).trigger('Bo')
    expect(dog.at(1)(store.now).value).toBe('Bo')
    await write.last().resolve()
    expect(dog.at(1)(store.now).value).toBe('dog 1')
  })

  it('in a cycle, which is reported with its names', async () => {
    const reports = captureReports()
    const hen = field('hen', query({ deps: () => [egg], fetch: byHand() }))
    const egg = field('egg', query({ deps: () => [hen], fetch: byHand() }))
    await expect(hen(makeStore(plain).now).load()).rejects.toThrow(/cycle: (hen -> egg|egg -> hen)/)
    expect(reports).toHaveLength(1)
  })
})

it('bindFields binds at once, so that an eager query loads with no use', async () => {
  const eager = field('eager', query({ fetch: async () => 'Rex', lazy: false }))
  const store = makeStore(plain)
  bindFields(store, eager, dog, eager)
  expect(Object.keys(store.now)).toEqual(['breed', 'eager', 'dog'])
  await advance()
  expect(store.now.eager.value).toBe('Rex')
})

describe('bad input names the field and the cause', () => {
  it.each([undefined, '', 7, Symbol('dogs')])('a name of %o', (name) => {
    expect(() => field(name, query(byHand()))).toThrow(/name must be a string/)
  })

  it.each([
    ['nothing', () => undefined],
    ['a fetcher', byHand],
    ['a field', () => dogs],
    ['a node of a store', () => dogs(makeStore(plain).now)],
  ])('%s for a node', (_name, make) => {
    expect(() => field('cats', make())).toThrow(/"cats" must be given a new query/)
  })

  it.each([
    ['a store without the middleware', () => createStore(plain).getState()],
    ['nothing', () => undefined],
    ['the store itself', () => makeStore(plain).getState],
  ])('the state of %s', (_name, make) => {
    expect(() => dogs(make())).toThrow(/"dogs" needs the state of a store .* queries\(\)/)
  })

  it.each([
    ['a plain field', []],
    ['a plain field', undefined],
    ['a node that was declared', query(byHand())],
  ])('the name of %s', (what, taken) => {
    const store = makeStore(() => ({ dogs: taken }))
    expect(() => dogs(store.now)).toThrow(`"dogs" is taken by ${what}`)
  })

  it('anything but fields for bindFields, or a store without the middleware', () => {
    expect(() => bindFields(makeStore(plain), (s) => s.dogs)).toThrow('bindFields takes what field()')
    expect(() => bindFields(createStore(plain), dogs)).toThrow(/bindFields.*queries\(\)/)
  })

  it('bindFields in the creator', () => {
    const creator = (_set, _get, store) => bindFields(store, dogs)
    expect(() => makeStore(creator)).toThrow(/bindFields.*once the store has been made/)
  })

  it('a field in place of a node in the creator', () => {
    expect(() => dogs(makeStore(() => ({ breed: 'collie', dogs })).now)).toThrow(/"dogs".*bindFields/)
  })
})
