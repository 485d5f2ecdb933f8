// @vitest-environment happy-dom
import { act } from '@testing-library/react'
import { Suspense, useContext } from 'react'
import { hydrateRoot } from 'react-dom/client'
import { renderToString } from 'react-dom/server'
import { beforeEach, expect, onTestFinished, test } from 'vitest'
import { create, createStore } from 'zustand'
import { persist } from 'zustand/middleware'
import { captureConsole } from '../support/console'
import { perform, withReact } from '../support/react'
import { describeBoth, loaded, loading, mount, pass, slow, WAITING } from './libraries'

withReact()
beforeEach(() => localStorage.clear())

const saveDogs = (value) =>
  localStorage.setItem('kennel', JSON.stringify({ state: { dogs: { value } }, version: 0 }))

/** Hydrates `html` with `tree`, and collects the mismatches. */
async function hydrate(html, tree) {
  const container = document.createElement('div')
  const mismatches = []
  container.innerHTML = html
  await act(async () => {
    const root = hydrateRoot(container, tree, { onRecoverableError: (error) => mismatches.push(error) })
    onTestFinished(() => act(() => root.unmount()))
  })
  return { container, mismatches }
}

describeBoth(({ createStoreContext, effect, hook, merge, partialize, query }) => {
  function kennel(fetcher = slow(), persistOptions?) {
    const context = createStoreContext((data) => {
      const creator = () => ({
        add: effect(async () => {}),
        dogs: query(fetcher, (s) => [s.add], { initialValue: data?.dogs }),
      })
      return createStore(
        persistOptions ? persist(creator, { name: 'kennel', merge, partialize, ...persistOptions }) : creator,
      )
    })
    const provide = (data?) => (children) => (
      <context.Provider serverSideData={data}>{children}</context.Provider>
    )
    return { ...context, provide }
  }

  test('each provider makes its own store, once, from its data', async () => {
    const { provide, useStore, useStoreAsync } = kennel()
    const useKennel = () => [useStoreAsync((s) => s.dogs), useStore((s) => s.add.trigger)]
    const [one, other] = [mount(useKennel, provide({ dogs: 10 })), mount(useKennel, provide({ dogs: 20 }))]
    expect(one.renders[0][0]).toEqual(loaded(10))
    await perform(() => one.shown[1]())
    await pass(500)
    one.renderAgain()
    expect([one.shown[0], other.shown[0]]).toEqual([loaded(1), loaded(20)])
  })

  test('useStoreSuspense suspends until the value is there', async () => {
    const { provide, useStoreSuspense } = kennel()
    const reader = mount(() => useStoreSuspense((s) => s.dogs), provide())
    expect(reader.shown).toBe(WAITING)
    await pass(500)
    expect(reader.shown).toBe(1)
  })

  test('the context holds the store and its hooks, and never hydrates without persist', async () => {
    const { Context, provide, useHasHydrated } = kennel()
    const reader = mount(
      () => {
        const {
          hook: useOwn,
          hookAsync: useAsync,
          hookAsyncSuspense: useSuspended,
          store,
        } = useContext(Context)
        const dogs = (s) => s.dogs
        return [
          store.getState().dogs.value,
          useOwn(dogs).value,
          useAsync(dogs).value,
          useSuspended(dogs),
          useHasHydrated(),
        ]
      },
      provide({ dogs: 4 }),
    )
    await pass(500)
    expect(reader.shown).toEqual([4, 4, 4, 4, false])
  })

  test('a hook outside its provider throws', () => {
    captureConsole('error')
    const { useStoreAsync } = kennel()
    expect(mount(() => useStoreAsync((s) => s.dogs)).shown).toMatch(/^caught/)
  })

  test('the provider hydrates a persisted store after the first render, and the saved value spares the request', async () => {
    saveDogs(7)
    const fetcher = slow()
    const { provide, useHasHydrated, useStoreAsync } = kennel(fetcher, { skipHydration: true })
    const reader = mount(() => [useStoreAsync((s) => s.dogs), useHasHydrated()], provide())
    await pass(500)
    expect([reader.renders[0], reader.shown]).toEqual([
      [loading(), false],
      [loaded(7), true],
    ])
    expect(fetcher.times).toEqual([])
  })

  test.each([
    ['useStoreAsync', loaded(1)],
    ['useStoreSuspense', 1],
  ])('%s loads once hydration has found nothing', async (name, expected) => {
    const fetcher = slow()
    const { provide, [name]: useDogs } = kennel(fetcher, { skipHydration: true })
    const reader = mount(() => useDogs((s) => s.dogs), provide())
    await pass(500)
    expect([reader.shown, fetcher.calls.length]).toEqual([expected, 1])
  })

  test('a persisted store that hydrates by itself is refused', () => {
    captureConsole('error')
    expect(() => mount(() => null, kennel(slow(), {}).provide())).toThrow(/skip/i)
  })

  test("initial values are in the server's HTML, and the client takes it over with no request", async () => {
    const fetcher = slow()
    const { provide, useStoreAsync, useStoreSuspense } = kennel(fetcher)
    const Plain = () => <p>{useStoreAsync((s) => s.dogs, { initialValue: 6 }).value}</p>
    const Suspended = () => <p>{useStoreSuspense((s) => s.dogs)}</p>
    const tree = (
      <>
        {provide()(<Plain />)}
        <Suspense>{provide({ dogs: 5 })(<Suspended />)}</Suspense>
      </>
    )
    const html = renderToString(tree)
    expect(html).toMatch(/<p>6<\/p>.*<p>5<\/p>/)
    const { container, mismatches } = await hydrate(html, tree)
    await pass(500)
    expect([container.textContent, mismatches, fetcher.times]).toEqual(['65', [], []])
  })

  test("a value that persist restored in the browser does not clash with the server's HTML", async () => {
    const page = () => {
      const useAsync = hook(
        create(persist(() => ({ dogs: query(slow()) }), { name: 'kennel', merge, partialize })),
        false,
      )
      const Dogs = () => <p>{useAsync((s) => s.dogs).value ?? 'none'}</p>
      return <Dogs />
    }
    const html = renderToString(page())
    saveDogs(7)
    const { container, mismatches } = await hydrate(html, page())
    await pass(500)
    expect([html, mismatches]).toEqual(['<p>none</p>', []])
    expect(container.textContent).toMatch(/^\d$/)
  })
})
