// @vitest-environment happy-dom
import { disposeQueries, queries, query } from 'dogged-query'
import { expect, test } from 'vitest'
import { createStore } from 'zustand/vanilla'
import { flush, withFakeClock } from '../support/clock'
import { survivors } from '../support/garbage'

withFakeClock()

async function usedStore(finish) {
  const store = createStore(queries(() => ({ dogs: query(async () => ['Rex']) })))
  const stop = store.getState().dogs.watch()
  await flush()
  finish(store, stop)
  await flush()
  return new WeakRef(store)
}

test('the page does not hold on to a store that was disposed of', async () => {
  expect(await survivors([await usedStore((store) => disposeQueries(store))])).toBe(0)
})

test('the page does not hold on to a store whose readers have all left', async () => {
  expect(await survivors([await usedStore((_, stop) => stop())])).toBe(0)
})
