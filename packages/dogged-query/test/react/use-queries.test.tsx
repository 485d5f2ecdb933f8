// @vitest-environment happy-dom
import { renderHook } from '@testing-library/react'
import { queryFamily } from 'dogged-query'
import { useQueries } from 'dogged-query/react'
import { expect, test } from 'vitest'
import { recorded, statusError } from '../support/fetchers'
import { perform, tick, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

function renderList(ids, field = 'value') {
  const fetcher = recorded((id) => (id < 0 ? Promise.reject(statusError(404)) : `dog ${id}`))
  const store = storeOf(() => ({ ids, dog: queryFamily(fetcher, () => [], { staleTime: 0 }) }))
  const renders = []
  renderHook(() => renders.push(useQueries(store, (s) => s.ids.map(s.dog.at)).map((dog) => dog[field])))
  return { store, renders, fetchedIds: () => fetcher.calls.map((call) => call.args[0]) }
}

test('each query of the list loads and has its own status', async () => {
  const { renders } = renderList([1, -1], 'status')
  await tick()
  expect(renders[0]).toEqual(['loading', 'loading'])
  expect(renders.at(-1)).toEqual(['success', 'error'])
})

test('the list may grow, be reordered and shrink without reloading the queries that stay', async () => {
  const { store, renders, fetchedIds } = renderList([])
  for (const ids of [[1], [1, 2], [2, 3, 1], [3], []]) {
    await perform(() => store.setState({ ids }))
    await tick(10)
    expect(renders.at(-1)).toEqual(ids.map((id) => `dog ${id}`))
  }
  expect(fetchedIds()).toEqual([1, 2, 3])
})

test('a query that leaves the list is no longer needed', async () => {
  const { store, fetchedIds } = renderList([1, 2])
  await tick()
  await perform(() => store.setState({ ids: [2] }))
  await perform(store.getState().dog.markStale)
  expect(fetchedIds()).toEqual([1, 2, 2])
})

test('a query listed twice is fetched once, and stays live when one mention goes', async () => {
  const { store, renders, fetchedIds } = renderList([1, 1])
  await tick()
  await perform(() => store.setState({ ids: [1] }))
  await perform(() => store.getState().dog.at(1).setValue('Rex'))
  expect([renders.at(-1), fetchedIds()]).toEqual([['Rex'], [1]])
})

test('a list that reads only values does not render for a refresh that changes none', async () => {
  const { store, renders } = renderList([1, 2])
  await tick()
  renders.length = 0
  await perform(store.getState().dog.markStale)
  expect(renders).toEqual([])
})
