import { disposeQueries, effect, markQueriesStale, query, queryFamily, resetQueries } from 'dogged-query'
import { expect, test, vi } from 'vitest'
import { advance, flush, withFakeClock } from '../support/clock'
import { dogStore } from '../support/dogs'
import { counting, failing, manual } from '../support/fetchers'
import { track } from '../support/promises'
import { storeOf } from '../support/store'

withFakeClock()

test('markQueriesStale refetches what is needed and leaves the rest for its next reader', async () => {
  const store = storeOf(() => ({
    dogs: query(counting()),
    cats: query(counting()),
    dog: queryFamily(counting()),
  }))
  const { dogs, cats, dog } = store.getState()
  dogs.watch()
  dog.at('Rex').watch()
  await cats.load()
  await flush()
  markQueriesStale(store)
  await flush()
  const now = store.getState()
  expect([now.dogs.value, now.dog.at('Rex').value, now.cats.value]).toEqual([2, 2, 1])
  expect(await cats.load()).toBe(2)
})

test('markQueriesStale reaches cached keys that are not showing', async () => {
  const { store, dogs, setBreed } = dogStore(counting())
  await dogs().load()
  setBreed('pug')
  markQueriesStale(store)
  setBreed('collie')
  expect(await dogs().load()).toBe(2)
})

test.each([markQueriesStale, resetQueries])(
  '%o refetches each link of a chain once, in order',
  async (act) => {
    const fetchDogs = counting()
    const store = storeOf(() => ({ dogs: query(fetchDogs, (s) => [s.owner]), owner: query(counting()) }))
    store.getState().dogs.watch()
    await flush()
    act(store)
    await flush()
    expect(fetchDogs.calls.map((call) => call.context.deps)).toEqual([[1], [2]])
  },
)

test('resetQueries forgets every value in one update and keeps plain state', async () => {
  const store = storeOf(() => ({
    theme: 'light',
    dogs: query(counting()),
    dog: queryFamily(counting()),
    save: effect(async () => 'saved'),
  }))
  const { dogs, dog, save } = store.getState()
  await Promise.all([dogs.load(), dog.at('Rex').load(), save.trigger()])
  await flush()
  store.setState({ theme: 'dark' })
  const seen = []
  store.subscribe((s) => seen.push([s.theme, s.dogs.value, s.dog.at('Rex').value, s.save.value]))
  resetQueries(store)
  expect(seen).toEqual([['dark', undefined, undefined, undefined]])
})

test('after resetQueries nothing that was in flight arrives, and what is needed loads again', async () => {
  const fetcher = manual()
  const { store, dogs } = dogStore(fetcher)
  dogs().watch()
  await flush()
  resetQueries(store)
  await flush()
  fetcher.calls[0].resolve("the old user's dogs")
  await flush()
  expect([dogs().value, fetcher.calls[0].context.signal.aborted]).toEqual([undefined, true])
  fetcher.calls[1].resolve("the new user's dogs")
  await flush()
  expect(dogs().value).toBe("the new user's dogs")
})

test('resetQueries forgets an initial value too', () => {
  const { store, dogs } = dogStore(counting(), { initialValue: "the old user's dogs" })
  resetQueries(store)
  expect(dogs().value).toBeUndefined()
})

test('resetQueries aborts a write in flight and drops those queued behind it', async () => {
  const send = manual()
  const onSuccess = vi.fn()
  const store = storeOf(() => ({ save: effect(send, { serial: true, onSuccess }) }))
  const calls = ['first', 'second'].map((input) => track(store.getState().save.trigger(input)))
  await flush()
  resetQueries(store)
  await flush()
  expect(send.last.context.signal.aborted).toBe(true)
  expect(calls.map((call) => call.error?.name)).toEqual(['AbortError', 'AbortError'])
  send.last.resolve("the old user's result")
  await flush()
  expect(send.calls).toHaveLength(1)
  expect(store.getState().save).toMatchObject({ status: 'idle', pending: [] })
  expect(onSuccess).not.toHaveBeenCalled()
  store.getState().save.trigger('third')
  await flush()
  expect(send.last.args[0]).toBe('third')
})

test('disposeQueries ends every timer and request, and rejects what was waiting', async () => {
  const [hanging, retrying, writing] = [manual(), failing(), manual()]
  const store = storeOf(() => ({
    term: '',
    hanging: query(hanging),
    retrying: query(retrying),
    ticking: query(counting(), () => [], { lazy: false, refetchInterval: 1000 }),
    typed: query(counting(), (s) => [s.term], { lazy: false, debounce: 300 }),
    dog: queryFamily(counting()),
    save: effect(writing, { timeout: 5000 }),
  }))
  const s = store.getState()
  await s.dog.at('Rex').load()
  const waiting = [s.hanging.load(), s.retrying.trigger(), s.save.trigger()].map(track)
  await advance(100)
  store.setState({ term: 'pug' })
  await flush()
  disposeQueries(store)
  await flush()
  expect(vi.getTimerCount()).toBe(0)
  expect([hanging.last.context.signal.aborted, writing.last.context.signal.aborted]).toEqual([true, true])
  expect(waiting.map((outcome) => outcome.error?.name)).toEqual(['AbortError', 'AbortError', 'AbortError'])
})

test('a disposed store starts nothing again, and its promises reject', async () => {
  const fetcher = counting()
  const store = storeOf(() => ({
    breed: 'collie',
    dogs: query(fetcher, (s) => [s.breed], { lazy: false }),
    dog: queryFamily(fetcher),
    save: effect(fetcher),
  }))
  disposeQueries(store)
  const { dogs, dog, save } = store.getState()
  dogs.watch()
  store.setState({ breed: 'pug' })
  resetQueries(store)
  const outcomes = [dogs.trigger(), dogs.load(), dog.at(1).load(), save.trigger()].map(track)
  await flush()
  expect(fetcher.calls).toEqual([])
  expect(outcomes.map((outcome) => outcome.state)).toEqual(Array(4).fill('rejected'))
  expect(vi.getTimerCount()).toBe(0)
})

test('disposing of one store leaves another working', async () => {
  const fetcher = failing()
  const [first, second] = [dogStore(failing()), dogStore(fetcher)]
  first.dogs().watch()
  second.dogs().watch()
  await advance(500)
  disposeQueries(first.store)
  await advance(15_000)
  expect(fetcher.calls).toHaveLength(6)
})
