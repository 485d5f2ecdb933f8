import { connection, effect, poll, query } from 'dogged-query'
import { expect, test } from 'vitest'
import {
  advance,
  byHand,
  createBackend,
  makeStore,
  many,
  networkError,
  viaApi,
  withFakeClock,
} from '../connection/harness.js'
import { manual } from '../support/fetchers.js'

withFakeClock()

test('retryNow() on a connection that has just come back leaves the release going', async () => {
  const backend = createBackend({ down: true })
  const queries = many(5, (name) => query(backend.endpoint(name), undefined, { lazy: false }))
  const store = makeStore(() => ({ api: connection(), ...queries }), viaApi)
  await advance()
  backend.comeBack()
  await advance(1000)
  expect(store.now.api.status).toBe('online')
  expect(store.now.q4.status).toBe('paused')
  store.now.api.retryNow()
  await advance(1000)
  expect(store.now.q4.status).toBe('success')
})

/** A poll that the server holds open, on a connection that `dogs` has just taken offline. */
async function offlineWithPoll() {
  const [ticker, dogs, add] = [byHand(), byHand(), byHand()]
  const store = makeStore(
    () => ({
      api: connection({ retryIntervals: [3000] }),
      ticker: poll(ticker),
      dogs: query(dogs),
      add: effect(add),
    }),
    viaApi,
  )
  const leaveDogs = store.now.dogs.watch()
  await advance()
  await dogs.last().reject(networkError())
  store.now.ticker.watch()
  await advance()
  return { store, ticker, dogs, add, leaveDogs }
}

test('a poll that is held open as the probe gives its turn to a query that has failed before', async () => {
  const { dogs, ticker } = await offlineWithPoll()
  await advance(4000)
  expect(dogs.calls).toHaveLength(2)
  expect(ticker.calls.length).toBeLessThanOrEqual(1)
})

test('a poll is not reopened again and again for a write that cannot be the probe', async () => {
  const { store, ticker, add, leaveDogs } = await offlineWithPoll()
  store.now.add.trigger()
  leaveDogs()
  await advance(20_000)
  expect(ticker.calls).toHaveLength(1)
  await ticker.last().resolve('tick')
  expect(add.calls).toHaveLength(1)
})

test.each([0, 1, 2])(
  'a released query that fails again is retried when another succeeds %i microtasks later',
  async (gap) => {
    const [dogs, cats] = [manual(), manual()]
    const store = makeStore(() => ({ api: connection(), dogs: query(dogs), cats: query(cats) }), viaApi)
    store.now.dogs.watch()
    store.now.cats.watch()
    await advance()
    dogs.last.reject(networkError())
    await advance()
    cats.last.resolve('Tom')
    await advance()
    store.now.cats.trigger()
    await advance()
    expect(dogs.calls).toHaveLength(2)

    dogs.last.reject(networkError())
    for (let left = gap; left > 0; left--) await undefined
    cats.last.resolve('Kit')
    await advance(1000)
    expect(dogs.calls).toHaveLength(3)
  },
)
