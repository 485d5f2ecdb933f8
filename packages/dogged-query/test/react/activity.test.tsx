// @vitest-environment happy-dom
import { renderHook } from '@testing-library/react'
import { effect, field, poll, query, queryFamily } from 'dogged-query'
import { useIsFetching, useIsMutating } from 'dogged-query/react'
import { StrictMode } from 'react'
import { expect, test } from 'vitest'
import { manual } from '../support/fetchers'
import { perform, tick, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

/** The count after each step. */
async function countsOver(useCount, steps) {
  const { result } = renderHook(useCount, { wrapper: StrictMode })
  const counts = [result.current]
  for (const step of steps) {
    await perform(step)
    counts.push(result.current)
  }
  return counts
}

test('useIsFetching counts a query from its start, through its retries, to whichever end', async () => {
  const fetcher = manual()
  const store = storeOf(() => ({ dogs: query(fetcher), dog: queryFamily(manual()) }), { retry: 1 })
  const { dogs, dog } = store.getState()
  const fail = () => fetcher.last.reject(new Error('down'))
  const counts = await countsOver(
    () => useIsFetching(store),
    [dogs.trigger, dog.at(1).trigger, dog.at(1).trigger, fail, fail, dog.at(1).cancel],
  )
  expect(counts).toEqual([0, 1, 2, 2, 2, 1, 0])
})

test('useIsFetching counts what began before it mounted, and loads nothing itself', async () => {
  const [running, idle] = [manual(), manual()]
  const store = storeOf(() => ({ dogs: query(running), cats: query(idle) }))
  store.getState().dogs.load()
  const counts = await countsOver(() => useIsFetching(store), [() => {}, () => running.last.resolve('Rex')])
  expect([counts, idle.calls]).toEqual([[1, 1, 0], []])
})

test('useIsFetching counts a poll only until its first value', async () => {
  const fetcher = manual()
  const store = storeOf(() => ({ news: poll(fetcher) }))
  const { result } = renderHook(() => useIsFetching(store))
  await perform(() => store.getState().news.watch())
  expect(result.current).toBe(1)
  await perform(() => fetcher.last.resolve('Rex'))
  await tick(1000)
  expect([result.current, fetcher.calls.length]).toEqual([0, 2])
})

test("a filter gets the field's name and the key, and may change with a render", async () => {
  const dog = field('dog', queryFamily(manual()))
  const store = storeOf(() => ({ breed: 'pug', dogs: query(manual(), (s) => [s.breed]) }))
  const { result, rerender } = renderHook((filter) => useIsFetching(store, filter), {
    initialProps: ({ name }) => name === 'dog',
  })
  await perform(() => {
    for (const node of [dog.at(1), dog.at(2), (s) => s.dogs]) node(store.getState()).trigger()
  })
  const counts = [result.current]
  for (const filter of [({ key }) => key === 2, ({ key }) => key[0] === 'pug', () => false]) {
    rerender(filter)
    counts.push(result.current)
  }
  expect(counts).toEqual([2, 1, 1, 0])
})

test('the component renders only when its count changes', async () => {
  const store = storeOf(() => ({ visits: 0, dogs: query(manual()), cats: query(manual()) }))
  let renders = 0
  renderHook(() => [useIsFetching(store, ({ name }) => name === 'dogs'), ++renders])
  await perform(() => store.setState({ visits: 1 }))
  await perform(store.getState().cats.trigger)
  await perform(store.getState().dogs.trigger)
  expect(renders).toBe(2)
})

test('useIsMutating counts every pending call, those that wait their turn too, and no query', async () => {
  const write = manual()
  const store = storeOf(() => ({ adopt: effect(write, { serial: true }), dogs: query(manual()) }))
  const { adopt, dogs } = store.getState()
  const counts = await countsOver(
    () => useIsMutating(store),
    [dogs.trigger, adopt.trigger, adopt.trigger, adopt.trigger, () => write.last.resolve(), adopt.cancel],
  )
  expect(counts).toEqual([0, 0, 1, 2, 3, 2, 0])
})

test("useIsMutating's filter gets a call's input as its key, also of a field that is bound later", async () => {
  const adopt = field('adopt', effect(manual()))
  const store = storeOf(() => ({}))
  const counts = await countsOver(
    () => useIsMutating(store, ({ name, key }) => name === 'adopt' && key === 'Rex'),
    ['Bo', 'Rex'].map((name) => () => adopt(store.getState()).trigger(name)),
  )
  expect(counts).toEqual([0, 0, 1])
})

test.each([useIsFetching, useIsMutating])('a filter that is not a function is refused (%#)', (useCount) => {
  const store = storeOf(() => ({}))
  expect(() => renderHook(() => useCount(store, 'dogs'))).toThrow('the filter must be a function, not dogs')
})
