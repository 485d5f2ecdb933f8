// Faults that the simulator has found in the order of values and writes.
import { dehydrate, effect, field, hydrate, query, stream } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { expect, test } from 'vitest'
import { advance, flush, sleep, withFakeClock } from '../support/clock'
import { counting, manual } from '../support/fetchers'
import { storeOf } from '../support/store'

withFakeClock()

const append = (name, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, name])

const slowToDelete = () =>
  createOutbox({
    name: 'kennel',
    owner: () => 'everyone',
    storage: { entries: async () => [], set: async () => {}, del: () => sleep(50) },
  })

test('a value that the app sets while a stored call is still pending keeps that change', async () => {
  const store = storeOf(() => ({
    dogs: query(manual()),
    add: effect(async () => {}, { outbox: slowToDelete(), optimistic: append }),
  }))
  store.getState().dogs.setValue([])
  store.getState().add.trigger('Bo')
  await advance(10)
  store.getState().dogs.setValue(['Rex'])
  await advance(100)
  expect(store.getState().dogs.value).toEqual(['Rex', 'Bo'])
})

test("a stream's items are not held back while an outbox drains", async () => {
  const store = storeOf(() => ({
    count: stream(async function* () {
      for (let count = 1; count <= 30; count++) yield await sleep(10).then(() => count)
    }),
    add: effect((wait) => sleep(wait), { outbox: slowToDelete() }),
  }))
  store.getState().count.watch()
  for (const wait of [10, 900]) store.getState().add.trigger(wait)
  await advance(205)
  expect(store.getState().count.value).toBe(20)
})

test('a hand-over that waits for its field is stale if the upstream query has been fetched meanwhile', async () => {
  const owner = field('owner', query(counting()))
  const greeting = field(
    'greeting',
    query({ deps: () => [owner], fetch: async ({ deps }) => `Hello ${deps}` }),
  )
  const [server, browser] = [storeOf(() => ({})), storeOf(() => ({}))]
  await greeting(server.getState()).load()
  await advance(10)
  hydrate(browser, dehydrate(server))
  await owner(browser.getState()).trigger()
  greeting(browser.getState()).watch()
  await flush()
  expect(greeting(browser.getState()).value).toBe('Hello 2')
})
