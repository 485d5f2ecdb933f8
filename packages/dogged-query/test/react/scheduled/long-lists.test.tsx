// @vitest-environment happy-dom
import { queryFamily } from 'dogged-query'
import { useQueries, useSuspenseQueries } from 'dogged-query/react'
import { Suspense } from 'react'
import { expect, test } from 'vitest'
import { manual } from '../../support/fetchers'
import { storeOf } from '../../support/store'
import { mount, pass, Text } from './stage'

const countLoaded = (dogs) => dogs.filter((dog) => dog.value !== undefined).length

const HOOKS = {
  useQueries: (store, selector) => countLoaded(useQueries(store, selector)),
  'useQueries with combine': (store, selector) => useQueries(store, selector, { combine: countLoaded }),
  useSuspenseQueries: (store, selector) => countLoaded(useSuspenseQueries(store, selector)),
}

async function mountList(useCount, size: number) {
  const fetcher = manual()
  const store = storeOf(() => ({ dog: queryFamily(fetcher, undefined, { timeout: Infinity }) }))
  const ids = Array.from({ length: size }, (_, id) => id)
  const work = { items: 0 }
  const selector = (s) => ids.map((id) => ++work.items && s.dog.at(id))
  const view = await mount(
    <Suspense>
      <Text of={() => useCount(store, selector)} />
    </Suspense>,
  )
  return { ...view, store, work, calls: fetcher.calls }
}

/** How many items the selector has listed by the time that every reply, one each `gap` ms, is on screen. */
async function workFor(useCount, size: number, gap: number) {
  const { text, work, calls } = await mountList(useCount, size)
  for (const call of calls) {
    call.resolve('Rex')
    await pass(gap)
  }
  await pass(500)
  expect(text()).toBe(`${size}`)
  return work.items
}

test.each(Object.keys(HOOKS).flatMap((hook) => [0, 1, 10].map((gap) => [hook, gap])))(
  'with %s, ten times the keys and a reply every %i ms is at most twenty times the work',
  async (hook, gap) => {
    const few = await workFor(HOOKS[hook], 100, gap)
    expect(await workFor(HOOKS[hook], 1000, gap)).toBeLessThanOrEqual(20 * few)
  },
)

test('a long list shows its replies within a tenth of a ms for each query, though one never comes', async () => {
  const { text, calls } = await mountList(HOOKS.useQueries, 1000)
  for (const call of calls.slice(1, 4)) {
    call.resolve('Rex')
    await pass(1)
  }
  await pass(100)
  expect(text()).toBe('3')
})

test('the last reply of a long list shows at once, and so does every change after it', async () => {
  const { text, calls, store } = await mountList(HOOKS.useQueries, 100)
  for (const call of calls) {
    call.resolve('Rex')
    await pass()
  }
  expect(text()).toBe('100')
  for (const id of [0, 1]) {
    store.getState().dog.at(id).setValue(undefined)
    await pass()
  }
  expect(text()).toBe('98')
})

test('a short list shows each reply at once', async () => {
  const { text, calls } = await mountList(HOOKS.useQueries, 32)
  for (const [index, call] of calls.entries()) {
    call.resolve('Rex')
    await pass()
    expect(text()).toBe(`${index + 1}`)
  }
})
