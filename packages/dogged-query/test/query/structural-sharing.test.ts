import { effect, query } from 'dogged-query'
import { describe, expect, it } from 'vitest'
import { advance, byHand, captureReports, makeStore, withFakeClock } from '../connection/harness.js'

withFakeClock()

/** What a query shows after each of two replies. */
async function twice(first, second, options?, defaults?) {
  const replies = [first, second]
  const store = makeStore(() => ({ rows: query(() => replies.shift(), undefined, options) }), defaults)
  return [await store.now.rows.trigger(), await store.now.rows.trigger()]
}

const row = (id) => ({ id, tags: [] })

it('shows the new order of a reply that only reorders fields, and keeps their values', async () => {
  const [before, after] = await twice(
    { ranks: { a: row(1), b: row(2) } },
    { ranks: { b: row(2), a: row(1) } },
  )
  expect(Object.keys(after.ranks)).toEqual(['b', 'a'])
  expect(after.ranks.a).toBe(before.ranks.a)
})

class Rows extends Array {}
class Zoned extends Date {}
const TOTAL = Symbol('total')

it.each([
  ['an array with a field', (total) => Object.assign([row(1)], { total })],
  ['an array of a subclass', (total) => Object.assign(Rows.of(row(1)), { total })],
  ['a date of a subclass with a field', (total) => Object.assign(new Zoned(5), { total })],
  ['a set with a field', (total) => Object.assign(new Set([1]), { total })],
  ['an object with a symbol for a field', (total) => ({ rows: [1], [TOTAL]: total })],
])('does not take %s for unchanged', async (_name, make) => {
  const [, after] = await twice({ found: make(2) }, { found: make(9) })
  expect(after.found.total ?? after.found[TOTAL]).toBe(9)
})

it('keeps equal sets and maps, but not ones in another order', async () => {
  const make = (ids) => ({ tags: new Set(['good']), byId: new Map([[1, row(1)]]), ids: new Set(ids) })
  const [before, after] = await twice(make([1, 2]), make([2, 1]))
  expect([after.tags === before.tags, after.byId === before.byId]).toEqual([true, true])
  expect([...after.ids]).toEqual([2, 1])
})

it('leaves a dictionary without a prototype so', async () => {
  const make = (count) => Object.assign(Object.create(null), { same: row(1), count })
  const [before, after] = await twice(make(1), make(2))
  expect([after.same === before.same, after.constructor]).toEqual([true, undefined])
})

describe('rows that only move keep their identity', () => {
  function files() {
    const server = [1, 2, 3]
    const store = makeStore(() => ({
      add: effect(async (id) => server.unshift(id), {
        optimistic: (id, { state, patch }) => patch(state.files, (rows) => [row(id), ...rows]),
      }),
      files: query(
        async () => server.map(row),
        (s) => [s.add],
      ),
    }))
    store.now.files.watch()
    return store
  }
  const countKept = (before, after) => before.filter((one) => after.includes(one)).length

  it.each([
    ['update', (rows) => [row(0), ...rows]],
    ['update', (rows) => [...rows].reverse()],
    ['setValue', (rows) => [rows[1], rows[2], rows[0]]],
  ])('under %s', async (method, edit) => {
    const store = files()
    const before = await store.now.files.load()
    store.now.files[method](edit)
    expect(countKept(before, store.now.files.value)).toBe(3)
  })

  it('through one optimistic change after another, each with its refetch', async () => {
    const store = files()
    const before = await store.now.files.load()
    for (const id of [4, 5, 6]) {
      store.now.add.trigger(id)
      expect(countKept(before, store.now.files.value)).toBe(3)
      await advance()
      expect(countKept(before, store.now.files.value)).toBe(3)
    }
  })
})

describe('structuralSharing', () => {
  it.each([
    ['on the query', { structuralSharing: false }, undefined],
    ['on the store', undefined, { structuralSharing: false }],
  ])('keeps each reply whole when it is false %s', async (_name, options, defaults) => {
    const reply = [row(1)]
    const [, after] = await twice([row(1)], reply, options, defaults)
    expect(after).toBe(reply)
  })

  const byVersion = (previous, next) => (previous?.version === next.version ? previous : next)

  it('lets a function decide what to keep', async () => {
    const [before, after] = await twice(
      { version: 1, at: 1 },
      { version: 1, at: 2 },
      { structuralSharing: byVersion },
    )
    expect(after).toBe(before)
  })

  it('does not let that function hide an optimistic change, or keep one that has failed', async () => {
    const write = byHand()
    const store = makeStore(() => ({
      dog: query(async () => ({ version: 1, name: 'Rex' }), undefined, { structuralSharing: byVersion }),
      rename: effect(write, {
        optimistic: (name, { state, patch }) => patch(state.dog, (dog) => ({ ...dog, name })),
      }),
    }))
    await store.now.dog.load()
    store.now.rename.trigger('Bo')
    expect(store.now.dog.value.name).toBe('Bo')
    await write.last().reject(new Error('No'))
    expect(store.now.dog.value.name).toBe('Rex')
  })

  it('reports a function that throws, and shows the reply', async () => {
    const reports = captureReports()
    const values = await twice(1, 2, { structuralSharing: () => JSON.parse('{') })
    expect(values).toEqual([1, 2])
    expect(reports[0]).toContain('SyntaxError')
  })

  it('is refused when it is true', () => {
    expect(() => query(byHand(), undefined, { structuralSharing: true })).toThrow('structuralSharing')
  })
})
