// @vitest-environment happy-dom
import { renderHook } from '@testing-library/react'
import { queryFamily } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import { expect, test } from 'vitest'
import { manual } from '../support/fetchers'
import { perform, tick, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

function kennel(fetcher = async (id) => `dog ${id}`) {
  const store = storeOf(() => ({ dog: queryFamily(fetcher) }))
  return { store, dog: (id) => store.getState().dog.at(id) }
}

test('a selector that only names a key runs once for each render, and follows its props', async () => {
  const { store } = kennel()
  const counts = { renders: 0, selections: 0 }
  const useDog = (id) => {
    counts.renders++
    return useQuery(store, (s) => ++counts.selections && s.dog.at(id)).value
  }
  const { result, rerender } = renderHook(useDog, { initialProps: 1 })
  await tick()
  expect([result.current, counts]).toEqual(['dog 1', { renders: 2, selections: 2 }])
  rerender(2)
  await tick()
  expect(result.current).toBe('dog 2')
})

test('a selector that looks into the query which it names runs again when that changes', async () => {
  const { store, dog } = kennel()
  const select = (s) => (s.dog.at(1).value === 'gone' ? s.dog.at(2) : s.dog.at(1))
  const { result } = renderHook(() => useQuery(store, select).value)
  await tick()
  await perform(() => dog(1).setValue('gone'))
  await tick()
  expect(result.current).toBe('dog 2')
})

test('a row that has read only its value finds the present status when it first reads that', async () => {
  const fetcher = manual()
  const { store, dog } = kennel(fetcher)
  dog(1).setValue('Rex')
  const { result } = renderHook(() => useQuery(store, (s) => s.dog.at(1)))
  expect(result.current.value).toBe('Rex')
  await perform(dog(1).trigger)
  expect(result.current.status).toBe('loading')
  await perform(() => dog(1).cancel())
  expect(result.current.status).toBe('success')
})

test('a row that has read only its value finds the run that its mount began when it first looks', async () => {
  const { store, dog } = kennel(manual())
  const { result } = renderHook(() => {
    const row = useQuery(store, (s) => s.dog.at(1))
    return { row, value: row.value }
  })
  expect(result.current.row.__trigger).toBeInstanceOf(Promise)
  expect(result.current.row.__trigger).toBe(dog(1).__trigger)
})
