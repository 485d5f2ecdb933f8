// @vitest-environment happy-dom
import { screen } from '@testing-library/react'
import { connection, effect, poll, query } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { expect, test } from 'vitest'
import { createStorage } from '../outbox/kennel'
import { failing, manual, scripted, statusError } from '../support/fetchers'
import { tick, withReact } from '../support/react'
import { storeOf } from '../support/store'
import { change, details, factsOf, press, rows, select, showPanel } from './panel'

withReact()

const card = (name) => screen.getByRole('region', { name })

test('pending writes are listed under their effect, with their keys, until they settle', async () => {
  const write = manual()
  const store = storeOf(() => ({ add: effect(write, { serial: true }) }))
  await showPanel(store, 'writes')
  expect(rows()).toEqual(['add 0 pending idle'])
  await change(() => [{ name: 'Rex' }, { name: 'Fido' }].map(store.getState().add.trigger))
  expect(rows()).toEqual(['add 2 pending', 'add {name: "Rex"} loading', 'add {name: "Fido"} queued'])
  select('add {name: "Rex"}')
  expect(factsOf(details())['Idempotency key']).toBe(write.last.context.idempotencyKey)

  await change(() => write.last.resolve())
  await change(() => write.last.reject(new Error('full')))
  select('add')
  expect(factsOf(details())).toEqual({ 'Latest call': 'error', Failure: 'Error: full' })
  await press('Reset')
  expect(rows()).toEqual(['add 0 pending idle'])
})

test('an outbox in an outage shows its first call paused and the rest queued', async () => {
  const outbox = createOutbox({ name: 'edits', storage: createStorage(), owner: () => 'everyone' })
  const store = storeOf(() => ({ add: effect(failing(statusError(503)), { outbox }) }))
  await showPanel(store)
  await change(() => ['Rex', 'Fido'].map(store.getState().add.trigger))
  await press('Writes', 'tab')
  expect(rows()).toEqual(['add 2 pending, outbox', 'add "Rex" paused', 'add "Fido" queued'])
  await press('Connections', 'tab')
  expect(factsOf(card('edits (private)')).Waiting).toBe('1 request')
})

test('a connection shows its outage, and can be retried', async () => {
  const down = statusError(503)
  const store = storeOf(() => ({ api: connection(), dogs: query(scripted(down, down, down, 'Rex')) }), {
    connection: (state) => state.api,
  })
  await showPanel(store, 'connections')
  await change(() => store.getState().dogs.watch())
  await tick(4100)
  expect(card('api').textContent).toContain('api offline')
  expect(factsOf(card('api'))).toEqual({
    Waiting: '1 request',
    'Failed retries': '2',
    'Next probe': 'in 3 s',
    Failure: 'Error: HTTP 503',
  })
  await press('Retry now')
  expect(card('api').textContent).toContain('api online')
  expect(store.getState().dogs.value).toBe('Rex')
})

test('the connection of another store and the private one of a poll are shown too', async () => {
  const other = storeOf(() => ({ api: connection() }))
  const store = storeOf(() => ({
    dogs: query(manual(), undefined, { connection: () => other.getState().api }),
    news: poll(manual()),
  }))
  await showPanel(store, 'connections')
  expect(card('api (another store)').textContent).toContain('online')
  expect(card('news (private)').textContent).toContain('online')
})
