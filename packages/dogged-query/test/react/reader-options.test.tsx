// @vitest-environment happy-dom
import { renderHook } from '@testing-library/react'
import { queryFamily, resetQueries } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import { expect, test, vi } from 'vitest'
import { dogStore } from '../support/dogs'
import { manual } from '../support/fetchers'
import { perform, tick, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

const renderDogs = (store, options?) => renderHook(() => ({ ...useQuery(store, (s) => s.dogs, options) }))

test('select derives from the value for its own reader, and is not called without one', async () => {
  const { store, dogs } = dogStore(manual())
  const count = renderDogs(store, { select: (names) => names.length })
  const plain = renderDogs(store)
  expect(count.result.current.value).toBeUndefined()
  await perform(() => dogs().setValue(['Rex', 'Fido']))
  expect([count.result.current.value, plain.result.current.value]).toEqual([2, ['Rex', 'Fido']])
})

test('a reader does not render again when what it selects is unchanged', async () => {
  const { store, dogs } = dogStore(manual(), { initialValue: [{ name: 'Rex', age: 1 }] })
  let renders = 0
  renderHook(() => {
    renders++
    return useQuery(store, (s) => s.dogs, { select: (list) => list.map((dog) => dog.name) }).value
  })
  await perform(() => dogs().setValue([{ name: 'Rex', age: 2 }]))
  expect(renders).toBe(1)
})

test('a stable select runs once per value', async () => {
  const { store, dogs } = dogStore(manual(), { initialValue: ['Rex'] })
  const select = vi.fn((names) => new Set(names))
  const { rerender } = renderDogs(store, { select })
  await perform(dogs().trigger)
  rerender()
  expect(select).toHaveBeenCalledTimes(1)
})

test('a select that closes over props follows them', () => {
  const { store } = dogStore(manual(), { initialValue: ['Rex', 'Fido'] })
  const { result, rerender } = renderHook(
    (index) => useQuery(store, (s) => s.dogs, { select: (names) => names[index] }).value,
    { initialProps: 0 },
  )
  rerender(1)
  expect(result.current).toBe('Fido')
})

test('a placeholder stands in until there is a value, and never enters the store', async () => {
  const fetcher = manual()
  const { store, dogs } = dogStore(fetcher)
  const { result } = renderHook(() => ({ ...useQuery(store, (s) => s.dogs, { placeholder: ['...'] }) }))
  await tick()
  expect(result.current).toMatchObject({
    value: ['...'],
    isPlaceholder: true,
    isLoading: false,
    isFetching: true,
  })
  expect(dogs().value).toBeUndefined()
  await perform(() => fetcher.last.resolve(['Rex']))
  expect(result.current).toMatchObject({ value: ['Rex'], isPlaceholder: false })
})

test('a value of undefined replaces the placeholder', async () => {
  const fetcher = manual()
  const { result } = renderDogs(dogStore(fetcher).store, { placeholder: '...' })
  await tick()
  await perform(() => fetcher.last.resolve(undefined))
  expect([result.current.value, result.current.isPlaceholder]).toEqual([undefined, false])
})

test('keepPrevious shows the last value across changes of key, to that reader alone', async () => {
  const fetcher = manual()
  const { store, setBreed } = dogStore(fetcher, { initialValue: 'collies' })
  const keeping = renderDogs(store, { keepPrevious: true, placeholder: '...' })
  await perform(() => setBreed('pug'))
  await perform(() => setBreed('husky'))
  const newcomer = renderDogs(store, { keepPrevious: true })
  expect(keeping.result.current).toMatchObject({ value: 'collies', isPlaceholder: true, isLoading: false })
  expect([newcomer.result.current.value, newcomer.result.current.isLoading]).toEqual([undefined, true])
  await perform(() => fetcher.last.resolve('huskies'))
  expect(keeping.result.current).toMatchObject({ value: 'huskies', isPlaceholder: false })
})

test('keepPrevious works across family entries, and does not select twice', async () => {
  const store = storeOf(() => ({ dog: queryFamily(manual()) }))
  store.getState().dog.at(1).setValue({ name: 'Rex' })
  const { result, rerender } = renderHook(
    (id) => useQuery(store, (s) => s.dog.at(id), { keepPrevious: true, select: (dog) => dog.name }),
    { initialProps: 1 },
  )
  rerender(2)
  await tick()
  expect(result.current).toMatchObject({ value: 'Rex', isPlaceholder: true, status: 'loading' })
})

test("keepPrevious does not keep the old user's data on screen after resetQueries", async () => {
  const { store, dogs } = dogStore(manual())
  dogs().setValue("the old user's dogs")
  const { result } = renderDogs(store, { keepPrevious: true })
  await perform(() => resetQueries(store))
  expect(result.current.value).toBeUndefined()
})
