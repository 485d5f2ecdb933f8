// @vitest-environment happy-dom
import { screen, within } from '@testing-library/react'
import { effect, field, query, queryFamily, records } from 'dogged-query'
import { expect, test } from 'vitest'
import { manual } from '../support/fetchers'
import { tick, withReact } from '../support/react'
import { storeOf } from '../support/store'
import { change, details, enter, factsOf, press, rows, select, showPanel } from './panel'

withReact()

const dogRecords = field(
  'dogRecords',
  records((found) => found.id),
)
const holds = (value, { hold }) => hold(dogRecords, value)
const dogs = field(
  'dogs',
  query({
    fetch: async () => [
      { id: 1, name: 'Rex' },
      { id: 2, name: 'Fido' },
    ],
    holds,
  }),
)
const dog = field('dog', queryFamily({ fetch: async (id) => ({ id, age: 3 }), holds }))
const rename = field(
  'rename',
  effect(manual(), {
    optimistic: (name, { patch }) => patch(dogRecords.at(1), (found) => ({ ...found, name })),
  }),
)

async function showKennel() {
  const store = storeOf(() => ({}))
  await showPanel(store, 'records')
  await change(() => [dogs(store.getState()).watch(), dog.at(1)(store.getState()).load()])
  return store
}

const holders = () =>
  within(details())
    .getAllByRole('listitem')
    .map((item) => item.textContent.trim())

test('each record is listed with all its fields and the queries that hold it', async () => {
  await showKennel()
  expect(rows()).toEqual([
    'dogRecords 2 records',
    'dogRecords 1 held by dogs, dog {id: 1, name: "Rex", age: 3}',
    'dogRecords 2 held by dogs {id: 2, name: "Fido"}',
  ])
  select('dogRecords 1')
  expect(holders()).toEqual(['dogs', 'dog 1'])
  enter('Filter by kind or id', 'records 2')
  expect(rows()).toEqual([expect.stringContaining('Fido')])
})

test('a record shows its optimistic changes', async () => {
  const store = await showKennel()
  await change(() => rename(store.getState()).trigger('Max'))
  select('dogRecords 1')
  expect(factsOf(details()).Optimistic).toBe('1 change over the server’s value')
  expect(rows()[1]).toContain('"Max"')
})

test('a query says so for as long as it holds a record with a pending change', async () => {
  const store = storeOf(() => ({}))
  await showPanel(store)
  await change(() => [dogs(store.getState()).watch(), dog.at(2)(store.getState()).load()])
  await change(() => rename(store.getState()).trigger('Max'))
  select('dogs')
  expect(factsOf(details()).Records).toBe('It holds a record with a pending change')
  expect(rows().join()).toMatch(/^dogs optimistic .*dog 2 success /)
  await change(() => rename(store.getState()).cancel())
  expect(factsOf(details())).not.toHaveProperty('Records')
  expect(rows().join()).not.toContain('optimistic')
})

test('a record that was only asked for, or is no longer held, is not listed', async () => {
  const store = await showKennel()
  await change(() => [dogRecords.at(7)(store.getState()), dogRecords.at(2)(store.getState()).remove()])
  await tick(301_000)
  expect(rows()).toEqual(['dogRecords 1 record', expect.stringMatching(/^dogRecords 1 held by dogs \{/)])
})

test('of many keys that hold one record, the first hundred are named', async () => {
  const search = field('search', queryFamily({ fetch: async () => [{ id: 1 }], holds }))
  const store = storeOf(() => ({}))
  await showPanel(store, 'records')
  await change(() => Array.from({ length: 130 }, (_, term) => search.at(term)(store.getState()).load()))
  select('dogRecords 1 held')
  expect(holders().slice(99)).toEqual(['search 99', 'and 30 more keys'])
})

test('fields that are bound late appear in their views, and the first kind of record brings its tab', async () => {
  const store = storeOf(() => ({}))
  await showPanel(store)
  expect(screen.queryByRole('tab', { name: 'Records' })).toBeNull()
  await change(() => [dog, rename, dogRecords].map((selector) => selector(store.getState())))
  expect(rows()).toEqual(['dog family, 0 keys'])
  await press('Writes', 'tab')
  expect(rows()).toEqual(['rename 0 pending idle'])
  await press('Records', 'tab')
  expect(rows()).toEqual(['dogRecords 0 records'])
})
