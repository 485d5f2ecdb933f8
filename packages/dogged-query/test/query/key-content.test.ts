import { hydrate, query, queryFamily } from 'dogged-query'
import { describe, expect, it } from 'vitest'
import {
  advance,
  byHand,
  captureReports,
  httpError,
  makeStore,
  START,
  withFakeClock,
} from '../connection/harness.js'

withFakeClock()

describe('a key is copied', () => {
  it.each([
    ['an array in an object', () => ({ colours: ['red'] }), (key) => key.colours.push('blue')],
    ['a date', () => [new Date(5)], ([date]) => date.setTime(6)],
    ['a set', () => new Set([{ id: 1 }]), (key) => key.clear()],
    ['a map', () => new Map([['ids', [1]]]), (key) => key.get('ids').pop()],
  ])('so that changing %s afterwards does not reach its entry', async (_name, make, change) => {
    const store = makeStore(() => ({ search: queryFamily(async (key) => structuredClone(key)) }))
    const draft = make()
    store.now.search.at(draft)
    change(draft)
    expect(await store.now.search.at(make()).load()).toEqual(make())
    expect(await store.now.search.at(draft).load()).toEqual(draft)
  })

  it('for each attempt, so that a fetcher may use it up', async () => {
    const store = makeStore(() => ({ dogs: queryFamily(async (ids) => ids.splice(0).join()) }))
    await store.now.dogs.at([1, 2]).load()
    expect(await store.now.dogs.at([1, 2]).trigger()).toBe('1,2')
  })

  it('so that a dependency changed in place never fills the entry of its old content', async () => {
    const store = makeStore(() => ({
      filter: { colours: ['red'] },
      dogs: query(
        async ({ state }) => state.filter.colours.join(),
        (s) => [s.filter],
      ),
    }))
    await store.now.dogs.load()
    store.now.filter.colours.push('blue')
    expect(await store.now.dogs.trigger()).toBe('red,blue')
    store.setState({ filter: { colours: ['red'] } })
    expect(store.now.dogs.value).toBe('red')
  })

  it('so that a retry gets the dependencies that its run began with', async () => {
    const read = byHand()
    const store = makeStore(() => ({ filter: { colours: ['red'] }, dogs: query(read, (s) => [s.filter]) }))
    store.now.dogs.watch()
    await advance()
    store.now.filter.colours.push('blue')
    await read.last().reject(httpError(500))
    expect(read.calls[1].deps).toEqual([{ colours: ['red'] }])
  })
})

describe('a field that is undefined', () => {
  it('equals a missing one at any depth, but an item of an array does not', async () => {
    const store = makeStore(() => ({ list: queryFamily(async () => 'rows') }))
    const { at } = store.now.list
    await at({ page: 1, sort: [{}], tags: new Set([{ id: 1 }]) }).load()
    const padded = {
      page: 1,
      q: undefined,
      sort: [{ by: undefined }],
      tags: new Set([{ a: undefined, id: 1 }]),
    }
    expect(at(padded).value).toBe('rows')
    expect(at([1, undefined])).not.toBe(at([1]))
    expect(at({ page: null })).not.toBe(at({}))
  })

  const formOf = (...keys) => ({
    doggedQuery: 1,
    entries: keys.map((key, index) => ({ key, value: index, updatedAt: START - index })),
  })

  it.each([
    ['first', '{"a":undefined,"b":1}', { b: 1 }],
    ['last', '{"a":1,"b":undefined}', { a: 1 }],
    ['alone', '{"a":undefined,"b":undefined}', {}],
    ['nested', '[undefined,{"a":{"b":undefined},"c":Date[5]}]', [undefined, { a: {}, c: new Date(5) }]],
    [
      'beside text that looks like one',
      '{"a":"\\"b\\":undefined,}","c":undefined}',
      { a: '"b":undefined,}' },
    ],
    ['in a set that it put in order', 'Set[{"a":undefined,"b":2},{"b":1}]', new Set([{ b: 1 }, { b: 2 }])],
    [
      'in a map that it put in order',
      'Map[[{"a":undefined,"b":2},undefined],[{"b":1},Set[]]]',
      new Map([
        [{ b: 1 }, new Set()],
        [{ b: 2 }, undefined],
      ]),
    ],
  ])('in a saved key, %s, still opens', (_name, text, key) => {
    const store = makeStore(() => ({
      key,
      list: queryFamily(byHand()),
      owner: query(byHand(), (s) => [s.key]),
      dogs: query(byHand(), (s) => [s.owner]),
    }))
    hydrate(store, {
      list: formOf(`[]\n${text}`),
      owner: formOf(`[${text}]`),
      dogs: formOf(`[]owner([${text}])`),
    })
    const { list, owner, dogs } = store.now
    expect([list.at(key).value, owner.value, dogs.value]).toEqual([0, 0, 0])
  })

  it('leaves the newer of two saved entries that now have one key', () => {
    const store = makeStore(() => ({ list: queryFamily(byHand()) }))
    store.setState({ list: formOf('[]\n{"a":undefined}', '[]\n{}') })
    expect(store.now.list.entries().map(([key, { value }]) => [key, value])).toEqual([[{}, 0]])
  })
})

it.each([
  ['an object with methods', { list: async () => 'Rex' }],
  ['an instance', Object.assign(new (class Client {})(), { list: async () => 'Rex' })],
])('does not ask for a client that is %s to be made part of the key', async (_name, api) => {
  const reports = captureReports()
  const store = makeStore(() => ({ api, dogs: query(({ state }) => state.api.list()) }))
  expect([await store.now.dogs.load(), reports]).toEqual(['Rex', []])
})
