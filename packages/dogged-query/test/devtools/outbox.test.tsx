// @vitest-environment happy-dom
import { fireEvent, screen } from '@testing-library/react'
import { disposeQueries, effect, query } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { expect, test } from 'vitest'
import { createStorage } from '../outbox/kennel'
import { sleep } from '../support/clock'
import { failing, manual, recorded, scripted, statusError } from '../support/fetchers'
import { tick, withReact } from '../support/react'
import { storeOf } from '../support/store'
import { bars, change, details, factsOf, press, rows, select, showPanel } from './panel'

withReact()

function outboxStore(write, storage = createStorage()) {
  const outbox = createOutbox({ name: 'edits', storage, owner: (state) => state.user })
  const store = storeOf(() => ({ user: 'hillside', add: effect(write, { outbox, retry: 0 }) }))
  return { store, storage, add: (...names) => change(() => names.map(store.getState().add.trigger)) }
}

async function showWrites(store) {
  await showPanel(store)
  await press('Writes', 'tab')
}

test('the latest call is called queued while it waits its turn', async () => {
  const write = manual()
  const { store, add } = outboxStore(write)
  await showWrites(store)
  await add('Rex', 'Fido')
  select('add 2')
  expect(factsOf(details())['Latest call']).toBe('queued')
  await change(() => write.last.resolve())
  expect(factsOf(details())['Latest call']).toBe('loading')
})

test('a call that has succeeded and waits for its refetch is not called queued', async () => {
  const store = storeOf(() => ({
    add: effect(async () => {}, { awaitRefetch: true }),
    dogs: query(
      () => sleep(1000),
      (state) => [state.add],
    ),
  }))
  await showWrites(store)
  await change(() => [store.getState().dogs.watch(), store.getState().add.trigger('Rex')])
  expect(rows()).toEqual(['add 1 pending', 'add "Rex" refetching'])
})

test('a parked call shows why it gave up, and Retry sends it again under its key', async () => {
  const write = scripted(statusError(500), 'saved')
  const { store, add, storage } = outboxStore(write)
  await showWrites(store)
  await add('Rex')
  expect(rows()).toEqual(['add 0 pending, 1 parked, outbox error', 'add "Rex" parked'])
  select('add "Rex"')
  expect(factsOf(details())).toEqual({ Status: 'parked', Failure: 'Error: HTTP 500', Input: '"Rex"' })
  await press('Retry')
  expect(rows()).toEqual(['add 0 pending, outbox success'])
  expect(write.last.context.idempotencyKey).toBe(write.calls[0].context.idempotencyKey)
  expect(storage.inputs()).toEqual([])
  await press('Timeline', 'tab')
  expect(bars()).toEqual([
    'add "Rex": failed (Error: HTTP 500), parked',
    'add "Rex": replied in 0 ms, succeeded',
  ])
})

test('after a reload, Discard deletes that parked call alone, and gives the focus back to the list', async () => {
  const before = outboxStore(failing(statusError(500)))
  await before.add('Rex', 'Fido')
  disposeQueries(before.store)
  const { store, storage } = outboxStore(manual(), before.storage)
  await showWrites(store)
  select('add "Rex"')
  await press('Discard')
  expect(rows()).toEqual(['add 0 pending, 1 parked, outbox idle', 'add "Fido" parked'])
  expect(storage.inputs()).toEqual(['Fido'])
  expect(document.activeElement).toBe(screen.getByRole('listbox'))
})

test('the second half of a double click on Discard presses nothing that has taken its place', async () => {
  const { store, add } = outboxStore(failing(statusError(500)))
  await showWrites(store)
  await add('Rex', 'Fido')
  select('add "Rex"')
  await press('Discard')
  await change(() => fireEvent.click(screen.getByRole('button', { name: 'Reset' }), { detail: 2 }))
  expect(rows()).toEqual(['add 0 pending, 1 parked, outbox error', 'add "Fido" parked'])
})

test('when the app discards the selected call, the selection does not pass to the next', async () => {
  const { store, add } = outboxStore(failing(statusError(500)))
  await showWrites(store)
  await add('Rex', 'Fido')
  select('add "Rex"')
  await change(() => store.getState().add.parked[0].discard())
  expect(screen.queryByRole('button', { name: 'Discard' })).toBeNull()
})

test('a refused call is not called parked', async () => {
  const { store, add } = outboxStore(failing(statusError(422)))
  await showPanel(store, 'timeline')
  await add('Rex')
  expect(bars()).toEqual(['add "Rex": failed (Error: HTTP 422), gave up'])
})

test('a queue that has paused on a 401 says so, and Retry now sets it going', async () => {
  let isSignedIn = false
  const { store, add } = outboxStore(
    recorded(() => (isSignedIn ? sleep(300) : Promise.reject(statusError(401)))),
  )
  await showWrites(store)
  await add('Rex', 'Fido')
  expect(rows()).toEqual([
    'add 2 pending, outbox paused on a 401',
    'add "Rex" paused: 401',
    'add "Fido" paused: 401',
  ])
  select('add 2')
  expect(factsOf(details())).toMatchObject({
    Outbox: expect.stringMatching(/^Paused on a 401/),
    Failure: 'Error: HTTP 401',
  })
  await tick(900)
  isSignedIn = true
  await press('Retry now')
  expect(rows()).toEqual(['add 2 pending, outbox', 'add "Rex" loading', 'add "Fido" queued'])
  await tick(1000)
  await press('Timeline', 'tab')
  expect(bars()).toEqual([
    'add "Rex": failed (Error: HTTP 401), paused 1 s, replied in 300 ms, succeeded',
    'add "Fido": paused 1 s (Error: HTTP 401), held 300 ms, replied in 300 ms, succeeded',
  ])
})

test('a call that the server has asked to wait shows the wait, and no retry number', async () => {
  const { store, add } = outboxStore(scripted(statusError(429, { 'retry-after': '20' }), 'saved'))
  await showWrites(store)
  await add('Rex')
  expect(rows()[1]).toBe('add "Rex" retry in 20 s')
  await tick(20_000)
  await press('Timeline', 'tab')
  expect(bars()).toEqual(['add "Rex": failed (Error: HTTP 429), waited 20 s, replied in 0 ms, succeeded'])
})

test('a call is drawn as kept while another user is signed in, and again when its owner is back', async () => {
  const { store, add } = outboxStore(recorded(() => sleep(300)))
  await showPanel(store, 'timeline')
  await add('Rex')
  await change(() => store.setState({ user: 'harbour' }))
  await change(() => store.setState({ user: 'hillside' }))
  await tick(1000)
  expect(bars()).toEqual([
    'add "Rex": in flight 100 ms, kept for its owner',
    'add "Rex": replied in 300 ms, succeeded',
  ])
})
