// @vitest-environment happy-dom
import { fireEvent, render } from '@testing-library/react'
import * as native from 'dogged-query'
import { QueryDevtools } from 'dogged-query/devtools'
import { configure, createStoreContext, effect, hook, merge, partialize, query } from 'dogged-query/leo'
import { useQuery } from 'dogged-query/react'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { create, createStore } from 'zustand'
import { persist } from 'zustand/middleware'
import { captureConsole } from '../support/console'
import { counting, failing, manual, scripted } from '../support/fetchers'
import { perform, tick, withReact } from '../support/react'
import { loaded, loading, mount, pass, slow, WAITING } from './libraries'

withReact()

function kennel(fetcher, options?, suspense = false) {
  const store = create(() => ({
    breed: 'collie',
    add: effect(async () => {}),
    dogs: query(fetcher, (s) => [s.breed, s.add], options),
  }))
  const useAsync = hook(store, suspense)
  return { store, read: (readerOptions?) => mount(() => useAsync((s) => s.dogs, readerOptions)) }
}

describe.each([
  ['a trigger', (store) => store.getState().dogs.trigger()],
  ['a change of dependency', (store) => store.setState({ breed: 'pug' })],
  ['an effect that settles', (store) => store.getState().add.trigger()],
  ['markStale', (store) => store.getState().dogs.markStale()],
  ['setValue', (store) => store.getState().dogs.setValue('set')],
  ['withValue', (store) => store.setState(({ dogs }) => ({ dogs: dogs.withValue('set') }))],
])('%s', (_name, outdate) => {
  test('aborts the request in flight, whose reply is never written', async () => {
    const fetcher = manual()
    const { store, read } = kennel(fetcher)
    const reader = read()
    await tick(500)
    const [first] = fetcher.calls
    expect(first.context.signal.aborted).toBe(false)
    await perform(() => outdate(store))
    expect(first.context.signal.aborted).toBe(true)
    await perform(() => first.resolve('old'))
    expect(reader.renders.map(({ value }) => value)).not.toContain('old')
  })

  test.each([500, 2000, 5000, 14_999])(
    'at %i ms, during a wait, ends the retries of the old run',
    async (at) => {
      const fetcher = failing()
      const { store, read } = kennel((context) =>
        context.attempt || !fetcher.calls.length ? fetcher(context) : 'new',
      )
      read()
      await tick(at)
      const before = fetcher.calls.length
      await perform(() => outdate(store))
      await tick(60_000)
      expect(fetcher.calls).toHaveLength(before)
      expect(store.getState().dogs).toMatchObject({ isLoading: false, error: undefined })
    },
  )
})

describe('a suspended reader', () => {
  test('keeps its query retrying to the end', async () => {
    const down = new Error('down')
    const fetcher = scripted(down, down, down, down, down, 'Rex')
    const { store, read } = kennel(fetcher, { initialValue: 'old' }, true)
    store.getState().dogs.markStale()
    const reader = read()
    await pass(16_000, 500)
    expect([reader.shown, fetcher.times]).toEqual(['Rex', [0, 0, 1000, 3000, 7000, 15_000]])
  })

  test('that never mounts stops being a reader', async () => {
    const fetcher = slow()
    const reader = kennel(fetcher, { staleTime: 1000 }, true).read()
    await tick(50)
    reader.unmount()
    await tick(10_000)
    const calls = fetcher.calls.length
    await tick(60_000)
    expect([fetcher.calls.length, vi.getTimerCount()]).toEqual([calls, 0])
  })

  test('that mounts and leaves is no longer a reader', async () => {
    const fetcher = slow()
    const { store, read } = kennel(fetcher, {}, true)
    const reader = read()
    await pass(500)
    reader.unmount()
    await tick()
    await perform(() => store.getState().dogs.markStale())
    expect(fetcher.times).toEqual([0])
  })

  test('shows a value that is stale on arrival', async () => {
    const fetcher = slow()
    const reader = kennel(fetcher, { staleTime: 0 }, true).read()
    await pass(1000)
    expect([reader.shown, fetcher.times]).toEqual([1, [0]])
  })

  test('makes one request for each reset of its boundary', async () => {
    captureConsole('error')
    const fetcher = failing()
    const reader = kennel(fetcher, { retry: 0 }, true).read()
    for (const _ of [1, 2]) {
      await tick(500)
      fireEvent.click(reader.getByText('caught down'))
      expect(reader.shown).toBe(WAITING)
    }
    await pass(20_000, 500)
    expect([reader.shown, fetcher.times]).toEqual(['caught down', [0, 500, 1000]])
  })

  test('follows its selector to another query', async () => {
    const store = create(() => ({ pet: 'dogs', dogs: query(manual()), cats: query(scripted('Tom')) }))
    const useAsync = hook(store)
    const reader = mount(() => useAsync((s) => s[s.pet]))
    await tick(100)
    await perform(() => store.setState({ pet: 'cats' }))
    await pass(500)
    expect(reader.shown).toBe('Tom')
  })
})

describe("the engine's store functions take a Leo store", () => {
  test('resetQueries forgets values and errors, and loads what has a reader', async () => {
    const store = create(() => ({ add: effect(failing()), dogs: query(slow()) }))
    const useAsync = hook(store, false)
    const reader = mount(() => useAsync((s) => s.dogs))
    await perform(() => store.getState().add.trigger())
    await pass(500)
    await perform(() => native.resetQueries(store))
    expect(reader.shown).toEqual(loading())
    expect(store.getState().add).toMatchObject({ error: undefined, errors: [] })
    await pass(500)
    expect(reader.shown).toEqual(loaded(2))
  })

  test('markQueriesStale refetches, and onQueryEvent reports the retries', async () => {
    const { store, read } = kennel(scripted(new Error('down'), 2), { initialValue: 1 })
    const heard = []
    native.onQueryEvent(store, ({ name, type }) => heard.push(`${name} ${type}`))
    read()
    await perform(() => native.markQueriesStale(store))
    expect(heard).toEqual(['dogs start', 'dogs retry', 'dogs success'])
  })

  test('the devtools list its fields', async () => {
    const { container } = render(<QueryDevtools store={kennel(counting()).store} />)
    await pass(500)
    expect(container.textContent).toContain('dogs')
  })

  test('disposeQueries ends the retries', async () => {
    const fetcher = failing()
    const { store, read } = kennel(fetcher)
    read()
    await tick(500)
    await perform(() => native.disposeQueries(store))
    await tick(60_000)
    expect(fetcher.times).toEqual([0, 0])
  })
})

test('Leo fields and native ones share a store, and depend on the values of each other', async () => {
  const store = create(
    native.queries((_set, get) => ({
      owner: query(slow()),
      dogs: native.query(
        async ({ state }) => `dogs of ${state.owner.value}`,
        (s) => [s.owner.value],
      ),
      toys: query(
        async () => `toys of ${get().dogs.value}`,
        (s) => [s.dogs.value],
      ),
    })),
  )
  const useAsync = hook(store, false)
  const reader = mount(() => [
    useAsync([(s) => s.owner, (s) => s.toys])[1],
    useQuery(store, (s) => s.dogs).value,
  ])
  await pass(1000)
  expect(reader.shown).toEqual([loaded('toys of dogs of 1'), 'dogs of 1'])
})

test("a hook's initialValue does not overwrite storage that its provider has yet to read", async () => {
  localStorage.setItem('kennel', '{"state":{"theme":"dark"},"version":0}')
  const options = { name: 'kennel', merge, partialize, skipHydration: true }
  const { Provider, useStore, useStoreAsync } = createStoreContext(() =>
    createStore(persist(() => ({ theme: 'light', dogs: query(manual()) }), options)),
  )
  const reader = mount(
    () => [
      useStoreAsync((s) => s.dogs, { initialValue: 9 }),
      useStore((s) => [s.theme, s.dogs.value].join()),
    ],
    (children) => <Provider>{children}</Provider>,
  )
  await pass(500)
  expect(reader.shown).toEqual([loaded(9), 'dark,9'])
})

test('a provider whose storage is corrupt still hydrates and loads', async () => {
  localStorage.setItem('corrupt', '{"state":')
  const options = { name: 'corrupt', merge, partialize, skipHydration: true }
  const { Provider, useHasHydrated, useStoreSuspense } = createStoreContext(() =>
    createStore(persist(() => ({ dogs: query(slow()) }), options)),
  )
  const reader = mount(
    () => [useStoreSuspense((s) => s.dogs), useHasHydrated()],
    (children) => <Provider>{children}</Provider>,
  )
  await pass(500)
  expect(reader.shown).toEqual([1, true])
})

test('a native store keeps the plain fields that Leo Query saved, and warns that it ignores the values', () => {
  const warnings = captureConsole('warn')
  localStorage.setItem('moved', '{"state":{"breed":"pug","dogs":{"value":7}},"version":0}')
  const creator = () => ({ breed: 'collie', dogs: native.query(counting()) })
  const { breed, dogs } = create(native.queries(persist(creator, { name: 'moved' }))).getState()
  expect([breed, dogs.value, warnings]).toEqual(['pug', undefined, [expect.stringContaining('"dogs"')]])
})

test('a hydration promise made by each render is waited for once', async () => {
  const store = create(() => ({ dogs: query(slow()) }))
  const useAsync = hook(store, false)
  const reader = mount(() => useAsync((s) => s.dogs, { hydration: Promise.resolve() }))
  await pass(500)
  expect(reader.shown).toEqual(loaded(1))
})

test('a store runs with no crypto, EventTarget or CustomEvent', async () => {
  onTestFinished(() => vi.unstubAllGlobals())
  for (const name of ['crypto', 'EventTarget', 'CustomEvent']) vi.stubGlobal(name, undefined)
  const reported = captureConsole('error')
  const { store } = kennel(counting(), { lazy: false })
  await perform(() => store.getState().add.trigger())
  expect([store.getState().dogs.value, reported]).toEqual([1, []])
})

describe('misuse', () => {
  test.each([
    ['the fetcher', () => query('/dogs')],
    ['deps', () => query(manual(), ['breed'])],
    ['staleTime', () => query(manual(), undefined, { staleTime: -1 })],
    ['retry', () => configure({ query: { retry: 'often' } })],
    ["an effect's function", () => effect()],
    ["the store's getState", () => hook({})],
    ['hook(store)', () => query(manual()).setValue(1)],
  ])('throws an error that names %s', (name, misuse) => {
    expect(misuse).toThrow(name)
  })

  test('a dependency cycle is refused with its path', () => {
    const store = create(() => ({
      hen: query(manual(), (s) => [s.egg]),
      egg: query(manual(), (s) => [s.hen]),
    }))
    expect(() => hook(store)).toThrow(/cycle: (hen -> egg -> hen|egg -> hen -> egg)/)
  })

  test.each([
    ['make a new object each time', (s) => [{ breed: s.breed }]],
    ['must give an array', (s) => s.breed],
  ])('deps that %s are reported once, and the query loads once', async (message, deps) => {
    const reported = captureConsole('error')
    const fetcher = slow()
    const useAsync = hook(
      create(() => ({ breed: 'pug', dogs: query(fetcher, deps) })),
      false,
    )
    mount(() => useAsync((s) => s.dogs))
    await pass(1000)
    expect([reported, fetcher.times]).toEqual([[expect.stringContaining(`"dogs" ${message}`)], [0]])
  })

  test('a query added after hook(store) is named as unbound', () => {
    captureConsole('error')
    const store = create(() => ({}))
    const useAsync = hook(store)
    store.setState({ dogs: query(manual()) })
    expect(mount(() => useAsync((s) => s.dogs)).shown).toContain('before calling hook(store)')
  })
})
