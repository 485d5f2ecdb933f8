import { disposeQueries, infiniteQuery, query } from 'dogged-query'
import { expect, test, vi } from 'vitest'
import { advance, byHand, makeStore, withFakeClock } from '../connection/harness.js'
import { createStorage, persistedStore } from '../saving/storage.js'

withFakeClock()

test('a needed query loads once its upstream does, though the first load of that was cancelled', async () => {
  const owner = byHand()
  const store = makeStore(() => ({
    owner: query(owner),
    dogs: query(
      ({ deps: [name] }) => `${name}'s dogs`,
      (state) => [state.owner],
    ),
  }))
  store.now.dogs.watch()
  await advance()
  store.now.owner.cancel()
  await advance()
  expect(store.now.dogs.status).toBe('idle')
  store.now.owner.trigger()
  await advance()
  await owner.last().resolve('Ann')
  expect(store.now.dogs.value).toBe("Ann's dogs")
})

test('a stale list that gains a reader while it loads more is refreshed afterwards', async () => {
  let edition = 'old'
  const store = makeStore(() => ({
    feed: infiniteQuery(async ({ cursor }) => `${edition} ${cursor}`, undefined, {
      firstCursor: 0,
      nextCursor: (_page, { cursor }) => cursor + 1,
    }),
  }))
  await store.now.feed.load()
  await advance()
  edition = 'new'
  store.now.feed.markStale()
  store.now.feed.loadNext()
  store.now.feed.watch()
  await advance()
  expect(store.now.feed.value).toEqual(['new 0', 'new 1'])
})

test('async storage that answers after disposeQueries starts no timer', async () => {
  const storage = createStorage()
  let answer = (_text: null) => {}
  storage.getItem = () => new Promise((resolve) => (answer = resolve))
  const store = persistedStore(() => ({ dogs: query(byHand()) }), storage)
  store.now.dogs.setValue(['Rex'])
  disposeQueries(store)
  answer(null)
  // Not `advance`, which would run a timer of 0 ms.
  for (let left = 50; left > 0; left--) await undefined
  expect(store.persist.hasHydrated()).toBe(true)
  expect(vi.getTimerCount()).toBe(0)
})
