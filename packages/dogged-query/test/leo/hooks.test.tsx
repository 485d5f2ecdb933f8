// @vitest-environment happy-dom
import { act } from '@testing-library/react'
import { StrictMode } from 'react'
import { describe, expect, test } from 'vitest'
import { create } from 'zustand'
import { devtools, subscribeWithSelector } from 'zustand/middleware'
import { immer } from 'zustand/middleware/immer'
import { START, sleep } from '../support/clock'
import { captureConsole } from '../support/console'
import { failing, manual, recorded, scripted } from '../support/fetchers'
import { perform, tick, withReact } from '../support/react'
import { describeBoth, loaded, loading, mount, pass, slow, WAITING } from './libraries'

// With Suspense, Leo Query renders again and again until a timer of its own fires, which a fake clock never does
// from inside `perform`. The tests that would meet this use `act` and one long `tick` instead.
withReact()

describeBoth(({ effect, hook, query }) => {
  describe.each([
    { name: 'with Suspense', suspense: true, ready: (value) => value, busy: (_value?) => WAITING },
    { name: 'without Suspense', suspense: false, ready: loaded, busy: loading },
  ])('$name', ({ suspense, ready, busy }) => {
    function setUp(creator) {
      const store = create(creator)
      const useAsync = hook(store, suspense)
      const read = (selector = (s) => s.dogs, options?) => mount(() => useAsync(selector, options))
      return { store, useAsync, read }
    }

    test('two readers share one request and show its value', async () => {
      const fetcher = slow()
      const { read } = setUp(() => ({ dogs: query(fetcher) }))
      const readers = [read(), read()]
      expect(readers.map(({ shown }) => shown)).toEqual([busy(), busy()])
      await pass(500)
      expect(readers.map(({ shown }) => shown)).toEqual([ready(1), ready(1)])
      expect(fetcher.times).toEqual([0])
    })

    test('StrictMode makes one request', async () => {
      const fetcher = slow()
      const { useAsync } = setUp(() => ({ dogs: query(fetcher) }))
      const reader = mount(
        () => useAsync((s) => s.dogs),
        (children) => <StrictMode>{children}</StrictMode>,
      )
      await pass(500)
      expect([reader.shown, fetcher.times]).toEqual([ready(1), [0]])
    })

    test.each([[0], [null], [undefined]])('%s is a value', async (value) => {
      const fetcher = scripted(value)
      const reader = setUp(() => ({ dogs: query(fetcher) })).read()
      await pass(500)
      expect([reader.shown, fetcher.times]).toEqual([ready(value), [0]])
    })

    test('a value stays fresh for good, through remounts, focus and reconnection', async () => {
      const fetcher = slow()
      const { read } = setUp(() => ({ dogs: query(fetcher) }))
      const first = read()
      await pass(500)
      first.unmount()
      await tick(86_400_000)
      const second = read()
      await perform(() => document.dispatchEvent(new Event('visibilitychange')))
      await perform(() => window.dispatchEvent(new Event('online')))
      expect([second.renders[0], fetcher.times]).toEqual([ready(1), [0]])
    })

    test('a change of dependency refetches over the old value, and so does changing it back', async () => {
      const asked = []
      const { store, read } = setUp((_set, get) => ({
        breed: 'collie',
        dogs: query(
          async () => {
            const { breed } = get()
            asked.push(breed)
            await sleep(100)
            return `${breed}s`
          },
          (s) => [s.breed],
        ),
      }))
      const reader = read()
      await pass(500)
      await perform(() => store.setState({ breed: 'pug' }))
      expect(reader.shown).toEqual(busy('collies'))
      await pass(500)
      expect(reader.shown).toEqual(ready('pugs'))
      await perform(() => store.setState({ breed: 'collie' }))
      await pass(500)
      expect(asked).toEqual(['collie', 'pug', 'collie'])
    })

    test('symbols and objects among the dependencies are compared by identity', async () => {
      const fetcher = slow()
      const { store, read } = setUp(() => ({ tag: Symbol(), dogs: query(fetcher, (s) => [s.tag]) }))
      read()
      for (const tag of [Symbol(), { id: 1 }, { id: 1 }]) {
        await pass(500)
        await perform(() => store.setState({ tag }))
      }
      expect(fetcher.times).toEqual([0, 500, 1000, 1500])
    })

    test('a query that went stale with no reader is loading from the first render of the next', async () => {
      const fetcher = slow()
      const { store, read } = setUp(() => ({
        page: 1,
        dogs: query(fetcher, (s) => [s.page], { initialValue: 9 }),
      }))
      store.setState({ page: 2 })
      await pass(500)
      const reader = read()
      expect(reader.renders).not.toContainEqual(ready(9))
      expect(reader.shown).toEqual(busy(9))
      await pass(500)
      expect([reader.shown, fetcher.times]).toEqual([ready(1), [500]])
    })

    test('an unrelated update renders nothing and fetches nothing', async () => {
      const fetcher = slow()
      const { store, read } = setUp(() => ({ theme: 'dark', cats: query(slow()), dogs: query(fetcher) }))
      const reader = read()
      await pass(500)
      const before = reader.renders.length
      await perform(() => store.setState({ theme: 'light' }))
      await perform(() => store.getState().cats.trigger())
      await pass(500)
      expect([reader.renders.length, fetcher.times]).toEqual([before, [0]])
    })

    test.each(['markStale', 'trigger'])('%s refetches a query that has a reader', async (method) => {
      const { store, read } = setUp(() => ({ dogs: query(slow()) }))
      const reader = read()
      await pass(500)
      await perform(() => store.getState().dogs[method]())
      expect(reader.shown).toEqual(busy(1))
      await pass(500)
      expect(reader.shown).toEqual(ready(2))
    })

    test('staleTime refetches while there is a reader, and then when the next one comes', async () => {
      const fetcher = slow()
      const { read } = setUp(() => ({ dogs: query(fetcher, undefined, { staleTime: 1000 }) }))
      const first = read()
      await pass(2700)
      expect(fetcher.times.map((time) => Math.floor(time / 100))).toEqual([0, 11, 22])
      first.unmount()
      await tick(60_000)
      expect(fetcher.calls).toHaveLength(3)
      const second = read()
      expect(second.shown).toEqual(busy(3))
      await pass(500)
      expect(second.shown).toEqual(ready(4))
    })

    test.each(['resolve', 'reject'])(
      'a query is loading while an effect that it depends on is, and refetches at its %s',
      async (settle) => {
        const [fetcher, write] = [slow(), manual()]
        const { store, read } = setUp(() => ({ add: effect(write), dogs: query(fetcher, (s) => [s.add]) }))
        const reader = read()
        await pass(500)
        await perform(() => store.getState().add.trigger())
        await pass(500)
        expect(reader.shown).toEqual(busy(1))
        const during = reader.renders.length
        await perform(() => write.last[settle](new Error('full')))
        await pass(500)
        expect([reader.shown, fetcher.times]).toEqual([ready(2), [0, 1000]])
        expect(reader.renders.slice(during)).not.toContainEqual(ready(1))
      },
    )

    test('a first load goes out during an effect that it depends on, and again after it', async () => {
      const fetcher = slow()
      const { store, read } = setUp(() => ({
        add: effect(() => sleep(500)),
        dogs: query(fetcher, (s) => [s.add]),
      }))
      store.getState().add.trigger()
      const reader = read()
      await pass(1000)
      expect([reader.shown, fetcher.times]).toEqual([ready(2), [0, 500]])
    })

    test('a query loads the query that it depends on first, sees its value, and follows it', async () => {
      const owner = slow()
      const { store, read } = setUp((_set, get) => ({
        dogs: query(
          async () => `dogs of ${get().owner.value}`,
          (s) => [s.owner],
        ),
        owner: query(owner),
      }))
      const reader = read()
      await tick(500)
      expect(reader.shown).toEqual(ready('dogs of 1'))
      await perform(() => store.getState().owner.trigger())
      expect(reader.shown).toEqual(busy('dogs of 1'))
      await tick(500)
      expect(reader.shown).toEqual(ready('dogs of 2'))
      await perform(() => store.getState().owner.setValue(7))
      await tick(500)
      expect([reader.shown, owner.calls.length]).toEqual([ready('dogs of 7'), 2])
    })

    test('dependencies may switch from one query to another, and the old value stays meanwhile', async () => {
      const { store, read } = setUp(() => ({
        isStaff: false,
        staff: query(slow(), undefined, { initialValue: 'staff' }),
        guest: query(slow(), undefined, { initialValue: 'guest' }),
        dogs: query(slow(), (s) => [s.isStaff, s.isStaff ? s.staff : s.guest]),
      }))
      const reader = read()
      for (const [isStaff, value] of [
        [true, 1],
        [false, 2],
      ]) {
        await pass(500)
        await perform(() => store.setState({ isStaff }))
        expect(reader.shown).toEqual(busy(value))
      }
      await pass(500)
      expect(reader.shown).toEqual(ready(3))
    })

    test('a list of selectors loads in parallel, each with its own options', async () => {
      const [dogs, cats, fish] = [slow(200), slow(100), slow()]
      const { read } = setUp(() => ({ dogs: query(dogs), cats: query(cats), fish: query(fish) }))
      const reader = read([
        (s) => s.dogs,
        (s) => s.cats,
        { selector: (s) => s.fish, opts: { initialValue: 9 } },
      ])
      await pass(500)
      expect(reader.shown).toEqual([ready(1), ready(1), ready(9)])
      expect([dogs.times, cats.times, fish.times]).toEqual([[0], [0], []])
    })

    test('a selector that branches on other state follows it', async () => {
      const { store, read } = setUp(() => ({
        pet: 'dogs',
        dogs: query(scripted('Rex')),
        cats: query(scripted('Tom')),
      }))
      const reader = read((s) => s[s.pet])
      await pass(500)
      act(() => store.setState({ pet: 'cats' }))
      await tick(500)
      expect(reader.shown).toEqual(ready('Tom'))
    })

    test('initialValue shows from the first render, reaches the store and saves the request', async () => {
      const fetcher = slow()
      const { store, read } = setUp(() => ({ dogs: query(fetcher) }))
      const reader = read(undefined, { initialValue: 9 })
      await pass(500)
      expect([reader.renders[0], store.getState().dogs.value, fetcher.times]).toEqual([ready(9), 9, []])
    })

    test.each([
      ['an initialValue', { initialValue: 9 }, 5],
      ['an older value', { value: 9, timestamp: START - 1 }, 5],
      ['a newer value', { value: 9, timestamp: START + 1 }, 9],
    ])('a query that has a value takes only a newer one, given %s', async (_what, options, expected) => {
      const { store, read } = setUp(() => ({ dogs: query(slow(), undefined, { initialValue: 5 }) }))
      await tick(10)
      const reader = read(undefined, options)
      await pass(500)
      expect([reader.renders[0], store.getState().dogs.value]).toEqual([ready(expected), expected])
    })

    test('a fetch replaces a timestamped value, and a later timestamp replaces the fetch', async () => {
      const { store, useAsync } = setUp(() => ({ dogs: query(slow()) }))
      let options = { value: 9, timestamp: START - 1 }
      const reader = mount(() => useAsync((s) => s.dogs, options))
      await pass(500)
      await perform(() => store.getState().dogs.trigger())
      await pass(500)
      expect(reader.shown).toEqual(ready(1))
      options = { value: 8, timestamp: Date.now() }
      reader.renderAgain()
      await pass(500)
      expect([reader.shown, store.getState().dogs.value]).toEqual([ready(8), 8])
    })

    test('nothing is fetched before the hydration promise resolves', async () => {
      const fetcher = slow()
      const reader = setUp(() => ({ dogs: query(fetcher) })).read(undefined, {
        hydration: new Promise(() => {}),
      })
      await pass(1000)
      expect([reader.shown, fetcher.times]).toEqual([busy(), []])
    })

    test('an effect gives its trigger, and only Suspense waits for its calls', async () => {
      const write = manual()
      const { store, read } = setUp(() => ({ add: effect(write) }))
      const { trigger } = store.getState().add
      const reader = read((s) => s.add)
      expect(reader.shown).toBe(trigger)
      await perform(() => trigger())
      expect(reader.shown).toBe(suspense ? WAITING : trigger)
      await perform(() => write.last.resolve())
      expect(reader.shown).toBe(trigger)
    })

    test('a query that gives up shows its error and starts nothing more', async () => {
      captureConsole('error')
      const error = new Error('down')
      const fetcher = failing(error)
      const reader = setUp(() => ({ dogs: query(fetcher, undefined, { retry: 0 }) })).read()
      await pass(20_000, 500)
      expect(reader.shown).toEqual(suspense ? 'caught down' : { value: undefined, isLoading: false, error })
      expect(fetcher.times).toEqual([0])
    })

    test.each(['mounted', 'not yet mounted'])(
      'a failed refresh shows its error to a reader that was %s',
      async (when) => {
        captureConsole('error')
        const fetcher = failing()
        const { store, read } = setUp(() => ({
          dogs: query(fetcher, undefined, { retry: 0, initialValue: 1 }),
        }))
        const early = when === 'mounted' && read()
        act(() => store.getState().dogs.markStale())
        const reader = early || read()
        await pass(20_000, 500)
        expect(suspense ? reader.shown : `caught ${reader.shown.error.message}`).toBe('caught down')
        expect(fetcher.calls).toHaveLength(1)
      },
    )

    test('a selector that gives a plain field throws', () => {
      captureConsole('error')
      expect(setUp(() => ({ dogs: 5 })).read().shown).toMatch(/^caught .*query or effect/i)
    })

    test("Zustand's reset idiom empties a query, which then loads again", async () => {
      const { store, read } = setUp(() => ({ dogs: query(slow()) }))
      const reader = read()
      await pass(500)
      await perform(() => store.setState(store.getInitialState(), true))
      expect(reader.shown).toEqual(busy())
      await pass(500)
      expect(reader.shown).toEqual(ready(2))
    })

    test("the creator's own set is followed, under immer and other middleware", async () => {
      const { store, read } = setUp(
        devtools(
          subscribeWithSelector(
            immer((set) => ({
              page: 1,
              next: () => set((s) => void s.page++),
              dogs: query(slow(), (s) => [s.page]),
            })),
          ),
          { enabled: false },
        ),
      )
      const reader = read()
      for (const _ of [1, 2]) {
        await pass(500)
        await perform(() => store.getState().next())
      }
      await pass(500)
      expect(reader.shown).toEqual(ready(3))
    })
  })

  test('hook suspends by default, and shares its requests with a hook that does not', async () => {
    const fetcher = slow()
    const store = create(() => ({ dogs: query(fetcher) }))
    const [useSuspended, usePlain] = [hook(store), hook(store, false)]
    const readers = [mount(() => useSuspended((s) => s.dogs)), mount(() => usePlain((s) => s.dogs))]
    expect(readers[0].shown).toBe(WAITING)
    await pass(500)
    expect([readers[0].shown, readers[1].shown, fetcher.times]).toEqual([1, loaded(1), [0]])
  })

  test("an optimistic value shows during its effect, and then gives way to the server's", async () => {
    const store = create((_set, get) => ({
      dogs: query(
        recorded(async () => 100),
        (s) => [s.add],
        { initialValue: 1 },
      ),
      add: effect(async () => {
        get().dogs.setValue(get().dogs.value + 1)
        await sleep(500)
      }),
    }))
    const useAsync = hook(store, false)
    const reader = mount(() => useAsync((s) => s.dogs))
    await perform(() => store.getState().add.trigger())
    expect(reader.shown).toEqual(loading(2))
    await pass(1000)
    expect(reader.shown).toEqual(loaded(100))
  })
})
