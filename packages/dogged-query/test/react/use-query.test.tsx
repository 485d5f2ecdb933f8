// @vitest-environment happy-dom
import { render, renderHook } from '@testing-library/react'
import { queries, query, queryFamily, resetQueries } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import { expect, test } from 'vitest'
import { create } from 'zustand'
import { captureConsole } from '../support/console'
import { dogStore } from '../support/dogs'
import { counting, failing, manual, recorded } from '../support/fetchers'
import { perform, tick, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

/** Renders `useQuery` on `dogs`, and lists the status and value of each render. */
function renderDogs(store) {
  const renders = []
  const view = renderHook(() => {
    const dogs = useQuery(store, (s) => s.dogs)
    renders.push([dogs.status, dogs.value])
    return dogs
  })
  return { ...view, renders }
}

test('the first render already says loading, and the next has the value', async () => {
  const fetcher = manual()
  const { renders } = renderDogs(dogStore(fetcher).store)
  await tick()
  await perform(() => fetcher.last.resolve('Rex'))
  expect(renders).toEqual([
    ['loading', undefined],
    ['success', 'Rex'],
  ])
})

test.each([
  ['fresh', 1000, 'success'],
  ['stale', 31_000, 'loading'],
])('the first render of a %s value shows it', async (_, age, status) => {
  const { store, dogs } = dogStore(manual())
  dogs().setValue('Rex')
  await tick(age)
  const { renders } = renderDogs(store)
  await tick()
  expect(renders).toEqual([[status, 'Rex']])
})

test('the first render of a failed query that is about to reload shows no error', async () => {
  const { store, dogs } = dogStore(failing(), { retry: false })
  await perform(dogs().trigger)
  const { result } = renderDogs(store)
  expect([result.current.status, result.current.error]).toEqual(['loading', undefined])
  await tick()
  expect(result.current.status).toBe('error')
})

test('a further reader of a stale value does not claim to be loading', async () => {
  const { store, dogs } = dogStore(counting())
  dogs().watch()
  await tick(60_000)
  const { renders } = renderDogs(store)
  await tick()
  expect(renders).toEqual([['success', 1]])
})

test('a disabled query is idle until it is enabled', async () => {
  const { store } = dogStore(manual(), { enabled: (s) => s.visits > 0 })
  const { renders } = renderDogs(store)
  await tick()
  await perform(() => store.setState({ visits: 1 }))
  expect(renders.map(([status]) => status)).toEqual(['idle', 'loading'])
})

test('a change of key goes straight to loading, and never shows the old value or idle', async () => {
  const { store, setBreed } = dogStore(manual(), { initialValue: 'Lassie' })
  const { renders } = renderDogs(store)
  await perform(() => setBreed('pug'))
  expect(renders).toEqual([
    ['success', 'Lassie'],
    ['loading', undefined],
  ])
})

test('a cancelled load stays cancelled through further renders', async () => {
  const fetcher = manual()
  const { result, rerender } = renderDogs(dogStore(fetcher).store)
  await tick()
  await perform(result.current.cancel)
  rerender()
  await tick()
  expect([result.current.status, fetcher.calls.length]).toEqual(['idle', 1])
})

test('a mounted reader loads again after resetQueries', async () => {
  const { store } = dogStore(counting())
  const { result } = renderDogs(store)
  await tick()
  await perform(() => resetQueries(store))
  expect(result.current.value).toBe(2)
})

test('a bound hook works as the store, and its plain selectors see the snapshots', async () => {
  const useKennel = create(queries(() => ({ dogs: query(async () => 'Rex') })))
  const { result } = renderHook(() => [
    useQuery(useKennel, (s) => s.dogs).value,
    useKennel((s) => s.dogs.status),
  ])
  await tick()
  expect(result.current).toEqual(['Rex', 'success'])
})

test('the result has the retry fields and the methods, and can be spread', async () => {
  const fetcher = failing()
  const { store, dogs } = dogStore(fetcher)
  const { result } = renderHook(() => ({ ...useQuery(store, (s) => s.dogs) }))
  await tick()
  expect(result.current).toMatchObject({ status: 'retrying', attempt: 2, trigger: dogs().trigger })
  await perform(result.current.retryNow)
  expect(result.current.attempt).toBe(3)
})

test('fifty components that read one failing query cause six calls in all', async () => {
  const fetcher = failing()
  const { store } = dogStore(fetcher)
  const Dogs = () => <p>{useQuery(store, (s) => s.dogs).status}</p>
  const view = render([...Array(50).keys()].map((id) => <Dogs key={id} />))
  await tick(120_000)
  expect(fetcher.calls).toHaveLength(6)
  expect(view.getAllByText('error')).toHaveLength(50)
})

test('unmounting between retries ends them, and a reader that mounts later gets a new run', async () => {
  const fetcher = failing()
  const { store } = dogStore(fetcher)
  const { unmount } = renderDogs(store)
  await tick(500)
  unmount()
  await tick(59_500)
  renderDogs(store)
  await tick(1000)
  expect(fetcher.times).toEqual([0, 0, 60_000, 60_000, 61_000])
})

test.each([undefined, false])('a selector that returns %s reads nothing and is idle', async (nothing) => {
  const fetcher = counting()
  const store = storeOf(() => ({ dog: queryFamily(fetcher) }))
  const { result, rerender } = renderHook((id) => useQuery(store, (s) => (id ? s.dog.at(id) : nothing)))
  await tick()
  expect(result.current).toMatchObject({ status: 'idle', isLoading: false, isFetching: false })
  await perform(result.current.trigger)
  expect(fetcher.calls).toEqual([])
  rerender('Rex')
  await tick()
  expect(result.current.value).toBe(1)
  rerender(undefined)
  expect([result.current.status, result.current.value]).toEqual(['idle', undefined])
})

test('a selector that branches on other state follows it, and lets go of the entry that it left', async () => {
  const fetcher = recorded(async (id) => `dog ${id}`)
  const store = storeOf(() => ({ selectedId: 1, dog: queryFamily(fetcher) }))
  const selectDog = (s) => s.dog.at(s.selectedId)
  const { result } = renderHook(() => useQuery(store, selectDog).value)
  await tick()
  await perform(() => store.setState({ selectedId: 2 }))
  expect(result.current).toBe('dog 2')
  await perform(store.getState().dog.markStale)
  expect(fetcher.calls.map((call) => call.args[0])).toEqual([1, 2, 2])
})

test("a selector that branches on another query's value follows it", async () => {
  const store = storeOf(() => ({ favourite: query(manual()), dog: queryFamily(async (id) => `dog ${id}`) }))
  const selectDog = (s) => s.favourite.value !== undefined && s.dog.at(s.favourite.value)
  const { result } = renderHook(() => useQuery(store, selectDog).value)
  await perform(() => store.getState().favourite.setValue(7))
  expect(result.current).toBe('dog 7')
})

test("a selector that branches on another family entry's value follows it", async () => {
  const store = storeOf(() => ({ dog: queryFamily(async (id) => ({ name: id })) }))
  const selectMother = (s) => s.dog.at('Rex').value && s.dog.at(s.dog.at('Rex').value.mother)
  const { result } = renderHook(() => useQuery(store, selectMother).value)
  await perform(() => store.getState().dog.at('Rex').setValue({ mother: 'Bella' }))
  expect(result.current).toEqual({ name: 'Bella' })
})

test('a hook follows a change of store', async () => {
  const [first, second] = ['first', 'second'].map((name) => dogStore(recorded(async () => name)).store)
  const { result, rerender } = renderHook((store) => useQuery(store, (s) => s.dogs).value, {
    initialProps: first,
  })
  await tick()
  rerender(second)
  expect(result.current).toBeUndefined()
  await tick()
  expect(result.current).toBe('second')
})

test.each([
  ['plain state', (s) => s.breed],
  ['a whole family', (s) => s.dog],
])('a selector that returns %s is refused', (_, selector) => {
  captureConsole('error')
  const store = storeOf(() => ({ breed: 'collie', dog: queryFamily(counting()) }))
  expect(() => renderHook(() => useQuery(store, selector))).toThrow(/selector.*quer/is)
})

test('a store without the middleware is refused, with the fix', () => {
  captureConsole('error')
  const useKennel = create(() => ({ dogs: query(counting()) }))
  expect(() => renderHook(() => useQuery(useKennel, (s) => s.dogs))).toThrow(/queries\(/)
})

test('a reset in the tick that unmounts the last reader starts no request', async () => {
  const fetcher = counting()
  const { store } = dogStore(fetcher)
  const { unmount } = renderDogs(store)
  await tick()
  unmount()
  resetQueries(store)
  await tick(1000)
  expect(fetcher.calls).toHaveLength(1)
})
