import { runInThisContext } from 'node:vm'
import { connection, effect, field, query, queryFamily, stream } from 'dogged-query'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { advance, byHand, captureReports, makeStore, withFakeClock } from '../connection/harness.js'
import { handFed } from '../live/hand-fed.js'

withFakeClock()
afterEach(() => {
  vi.unstubAllEnvs()
})

const plain = () => ({ breed: 'collie' })
const dogsSaying = (text, options?) =>
  field('dogs', query({ deps: (s) => [s.breed], fetch: async () => text, ...options }))

describe('in development, a second definition', () => {
  it('takes over with the cache of every key, and its fetcher and options', async () => {
    const store = makeStore(plain)
    const old = dogsSaying('old')
    await old(store.now).load()
    store.setState({ breed: 'pug' })
    await old(store.now).load()
    const edited = dogsSaying('new', { staleTime: 0 })
    expect(edited(store.now).value).toBe('old')
    expect(await edited(store.now).load()).toBe('new')
    store.setState({ breed: 'collie' })
    expect(edited(store.now).value).toBe('old')
  })

  it('keeps the readers, and runs a load in flight again', async () => {
    const store = makeStore(plain)
    const read = byHand()
    const heard = []
    dogsSaying('', { fetch: read })(store.now).watch(({ value }) => value && heard.push(value))
    await advance()
    dogsSaying('new')(store.now)
    await advance()
    expect([heard, read.last().signal.aborted]).toEqual([['new'], true])
  })

  it('follows its own deps', async () => {
    const store = makeStore(plain)
    await dogsSaying('old')(store.now).load()
    expect(dogsSaying('new', { deps: (s) => [s.breed, 2] })(store.now).value).toBeUndefined()
  })

  it("keeps a family's keys", async () => {
    const store = makeStore(plain)
    const family = (text) => field('dog', queryFamily({ fetch: async () => text }))
    await family('old').at(1)(store.now).load()
    const edited = family('new')
    expect([edited.at(1)(store.now).value, await edited.at(2)(store.now).load()]).toEqual(['old', 'new'])
  })

  it("closes a stream's old source and opens the new one", async () => {
    const store = makeStore(plain)
    const [old, edited] = [handFed(), handFed()]
    field('news', stream(old))(store.now).watch()
    await advance()
    await old.last().send('first')
    field('news', stream(edited))(store.now)
    await advance()
    expect([old.last().closed, edited.last().previous]).toEqual([true, 'first'])
  })

  it("keeps an effect's pending call and a connection", async () => {
    const store = makeStore(plain)
    const write = byHand()
    field('save', effect(write))(store.now).trigger('Rex')
    field('api', connection())(store.now)
    const edited = field(
      'save',
      effect(async () => 'new'),
    )
    expect([edited(store.now).pending, field('api', connection())(store.now).status]).toEqual([
      ['Rex'],
      'online',
    ])
    expect(await edited(store.now).trigger()).toBe('new')
  })

  it('is a clash once the first is used again', () => {
    const store = makeStore(plain)
    const one = dogsSaying('one')
    one(store.now)
    dogsSaying('other')(store.now)
    expect(() => one(store.now)).toThrow('"dogs" is taken by two fields that are both in use')
  })

  it('is a clash if it was declared before the first was bound, and the first works on', async () => {
    const store = makeStore(plain)
    const [one, other] = [dogsSaying('one'), dogsSaying('other')]
    one(store.now)
    expect(() => other(store.now)).toThrow('"dogs" is taken by two fields')
    expect(await one(store.now).load()).toBe('one')
  })

  /** Declares the field as a module at `url` would. */
  const declaredAt = (url) =>
    runInThisContext('(field, node) => field("dogs", node)', { filename: url })(field, query(byHand()))

  it.each([
    ['http://localhost:5173/src/people/data.ts', 'http://localhost:5173/src/invoices/data.ts'],
    ['webpack-internal:///(app)/./src/people.js', 'webpack-internal:///(app)/./src/invoices.js'],
  ])('is a clash if the first is in %s and it is in a route that loads later', (first, second) => {
    const store = makeStore(plain)
    declaredAt(first)(store.now)
    expect(() => declaredAt(second)(store.now)).toThrow(`two fields, in ${first} and in ${second}`)
  })

  it.each([
    ['http://localhost:5173/src/data.ts', 'http://localhost:5173/src/data.ts?t=1893456000000'],
    ['http://localhost:8080/main.js', 'http://localhost:8080/main.5f2c.hot-update.js'],
    [
      'http://localhost:3000/_next/static/chunks/_a1._.js',
      'http://localhost:3000/_next/static/chunks/_b2._.js',
    ],
    ['http://localhost:8081/index.bundle?platform=ios', 'http://localhost:8081/src/data.bundle?platform=ios'],
  ])('is a hot reload if the first is in %s and it is in %s', (first, second) => {
    const store = makeStore(plain)
    declaredAt(first)(store.now).setValue('Rex')
    expect(declaredAt(second)(store.now).value).toBe('Rex')
  })

  it('costs one warning where another field still lists the first', async () => {
    const reports = captureReports()
    const store = makeStore(plain)
    const old = dogsSaying('old')
    const loud = field('loud', query({ deps: () => [old], fetch: async ({ deps }) => deps[0].toUpperCase() }))
    loud(store.now).watch()
    await advance()
    await dogsSaying('new')(store.now).trigger()
    await advance()
    expect([loud(store.now).value, reports]).toEqual(['NEW', [expect.stringContaining('"dogs" has two')]])
  })

  it('of another kind asks for a reload', () => {
    const store = makeStore(plain)
    dogsSaying('old')(store.now)
    expect(() => field('dogs', queryFamily(byHand()))(store.now)).toThrow(/"dogs".*another kind.*reload/)
  })
})

it('in production, a second definition is an error, and the first works on', async () => {
  vi.stubEnv('NODE_ENV', 'production')
  const store = makeStore(plain)
  const first = dogsSaying('first')
  first(store.now)
  expect(() => dogsSaying('second')(store.now)).toThrow('"dogs" is taken by two fields')
  expect(await first(store.now).load()).toBe('first')
})
