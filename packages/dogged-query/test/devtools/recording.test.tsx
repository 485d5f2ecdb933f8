// @vitest-environment happy-dom
import { screen } from '@testing-library/react'
import { connection, query, queryFamily, resetQueries } from 'dogged-query'
import { QueryDevtools } from 'dogged-query/devtools'
import { expect, test } from 'vitest'
import { dogStore } from '../support/dogs'
import { counting, failing, manual, scripted, statusError } from '../support/fetchers'
import { tick, withReact } from '../support/react'
import { storeOf } from '../support/store'
import { bars, change, drawn, press, rows, showPanel } from './panel'

withReact()

const SUCCEEDED = 'replied in 0 ms, succeeded'

async function showOneOfTwo() {
  const [one, other] = [dogStore(counting()), dogStore(counting())]
  other.setBreed('pug')
  const { rerender } = await showPanel(one.store, 'timeline')
  await change(() => one.dogs().trigger())
  return {
    one,
    other,
    show: ({ store }) => change(() => rerender(<QueryDevtools store={store} view="timeline" />)),
  }
}

test('a store’s timeline is still there when the panel comes back to it', async () => {
  const { one, other, show } = await showOneOfTwo()
  await show(other)
  await change(() => other.dogs().trigger())
  await show(one)
  expect(bars()).toEqual([`dogs ["collie"]: ${SUCCEEDED}`])
  await show(other)
  expect(bars()).toEqual([`dogs ["pug"]: ${SUCCEEDED}`])
})

test('a frozen timeline does not show its runs for another store', async () => {
  const { other, show } = await showOneOfTwo()
  await press('Freeze')
  await show(other)
  await change(() => other.dogs().trigger())
  expect(bars()).toEqual([`dogs ["pug"]: ${SUCCEEDED}`])
  expect(screen.getByRole('button', { name: 'Freeze', pressed: false })).toBeTruthy()
})

test('a new panel has the earlier one’s runs, and claims nothing of the time between', async () => {
  const fetcher = manual()
  const store = storeOf(() => ({ dog: queryFamily(fetcher) }))
  const { unmount } = await showPanel(store, 'timeline')
  await change(() => [1, 2].map((id) => store.getState().dog.at(id).watch()))
  unmount()
  fetcher.calls[0].resolve('Rex')
  await tick(5000)
  await showPanel(store, 'timeline')
  expect(bars().sort()).toEqual([
    'dog 1: in flight 100 ms, not recorded further',
    'dog 2: in flight 0 ms',
    'dog 2: in flight 100 ms, not recorded further',
  ])
})

test('a logout clears the timeline, even one that is frozen', async () => {
  const { one } = await showOneOfTwo()
  await press('Freeze')
  await change(() => resetQueries(one.store))
  expect(bars()).toEqual([])
})

test('a logout clears the timeline of a store that has no panel at the time', async () => {
  const { one, other, show } = await showOneOfTwo()
  await show(other)
  resetQueries(one.store)
  await show(one)
  expect(bars()).toEqual([])
})

test('a probe that meets an error which is no outage is drawn as failed', async () => {
  const store = storeOf(
    () => ({ api: connection(), dogs: query(scripted(statusError(503), statusError(404))) }),
    { connection: (state) => state.api },
  )
  await showPanel(store, 'timeline')
  await change(() => store.getState().dogs.watch())
  await tick(1500)
  expect(bars()[1]).toBe('dogs: failed (Error: HTTP 503), paused 1 s, failed (Error: HTTP 404), gave up')
})

test('an outage of another store’s connection is drawn though this store is idle', async () => {
  const other = storeOf(() => ({ api: connection(), cats: query(failing(statusError(503))) }), {
    connection: (state) => state.api,
  })
  const { store } = dogStore(counting(), { connection: () => other.getState().api })
  await showPanel(store, 'timeline')
  await change(() => other.getState().cats.watch())
  await tick(1100)
  expect(bars()).toEqual([expect.stringMatching(/^api \(another store\): retrying 1 s, retrying/)])
})

test('a change that reaches no snapshot is drawn as soon as one that does', async () => {
  const { store, dogs } = dogStore(counting())
  await showPanel(store)
  await change(() => dogs().load())
  await drawn()
  const before = store.getState().dogs
  await change(() => dogs().markStale())
  expect(store.getState().dogs).toBe(before)
  expect(rows()).toEqual(['dogs ["collie"] stale 0 s old 0 readers 1'])
})
