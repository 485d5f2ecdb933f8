// @vitest-environment happy-dom
import { query, queryFamily, stream } from 'dogged-query'
import { useQueries, useQuery, useSuspenseQueries, useSuspenseQuery } from 'dogged-query/react'
import { StrictMode, Suspense, useEffect, useState } from 'react'
import { afterEach, describe, expect, test } from 'vitest'
import { sleep } from '../../support/clock'
import { recorded } from '../../support/fetchers'
import { storeOf } from '../../support/store'
import { answerIn, Boundary, complaints, mount, pass, Text } from './stage'

afterEach(() => expect(complaints).toEqual([]))

const guarded = (children) => (
  <StrictMode>
    <Boundary>
      <Suspense fallback="waiting">{children}</Suspense>
    </Boundary>
  </StrictMode>
)

/** React's way to follow a value without an effect. It never settles if each render has a new one. */
function useChangeCount(value: unknown) {
  const [seen, setSeen] = useState({ value, changes: 0 })
  if (seen.value !== value) setSeen({ value, changes: seen.changes + 1 })
  return seen.changes
}

const SHAPES: Record<string, (names: string[]) => unknown> = {
  'an array': (names) => [...names],
  'a Set': (names) => new Set(names),
  'a Set of objects': (names) => new Set(names.map((name) => ({ name }))),
  'a Map': (names) => new Map(names.map((name) => [name, { size: name.length }])),
  'a Date': (names) => new Date(names.length),
  'a Set inside an object': (names) => ({ all: [new Set(names)] }),
}

describe.each(Object.keys(SHAPES))('an inline function that makes %s', (shape) => {
  const make = (names: string[], size: number) => SHAPES[shape](names.slice(0, size))

  test.each([
    ['select', (store, size) => useQuery(store, (s) => s.dogs, { select: (all) => make(all, size) }).value],
    [
      'a suspending select',
      (store, size) => useSuspenseQuery(store, (s) => s.dogs, { select: (all) => make(all, size) }).value,
    ],
    [
      'combine',
      (store, size) => useQueries(store, (s) => [s.dogs], { combine: ([all]) => make(all.value, size) }),
    ],
  ])('as %s gives a new value only for new content', async (_, useShaped) => {
    const store = storeOf(() => ({ dogs: query(answerIn(10), undefined, { initialValue: ['Rex', 'Bo'] }) }))
    const Count = ({ size }) => useChangeCount(useShaped(store, size))
    const { text, render } = await mount(guarded(<Count size={1} />))
    const screens = [text()]
    for (const size of [1, 2, 3]) {
      await render(guarded(<Count size={size} />))
      screens.push(text())
    }
    store.getState().dogs.setValue(['Rex', 'Bo', 'Max'])
    await pass()
    expect([...screens, text()]).toEqual(['0', '0', '1', '1', '2'])
  })
})

test.each([
  ['useQuery', (store, id) => useQuery(store, (s) => s.dog.at(id), { placeholder: [] })],
  ['useQueries', (store, id) => useQueries(store, (s) => [s.dog.at(id)])],
])('the whole result of %s stays the same while a render is repeated', async (_, useDog) => {
  const store = storeOf(() => ({ dog: queryFamily(answerIn(60_000)) }))
  const Count = ({ id }) => useChangeCount(useDog(store, id))
  const { text, render } = await mount(guarded(<Count id={1} />))
  await render(guarded(<Count id={2} />))
  expect(text()).toBe('1')
})

describe.each([
  ['select', (store, select) => useQuery(store, (s) => s.dog, { select }).value],
  ['a suspending select', (store, select) => useSuspenseQuery(store, (s) => s.dog, { select }).value],
  [
    'combine',
    (store, select) =>
      useQueries(store, (s) => [s.dog], { combine: ([dog]) => dog.value && select(dog.value) }),
  ],
  [
    'a suspending combine',
    (store, select) => useSuspenseQueries(store, (s) => [s.dog], { combine: ([dog]) => select(dog.value) }),
  ],
])('%s that throws', (_, useSelected) => {
  const onlyRex = (name: string) => {
    if (name !== 'Rex') throw new Error('on purpose')
    return name
  }

  test('goes to the error boundary, and costs neither the query nor its other readers anything', async () => {
    const fetcher = answerIn(10, 'Bo')
    const store = storeOf(() => ({ dog: query(fetcher) }))
    const { text } = await mount(guarded(<Text of={() => useSelected(store, onlyRex)} />))
    const other = await mount(<Text of={() => useQuery(store, (s) => s.dog).value} />)
    await pass(10_000)
    expect([text(), other.text(), fetcher.calls.length]).toEqual(['[on purpose]', 'Bo', 1])
    expect(store.getState().dog.status).toBe('success')
  })

  test('for a later value can be recovered from by a reset', async () => {
    const store = storeOf(() => ({ dog: query(answerIn(10, 'Rex')) }))
    const { text, fire } = await mount(guarded(<Text of={() => useSelected(store, onlyRex)} />))
    await pass(500)
    store.getState().dog.setValue('Bo')
    await pass()
    expect(text()).toBe('[on purpose]')
    store.getState().dog.setValue('Rex')
    await fire('click')
    expect(text()).toBe('Rex')
  })
})

describe.each([
  ['a function in a nested object', (s) => s.computed.id()],
  ['a getter in a nested object', (s) => s.computed.current],
  ['an instance of a class', (s) => s.picker.id()],
  ['a top-level function', (s) => s.getId()],
  ["the store's getState", (_s, store) => store.getState().id],
])('a selector that reaches get() through %s', (_, idOf) => {
  test.each([
    ['useQuery', useQuery],
    ['useSuspenseQuery', useSuspenseQuery],
    ['useQueries', (store, selector) => useQueries(store, (s) => [selector(s)])[0]],
  ])('is followed by %s, before the first value and after', async (_name, useDog) => {
    const fetcher = recorded((id) => sleep(id === 'slow' ? 20_000 : 10).then(() => id))
    const store = storeOf((_set, get) => {
      class Picker {
        id = () => get().id
      }
      const computed = {
        id: () => get().id,
        get current() {
          return get()?.id
        },
      }
      return { id: 'slow', computed, picker: new Picker(), getId: computed.id, dog: queryFamily(fetcher) }
    })
    const { text } = await mount(
      guarded(<Text of={() => useDog(store, (s) => s.dog.at(idOf(s, store))).value} />),
    )
    for (const id of ['rex', 'bo']) {
      store.setState({ id })
      await pass(500)
      expect(text()).toBe(id)
    }
  })
})

describe.each([
  ['useQuery', (store) => useQuery(store, (s) => s.news).value],
  ['useQueries', (store) => useQueries(store, (s) => [s.news])[0].value],
  ['useSuspenseQuery', (store) => useSuspenseQuery(store, (s) => s.news).value],
])('a burst of items under %s', (_, useNews) => {
  test.each([
    [53, 1],
    [900, 1],
    [2500, 3],
  ])('of %i takes at most %i renders, even with an effect that sets state', async (size, renders) => {
    async function* news() {
      yield 0
      await sleep(1000)
      for (let item = 1; item <= size; item++) yield item
      await sleep(60_000)
    }
    const store = storeOf(() => ({ news: stream(news) }))
    const shown = new Set()
    function Unread() {
      const item = useNews(store)
      const [, setUnread] = useState(0)
      useEffect(() => {
        if (item) setUnread((count) => count + 1)
      }, [item])
      if (item) shown.add(item)
      return item
    }
    const { text } = await mount(guarded(<Unread />))
    await pass(1500)
    expect([text(), shown.size <= renders]).toEqual([`${size}`, true])
  })
})
