import { effect, onQueryEvent, query, queryFamily } from 'dogged-query'
import { expect, test } from 'vitest'
import { advance, flush, withFakeClock } from '../support/clock'
import { dogStore } from '../support/dogs'
import { counting, failing, manual, scripted } from '../support/fetchers'
import { storeOf } from '../support/store'

withFakeClock()

function eventsOf(store) {
  const events = []
  const stop = onQueryEvent(store, (event) => events.push(event))
  return { events, stop, types: () => events.map((event) => event.type) }
}

test('a run reports its start, each retry and its success', async () => {
  const [first, second] = [new Error('first'), new Error('second')]
  const { store, dogs } = dogStore(scripted(first, second, 'Rex'))
  const { events } = eventsOf(store)
  dogs().watch()
  await advance(1000)
  expect(events).toMatchObject([
    { type: 'start', kind: 'query', name: 'dogs', attempt: 0, hasValue: false },
    { type: 'retry', attempt: 1, error: first },
    { type: 'retry', attempt: 2, error: second },
    { type: 'success', attempt: 2, hasValue: true },
  ])
})

test('hasValue tells a failed background refresh from a failed first load', async () => {
  const error = new Error('down')
  const { store, dogs } = dogStore(scripted(error, 'Rex', error), { retry: false })
  const { events } = eventsOf(store)
  for (let run = 0; run < 3; run++) {
    dogs().trigger()
    await flush()
  }
  expect(events.filter((event) => event.type === 'error')).toMatchObject([
    { error, hasValue: false },
    { error, hasValue: true },
  ])
})

test('many readers of a failing query cause one error event', async () => {
  const { store, dogs } = dogStore(failing())
  const { types } = eventsOf(store)
  for (let reader = 0; reader < 10; reader++) dogs().watch()
  await advance(15_000)
  expect(types()).toEqual(['start', 'retry', 'retry', 'retry', 'retry', 'retry', 'error'])
})

test('an outdated run reports a drop under its own key, and no error', async () => {
  const { store, dogs, setBreed } = dogStore(manual())
  const { events, types } = eventsOf(store)
  dogs().watch()
  await flush()
  setBreed('pug')
  await flush()
  dogs().cancel()
  await flush()
  expect(types()).toEqual(['start', 'drop', 'start', 'drop'])
  expect(events.map((event) => /collie|pug/.exec(JSON.stringify(event.key))?.[0])).toEqual([
    'collie',
    'collie',
    'pug',
    'pug',
  ])
})

test("a family's events carry its name and the entry's key", async () => {
  const store = storeOf(() => ({ dog: queryFamily(counting()) }))
  const { events } = eventsOf(store)
  await store.getState().dog.at('Rex').load()
  expect(events.at(-1)).toMatchObject({ type: 'success', kind: 'query', name: 'dog' })
  expect(JSON.stringify(events.at(-1).key)).toContain('Rex')
})

test('a write reports its start, its retries and its end', async () => {
  const error = new Error('down')
  const store = storeOf(() => ({ save: effect(scripted(error, error, 'saved'), { retry: 1 }) }))
  const { events } = eventsOf(store)
  for (let call = 0; call < 2; call++) {
    store.getState().save.trigger()
    await flush()
  }
  expect(events).toMatchObject([
    { type: 'start', kind: 'effect', name: 'save' },
    { type: 'retry', kind: 'effect', attempt: 1, error },
    { type: 'error', kind: 'effect', name: 'save', error },
    { type: 'start' },
    { type: 'success', kind: 'effect' },
  ])
})

test('a listener added right after the store is made hears an eager query start', async () => {
  const { types } = eventsOf(storeOf(() => ({ dogs: query(counting(), () => [], { lazy: false }) })))
  await flush()
  expect(types()).toEqual(['start', 'success'])
})

test('a listener hears only its own store, and nothing once stopped', async () => {
  const [mine, other] = [dogStore(counting()), dogStore(counting())]
  const { types, stop } = eventsOf(mine.store)
  await Promise.all([mine.dogs().trigger(), other.dogs().trigger()])
  stop()
  await mine.dogs().trigger()
  expect(types()).toEqual(['start', 'success'])
})
