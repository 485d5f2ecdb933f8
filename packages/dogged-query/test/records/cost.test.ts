// These count the calls of the app's own functions, and the objects that are read. Times are in the benchmarks.
import { effect, query, queryFamily, records } from 'dogged-query'
import { expect, test, vi } from 'vitest'
import { advance, flush, sleep, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { storeOf } from '../support/store'
import { holdDogs, openKennel, renamed } from './kennel'

withFakeClock()

test('a push, a pending change and a removal ask for the ids of no other rows', async () => {
  const idOf = vi.fn((dog) => dog.id)
  const { store, load, shown, dog, write } = openKennel({ more: { dogs: records(idOf) } })
  await load(
    'all',
    Array.from({ length: 1000 }, (_, id) => ({ id, name: 'Rex', quote: { bid: 0 } })),
  )
  store.getState().views.at('all').watch()
  idOf.mockClear()
  dog(0).remove()
  dog(500).update((one) => ({ ...one, quote: { bid: 1 } }))
  await (await write(renamed('Max'))).succeed()
  expect([shown('all')[0].name, shown('all')[499].quote.bid, shown('all').length]).toEqual(['Max', 1, 999])
  expect(idOf.mock.calls.length).toBeLessThan(20)
})

test.each([
  ['no result', () => undefined],
  ['results that each have news', (text) => ({ id: 1, text, savedAt: text })],
])(
  'ten times the queued edits, with %s, run the updater under twenty times as often',
  async (_, resultOf) => {
    async function drain(count) {
      let runs = 0
      const store = storeOf(() => ({
        dogs: records((dog) => dog.id),
        list: query(async () => [{ id: 1, text: -1, savedAt: -1 }], undefined, { holds: holdDogs }),
        save: effect((text) => sleep(1).then(() => resultOf(text)), {
          subject: () => 1,
          holds: holdDogs,
          optimistic: (text, { state, patch }) =>
            patch(state.dogs.at(1), (dog) => {
              runs++
              return { ...dog, text }
            }),
        }),
      }))
      await store.getState().list.load()
      for (let text = 1; text <= count; text++) store.getState().save.trigger(text)
      await advance(2 * count)
      expect(store.getState().list.value[0]).toEqual({ id: 1, savedAt: -1, ...resultOf(count), text: count })
      return runs
    }
    expect(await drain(500)).toBeLessThan(20 * (await drain(50)))
  },
)

test('replies that each change one record rewrite an unread copy only when it is read', async () => {
  let rewrites = 0
  const fetch = async (seen) => ({
    dog: { id: 1, seen },
    get title() {
      return rewrites++
    },
  })
  const holds = (post, { state, hold }) => hold(state.dogs, post.dog)
  const store = storeOf(() => ({
    dogs: records((dog) => dog.id),
    posts: queryFamily(fetch, undefined, { holds }),
  }))
  for (let seen = 1; seen <= 100; seen++) await store.getState().posts.at(seen).load()
  const rewritten = () =>
    store
      .getState()
      .posts.entries()
      .filter(([, post]) => post.value.dog.seen === 100)
  const before = rewrites
  expect(rewritten()).toHaveLength(100)
  // Copying a value reads its getter once.
  expect(rewrites - before).toBeGreaterThanOrEqual(99)
})

test('a change reaches the end of a thread of 2,000 replies', async () => {
  const errors = captureConsole('error')
  const flatten = (first) => {
    const all = [first]
    for (const one of all) all.push(...one.replies)
    return all
  }
  const { load, shown, dog } = openKennel({
    holds: (first, { state, hold }) => hold(state.dogs, flatten(first)),
  })
  const thread = () => {
    let first = { id: 0, name: 'Rex', replies: [] }
    for (let id = 1; id < 2000; id++) first = { id, name: 'Rex', replies: [first] }
    return first
  }
  await load('thread', thread())
  await load('again', thread())
  dog(0).update(renamed('Max'))
  await flush()
  expect([...['thread', 'again'].map((key) => flatten(shown(key)).at(-1).name), errors]).toEqual([
    'Max',
    'Max',
    [],
  ])
})
