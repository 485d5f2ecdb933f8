import {
  field,
  infiniteQuery,
  markQueriesStale,
  poll,
  query,
  queryFamily,
  resetQueries,
  stream,
} from 'dogged-query'
import { preset } from 'dogged-query/testing'
import { describe, expect, it, vi } from 'vitest'
import { advance, byHand, makeStore, track, withFakeClock } from '../connection/harness.js'

withFakeClock()

const error = new Error('No dogs')
const PRESETS = [
  ['a value', { value: ['Rex'] }, { status: 'success', value: ['Rex'], error: undefined }],
  ['an error', { error }, { status: 'error', value: undefined, error }],
  ['loading', { status: 'loading' }, { status: 'loading', value: undefined, isLoading: true }],
]

describe.each([
  ['a query', query],
  ["a family's key", queryFamily],
  ['pages', (definition) => infiniteQuery({ ...definition, firstCursor: 0, nextCursor: () => 1 })],
  ['a poll', poll],
  ['a stream', stream],
])('%s', (_name, make) => {
  it.each(PRESETS)('shows %s whatever happens, and fetches nothing', async (_what, pinned, expected) => {
    const fetch = vi.fn()
    const store = makeStore(() => ({
      breed: 'collie',
      owner: query(fetch),
      dogs: make({ deps: (s) => [s.breed, s.owner], fetch, refetchInterval: make === query && 1000 }),
    }))
    const dogs = () => store.now.dogs.at?.(1) ?? store.now.dogs
    // A family's keys share their dependencies, so those load unless they are pinned too.
    if (make === queryFamily) preset(store.now.owner, { value: 'Ann' })
    preset(dogs(), pinned)
    expect(dogs()).toMatchObject(expected)
    for (const disturb of [
      () => dogs().watch(),
      () => dogs().trigger(),
      () => dogs().loadNext?.(),
      () => dogs().cancel(),
      () => markQueriesStale(store),
      () => store.setState({ breed: 'pug' }),
      () => resetQueries(store),
    ]) {
      disturb()
      await advance(400_000)
      expect(dogs()).toMatchObject(expected)
    }
    expect(fetch).not.toHaveBeenCalled()
  })
})

function kennel() {
  const read = byHand()
  const store = makeStore(() => ({
    dogs: query(read),
    count: query({ deps: (s) => [s.dogs], fetch: async ({ deps }) => deps[0].length }),
    owner: query(async () => 'Ann'),
    dog: queryFamily({ deps: (s) => [s.owner], fetch: async (id, { deps }) => `${deps}'s dog ${id}` }),
  }))
  return { store, read }
}

it.each([
  [{ value: ['Rex'] }, { state: 'resolved', value: 1 }],
  [{ error }, { state: 'rejected', error }],
  [{ status: 'loading' }, { state: 'pending' }],
])('passes %o on to a query that depends on it', async (pinned, expected) => {
  const { store } = kennel()
  preset(store.now.dogs, pinned)
  const loaded = track(store.now.count.load())
  await advance(60_000)
  expect(loaded).toEqual(expected)
})

it('ends a request in flight, and gives way to the next preset', async () => {
  const { store, read } = kennel()
  store.now.dogs.watch()
  await advance()
  const shown = []
  for (const [, pinned] of [...PRESETS, ...PRESETS]) {
    preset(store.now.dogs, pinned)
    await advance()
    shown.push(store.now.dogs.status)
  }
  expect(shown).toEqual(['success', 'error', 'loading', 'success', 'error', 'loading'])
  expect(read.calls.map((call) => call.signal.aborted)).toEqual([true])
})

it("leaves a family's other keys, and other stores, to load", async () => {
  const [{ store }, other] = [kennel(), kennel().store]
  preset(store.now.dog.at(1), { value: 'Rex' })
  const loads = [store.now.dog.at(1), store.now.dog.at(2), other.now.dog.at(1)].map((dog) => dog.load())
  expect(await Promise.all(loads)).toEqual(['Rex', "Ann's dog 2", "Ann's dog 1"])
})

it('pins a field, an eager one too', async () => {
  const fetch = vi.fn()
  const dogs = field('dogs', query({ fetch, lazy: false }))
  const store = makeStore(() => ({}))
  preset(dogs(store.now), { value: ['Rex'] })
  await advance()
  expect([store.now.dogs.value, fetch.mock.calls]).toEqual([['Rex'], []])
})

it.each([undefined, {}, { status: 'error' }, { error: undefined }, { value: 1, error }])(
  'refuses %o',
  (pinned) => {
    expect(() => preset(kennel().store.now.dogs, pinned)).toThrow('the preset of "dogs" must be')
  },
)

it('refuses what is not a query of a store', () => {
  expect(() => preset(kennel().store.now.dog, { value: 1 })).toThrow('must give a query')
  expect(() => preset(query(byHand()), { value: 1 })).toThrow('is not bound')
})
