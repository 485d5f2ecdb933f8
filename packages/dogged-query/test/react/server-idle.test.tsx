import { text } from 'node:stream/consumers'
import {
  connection,
  effect,
  field,
  infiniteQuery,
  poll,
  queries,
  query,
  queryFamily,
  records,
} from 'dogged-query'
import * as leo from 'dogged-query/leo'
import {
  useHydrate,
  useIsFetching,
  useIsMutating,
  useMutation,
  useQueries,
  useQuery,
  useSuspenseQueries,
  useSuspenseQuery,
} from 'dogged-query/react'
import { Suspense, useState } from 'react'
import { renderToReadableStream, renderToString } from 'react-dom/server'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { useStore } from 'zustand'
import { createStore } from 'zustand/vanilla'
import { survivors } from '../support/garbage'

const load = async () => 'Rex'
const dogRecords = field(
  'dogRecords',
  records((dog) => dog.id),
)
const dogs = field('dogs', query({ fetch: load, holds: (list, { hold }) => hold(dogRecords, list) }))
const dog = field('dog', queryFamily(load))
const seeded = field('seeded', query({ fetch: load, initialValue: 'Bo' }))
const feed = field('feed', infiniteQuery({ fetch: load, firstCursor: 0, nextCursor: () => null }))
const news = field('news', poll(load))
const adopt = field('adopt', effect(load))

const form = (key: string, value: unknown) => ({ doggedQuery: 1, entries: [{ key, value, updatedAt: 1 }] })
const HAND_OVER = { dogs: form('[]', [{ id: 'a' }]) }

const newStore = () => createStore(queries(() => ({ api: connection() }), { connection: (s) => s.api }))

/** As in an app, the store is made during render, and nothing disposes of it. */
function Page({ use, onStore = (_store) => {} }) {
  const [store] = useState(newStore)
  onStore(store)
  useHydrate(store, HAND_OVER)
  return (
    <main>
      <Suspense>
        <Body use={() => use(store)} />
      </Suspense>
    </main>
  )
}

const Body = ({ use: useText }) => `shows ${useText()}`

/** The stacks of the library's own calls of the clock and of timers, from now on. */
function watchTime() {
  const stacks: string[] = []
  for (const [owner, name] of [
    [Date, 'now'],
    [globalThis, 'setTimeout'],
    [globalThis, 'setInterval'],
  ]) {
    const real = owner[name]
    const spy = vi.spyOn(owner, name).mockImplementation((...args) => {
      const callers = new Error().stack
        .split('\n')
        .slice(2)
        .filter((line) => !line.includes('@vitest'))
      if (callers[0]?.includes('/dogged-query/src/')) stacks.push(callers.slice(0, 4).join('\n'))
      return real(...args)
    })
    onTestFinished(() => spy.mockRestore())
  }
  return stacks
}

const DEMANDS = { staleTime: 0, refetchInterval: 1000, refetchOnMount: 'always' }

const IDLE_PAGES = {
  'a query that was handed over': (store) => useQuery(store, dogs).status,
  'every field of a result, with demands': (store) => ({ ...useQuery(store, dogs, DEMANDS) }).isStale,
  "a family's key": (store) => useQuery(store, dog.at(1)).isStale,
  'an initialValue': (store) => useQuery(store, seeded).isStale,
  'pages and a poll': (store) => useQueries(store, () => [feed, news]).length,
  'a long list': (store) => useQueries(store, () => Array.from({ length: 99 }, (_, id) => dog.at(id))).length,
  'a suspense hook with its value': (store) => useSuspenseQuery(store, dogs, DEMANDS).isStale,
  'a suspending list with its values': (store) => useSuspenseQueries(store, () => [dogs, seeded]).length,
  'an effect': (store) => useMutation(store, adopt).status,
  'the activity hooks': (store) => useIsFetching(store) + useIsMutating(store),
  "a record, in Zustand's hook": (store) => useStore(store, dogRecords.at('a')).value?.id,
}

const LOADING_PAGES = {
  'a query that it suspends on': (store) => useSuspenseQuery(store, feed).value,
  'keys that it suspends on': (store) => useSuspenseQueries(store, () => [dog.at(1), dog.at(2)]).length,
}

async function renderFully(element) {
  const stream = await renderToReadableStream(element)
  await stream.allReady
  return text(stream)
}

describe('a server that renders', () => {
  test.each(Object.entries(IDLE_PAGES))('%s reads no clock and starts no timer', async (_, use) => {
    const stacks = watchTime()
    expect(renderToString(<Page use={use} />)).toContain('shows')
    await new Promise(setImmediate)
    expect(stacks).toEqual([])
  })

  test('a load does read the clock, and is seen to', async () => {
    const stacks = watchTime()
    await renderFully(<Page use={LOADING_PAGES['a query that it suspends on']} />)
    expect(stacks).not.toEqual([])
  })

  test.each(Object.entries({ ...IDLE_PAGES, ...LOADING_PAGES }))(
    '%s lets the store be collected',
    async (_, use) => {
      const refs: WeakRef<object>[] = []
      for (let request = 0; request < 20; request++) {
        const html = await renderFully(<Page use={use} onStore={(store) => refs.push(new WeakRef(store))} />)
        expect(html).toContain('shows')
      }
      // React keeps a little of its latest render.
      expect(await survivors(refs)).toBeLessThan(3)
    },
  )

  test("the Leo entry's hook reads no clock, and lets the store be collected", async () => {
    const refs: WeakRef<object>[] = []
    const { Provider, useStoreAsync } = leo.createStoreContext(() => {
      const store = createStore(() => ({ dogs: leo.query(load) }))
      refs.push(new WeakRef(store))
      return store
    })
    const stacks = watchTime()
    for (let request = 0; request < 20; request++) {
      renderToString(
        <Provider>
          <Body use={() => useStoreAsync((s) => s.dogs).isLoading} />
        </Provider>,
      )
    }
    expect(stacks).toEqual([])
    expect(await survivors(refs)).toBeLessThan(3)
  })
})
