import { readFileSync } from 'node:fs'
import {
  connection,
  effect,
  field,
  infiniteQuery,
  infiniteQueryFamily,
  poll,
  query,
  queryFamily,
  resetQueries,
} from 'dogged-query'
import { describe, expect, test, vi } from 'vitest'
import { advance, byHand, captureReports, makeStore, withFakeClock } from '../connection/harness.js'
import { createStorage as createTexts } from '../support/storage.js'
import {
  createStorage,
  persisted,
  persistedStore,
  saveIn,
  savingStore,
  stored,
  valuesSavedIn,
} from './storage.js'

withFakeClock()

const fixture = (name: string) => readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), 'utf8')

const SAVED_AT = Date.UTC(2026, 0, 1)
const PAGES = { firstCursor: 0, nextCursor: (page) => page.next }

const comments = field(
  'comments',
  infiniteQueryFamily(byHand(), () => [], PAGES),
)

const kennel = () => ({
  breed: 'pug',
  api: connection(),
  add: effect(byHand()),
  user: query(byHand()),
  dogs: query(byHand(), (state) => [state.breed, state.user, state.add]),
  dog: queryFamily(byHand()),
  feed: infiniteQuery(byHand(), () => [], PAGES),
  clock: poll(byHand()),
})

function expectWhole({ now }) {
  const { user, dogs, dog, feed, clock } = now
  expect([user.value, dogs.value, clock.value]).toEqual([{ name: 'Ada' }, ['Rex', 'Bo'], 1200])
  expect(dogs.updatedAt).toBe(SAVED_AT)
  const keys = [7, '7', { tags: new Set(['b', 'a']), born: new Date(0), ages: new Map([[1n, undefined]]) }]
  expect(keys.map((key) => dog.at(key).value)).toEqual(['by number', 'by text', 'by filter'])
  expect(dog.entries().map(([key]) => key)).toEqual(expect.arrayContaining(keys))
  expect(feed).toMatchObject({ value: [{ next: 1 }, { next: 2 }], hasNext: true })
  expect(comments(now).at('rex')).toMatchObject({ value: [{ next: null }], hasNext: false })
}

test('format 2 opens, for every kind of node, key and value', async () => {
  const reports = captureReports()
  vi.setSystemTime(SAVED_AT + 60_000)
  const store = savingStore(kennel, createStorage(), {}, createTexts(JSON.parse(fixture('saved-v2'))))
  await advance()
  expectWhole(store)
  expect(store.now.dog.at('rich').value).toStrictEqual({
    born: new Date(0),
    tags: new Set(['good']),
    ages: new Map([[1n, undefined]]),
  })
  expect(reports).toEqual([])
})

describe.each([0, 50])("format 1, in an item of persist's that takes %i ms", (delay) => {
  const oldItem = () => createStorage(fixture('persisted-v1'), delay)

  test('opens whole, leaves that item, and opens whole from where it has gone', async () => {
    const reports = captureReports()
    const [item, texts] = [oldItem(), createTexts()]
    const first = savingStore(kennel, item, {}, texts)
    await advance(2000)
    expect(item.text).toBe(stored({ breed: 'pug' }))
    const second = savingStore(kennel, item, {}, texts)
    await advance(2000)
    for (const store of [first, second]) expectWhole(store)
    expect(reports).toEqual([])
  })

  test('shows, and stays in that item through any set, for as long as it cannot be stored', async () => {
    captureReports()
    const [item, texts] = [oldItem(), createTexts()]
    texts.fault = () => new Error('Denied')
    const store = savingStore(kennel, item, { partialize: ({ theme }) => ({ theme }) }, texts)
    await advance(2000)
    store.setState({ theme: 'dark' })
    expectWhole(store)
    const { breed: _breed, ...forms } = JSON.parse(fixture('persisted-v1')).state
    expect(item.state()).toEqual({ ...forms, theme: 'dark' })
  })

  test('is taken in under skipHydration, when it is read', async () => {
    const store = savingStore(kennel, oldItem(), { skipHydration: true })
    await advance(2000)
    store.persist.rehydrate()
    await advance(2000)
    expectWhole(store)
  })

  test("waits for the page's first owner, and is theirs alone", async () => {
    const store = makeStore(persisted(kennel, oldItem()), { owner: (state) => state.userId })
    const texts = saveIn(store)
    await advance(2000)
    expect([store.now.user.value, texts.texts.size]).toEqual([undefined, 0])
    store.setState({ userId: 'ann' })
    await advance(2000)
    expectWhole(store)
    store.setState({ userId: 'bob' })
    await advance(2000)
    expect(store.now.user.value).toBeUndefined()
  })

  test.each([0, 2000])(
    'is erased by a logout %i ms after the start, also with no saveQueries',
    async (wait) => {
      captureReports()
      const item = oldItem()
      const store = persistedStore(kennel, item)
      await advance(wait)
      resetQueries(store)
      await advance(2000)
      const texts = createTexts()
      savingStore(kennel, item, {}, texts)
      await advance(2000)
      expect([item.text, valuesSavedIn(texts)]).toEqual([stored({ breed: 'pug' }), []])
    },
  )

  test('is kept out of a store that has no saveQueries, which says so', async () => {
    const reports = captureReports()
    const store = persistedStore(kennel, oldItem())
    await advance(2000)
    expect([store.now.user.value, 'comments' in store.now]).toEqual([undefined, false])
    expect(reports).toEqual([expect.stringMatching(/user,dogs.*Call saveQueries/)])
  })
})
