// @vitest-environment happy-dom
// Each difference that docs/from-leo.md lists, with what either library does.
import { act, fireEvent } from '@testing-library/react'
import { StrictMode } from 'react'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { create, createStore } from 'zustand'
import { persist } from 'zustand/middleware'
import { START, sleep } from '../support/clock'
import { captureConsole } from '../support/console'
import { counting, failing, manual, recorded, scripted } from '../support/fetchers'
import { track } from '../support/promises'
import { perform, tick, withReact } from '../support/react'
import { dogged, excuseLeoQuery, type Library, leo, loaded, loading, mount, pass, slow } from './libraries'

withReact()

function differs(name: string, observe: (library: Library) => Promise<unknown>, { theirs, ours }) {
  describe(name, () => {
    test('in dogged-query/leo', async () => expect(await observe(dogged)).toEqual(ours))
    describe('unlike', () => {
      excuseLeoQuery()
      test('in leo-query', async () => expect(await observe(leo)).toEqual(theirs))
    })
  })
}

function setUp({ hook }: Library, fields, suspense = false) {
  const store = create(() => fields)
  const useAsync = hook(store, suspense)
  return {
    store,
    trigger: (name = 'dogs') => perform(() => store.getState()[name].trigger()),
    read: (options?) => mount(() => useAsync((s) => s.dogs, options)),
  }
}

const down = new Error('down')

differs(
  'five retries are five',
  async (library) => {
    const fetcher = failing()
    await setUp(library, { dogs: library.query(fetcher) }).trigger()
    await tick(60_000)
    return fetcher.times
  },
  { theirs: [0, 0, 1000, 3000, 7000], ours: [0, 0, 1000, 3000, 7000, 15_000] },
)

differs(
  'a retry function is asked about every attempt',
  async (library) => {
    const asked = []
    const retry = (attempt) => asked.push(attempt) && attempt < 3
    await setUp(library, { dogs: library.query(failing(), undefined, { retry }) }).trigger()
    await tick(60_000)
    return asked
  },
  { theirs: [0, 2, 3], ours: [0, 1, 2, 3] },
)

differs(
  'Retry-After sets the least wait',
  async (library) => {
    const fetcher = scripted(Object.assign(new Error('busy'), { headers: { 'retry-after': '20' } }), 1)
    await setUp(library, { dogs: library.query(fetcher) }).trigger()
    await tick(60_000)
    return fetcher.times
  },
  { theirs: [0, 0], ours: [0, 20_000] },
)

differs(
  'retries stop when the last reader leaves',
  async (library) => {
    const fetcher = failing()
    const reader = setUp(library, { dogs: library.query(fetcher) }).read()
    await tick(500)
    reader.unmount()
    await tick(60_000)
    return fetcher.calls.length
  },
  { theirs: 5, ours: 2 },
)

differs(
  'a run that markStale outdates during a wait gives way to a new one',
  async (library) => {
    const fetcher = scripted(down, down, 'Rex')
    const { store, trigger } = setUp(library, { dogs: library.query(fetcher) })
    await trigger()
    await tick(500)
    store.getState().dogs.markStale()
    await tick(60_000)
    return fetcher.times
  },
  { theirs: [0, 0, 1000], ours: [0, 0, 500] },
)

differs(
  'reading a fresh query loads the queries that it depends on',
  async (library) => {
    const [owner, dogs] = [counting(), counting()]
    setUp(library, {
      owner: library.query(owner),
      dogs: library.query(dogs, (s) => [s.owner], { initialValue: 9 }),
    }).read()
    await pass(500)
    return [owner.times, dogs.times]
  },
  { theirs: [[], []], ours: [[0], [0]] },
)

differs(
  'staleTime: 0 does not refetch without end',
  async (library) => {
    const fetcher = slow()
    setUp(library, { dogs: library.query(fetcher, undefined, { staleTime: 0 }) }).read()
    await pass(500)
    return fetcher.calls.length
  },
  { theirs: 5, ours: 1 },
)

differs(
  "an outdated trigger's promise gives the newer value",
  async (library) => {
    const { store, trigger } = setUp(library, { dogs: library.query(slow(1000)) })
    const outcome = track(store.getState().dogs.trigger())
    await tick(500)
    await trigger()
    await tick(1000)
    return outcome.value
  },
  { theirs: 1, ours: 2 },
)

differs(
  'a dependency that changes within the debounce is fetched when that ends',
  async (library) => {
    const fetcher = slow(200)
    const { store, read } = setUp(library, { term: '', dogs: library.query(fetcher, (s) => [s.term]) })
    read()
    for (const term of ['p', 'pu', 'pug']) {
      await tick(50)
      await perform(() => store.setState({ term }))
    }
    await pass(1000)
    return fetcher.times
  },
  { theirs: [0], ours: [0, 300] },
)

differs(
  'a failed refresh keeps the last value, and the next load clears the error',
  async (library) => {
    const { store, trigger } = setUp(library, {
      dogs: library.query(failing(down), undefined, { retry: 0, initialValue: 1 }),
    })
    await trigger()
    await tick(1000)
    const { value } = store.getState().dogs
    store.getState().dogs.trigger()
    return [value, store.getState().dogs.error]
  },
  { theirs: [undefined, down], ours: [1, undefined] },
)

differs(
  'a failed query loads again for a new reader',
  async (library) => {
    const { read } = setUp(library, { dogs: library.query(scripted(down, 1), undefined, { retry: 0 }) })
    const first = read()
    await tick(500)
    first.unmount()
    await tick(500)
    const second = read()
    await tick(500)
    return second.shown.value
  },
  { theirs: undefined, ours: 1 },
)

differs(
  'resetting an error boundary loads again',
  async (library) => {
    captureConsole('error')
    const reader = setUp(
      library,
      { dogs: library.query(scripted(down, 1), undefined, { retry: 0 }) },
      true,
    ).read()
    await tick(500)
    fireEvent.click(reader.getByText('caught down'))
    await tick(500)
    return reader.shown
  },
  { theirs: 'caught down', ours: 1 },
)

differs(
  'a query fails with the query that it depends on',
  async (library) => {
    const fetcher = counting()
    const reader = setUp(library, {
      owner: library.query(failing(down), undefined, { retry: 0 }),
      dogs: library.query(fetcher, (s) => [s.owner]),
    }).read()
    await tick(500)
    return [reader.shown.error, fetcher.calls.length]
  },
  { theirs: [undefined, 1], ours: [down, 0] },
)

differs(
  'equal parts of a value keep their identity',
  async (library) => {
    const { store, trigger } = setUp(library, {
      dogs: library.query(async () => [{ name: 'Rex' }, { name: 'Fido' }], undefined, {
        initialValue: [{ name: 'Rex' }],
      }),
    })
    const [rex] = store.getState().dogs.value
    await trigger()
    return store.getState().dogs.value[0] === rex
  },
  { theirs: false, ours: true },
)

differs(
  'an initial value goes stale too',
  async (library) => {
    const fetcher = manual()
    setUp(library, { dogs: library.query(fetcher, undefined, { initialValue: 1, staleTime: 1000 }) }).read()
    await pass(2000)
    return fetcher.times
  },
  { theirs: [], ours: [1000] },
)

differs(
  'staleTime refetches nothing in a hidden tab',
  async (library) => {
    const fetcher = counting()
    const state = vi.spyOn(document, 'visibilityState', 'get').mockReturnValue('hidden')
    onTestFinished(() => state.mockRestore())
    setUp(library, { dogs: library.query(fetcher, undefined, { staleTime: 1000 }) }).read()
    await pass(2500)
    return fetcher.calls.length
  },
  { theirs: 3, ours: 1 },
)

differs(
  'followDeps: false is honoured',
  async (library) => {
    const { read, trigger } = setUp(library, {
      add: library.effect(manual()),
      dogs: library.query(counting(), (s) => [s.add], { initialValue: 1 }),
    })
    const reader = read({ followDeps: false })
    await trigger('add')
    return reader.shown
  },
  { theirs: loading(1), ours: loaded(1) },
)

differs(
  'a load starts as soon as the hydration promise resolves',
  async (library) => {
    const fetcher = counting()
    setUp(library, { dogs: library.query(fetcher) }).read({ hydration: sleep(500) })
    await pass(1000)
    return fetcher.times
  },
  { theirs: [], ours: [500] },
)

differs(
  'a value with no timestamp is refused without Suspense too',
  async (library) => {
    captureConsole('error')
    return setUp(library, { dogs: library.query(manual()) }).read({ value: 1 }).shown
  },
  { theirs: loading(), ours: expect.stringContaining('"dogs" needs a timestamp') },
)

differs(
  'a value whose timestamp lies ahead does not undo a later fetch',
  async (library) => {
    const { read, trigger } = setUp(library, { dogs: library.query(counting()) })
    const reader = read({ value: 9, timestamp: START + 60_000 })
    await tick(500)
    await trigger()
    await tick(500)
    return reader.shown.value
  },
  { theirs: 9, ours: 1 },
)

differs(
  "an effect's errors holds only failures",
  async (library) => {
    const { store, trigger } = setUp(library, { add: library.effect(scripted(1, down)) })
    await trigger('add')
    await trigger('add')
    return store.getState().add.errors
  },
  { theirs: [undefined, down], ours: [down] },
)

differs(
  'an event comes after the store has changed, and carries the field as it now is',
  async (library) => {
    const { store, trigger } = setUp(library, { dogs: library.query(counting()) })
    const seen = []
    library.createEvents(store).addEventListener('success', ({ detail }) => {
      seen.push(detail.query.value, store.getState().dogs.value)
    })
    await trigger()
    return seen
  },
  { theirs: [undefined, undefined], ours: [1, 1] },
)

differs(
  'a fetcher is given a signal and the number of the attempt',
  async (library) => {
    const fetcher = recorded(async () => 1)
    await setUp(library, { dogs: library.query(fetcher) }).trigger()
    return fetcher.last.args
  },
  { theirs: [[]], ours: [{ signal: expect.any(AbortSignal), attempt: 0 }] },
)

differs(
  'a provider of a persisted store works under StrictMode',
  async ({ createStoreContext, merge, partialize, query }) => {
    captureConsole('error')
    localStorage.setItem('strict', '{"state":{"dogs":{"value":7}},"version":0}')
    const options = { name: 'strict', merge, partialize, skipHydration: true }
    const { Provider, useStoreAsync } = createStoreContext(() =>
      createStore(persist(() => ({ dogs: query(manual()) }), options)),
    )
    try {
      const reader = mount(
        () => useStoreAsync((s) => s.dogs),
        (children) => (
          <StrictMode>
            <Provider>{children}</Provider>
          </StrictMode>
        ),
      )
      await act(async () => {})
      return reader.shown
    } catch {
      return 'throws'
    }
  },
  { theirs: 'throws', ours: loaded(7) },
)
