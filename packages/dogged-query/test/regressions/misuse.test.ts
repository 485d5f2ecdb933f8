import { effect, markQueriesStale, poll, query } from 'dogged-query'
import { expect, test } from 'vitest'
import { flush, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { counting } from '../support/fetchers'
import { storeOf } from '../support/store'

withFakeClock()

async function callWith(options) {
  const errors = captureConsole('error')
  const store = storeOf(() => ({ dogs: query(counting()), add: effect(async () => {}, options) }))
  store.getState().dogs.watch()
  await flush()
  await store.getState().add.trigger()
  await flush()
  return { errors: errors.join(), value: store.getState().dogs.value }
}

test('invalidates skips what is false, and goes on past what is no query', async () => {
  const { errors, value } = await callWith({ invalidates: (_, { dogs }) => [false, 'dogs', dogs] })
  expect(errors).toContain('the invalidates of "add" must give an array of queries')
  expect(value).toBe(2)
})

test.each([
  [{ invalidates: (_, { dogs }) => dogs }, 'the invalidates of "add" must give an array'],
  [{ optimistic: (_, { state, patch }) => patch(state.dogs, [1]) }, 'patch() in "add" must be a function'],
  [{ optimistic: (_, { state, remove }) => remove(state.dogs) }, 'remove() in "add" must give a record'],
])('a misused option names its effect, and the value stays: %#', async (options, message) => {
  const { errors, value } = await callWith(options)
  expect(errors).toContain(message)
  expect(value).toBe(1)
})

test('a function in place of options is refused', () => {
  const store = storeOf(() => ({}))
  expect(() => markQueriesStale(store, (() => true) as never)).toThrow('the options must be an object')
})

test('an outbox or a share of the wrong kind says where one comes from', () => {
  expect(() => effect(() => {}, { outbox: 'kennel' as never })).toThrow('must come from createOutbox()')
  expect(() => poll({ fetch: counting(), share: 'dogs' as never })).toThrow('must come from acrossTabs()')
})
