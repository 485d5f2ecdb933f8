// @vitest-environment happy-dom
import { act, cleanup, fireEvent, render } from '@testing-library/react'
import { disposeQueries, effect, queries, query, queryFamily } from 'dogged-query'
import { Suspense } from 'react'
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { createStore } from 'zustand/vanilla'
import * as plain from './compiler-components.tsx'
import * as compiled from './compiler-components.tsx?compiled'

beforeEach(() => {
  vi.useFakeTimers()
  vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', true)
})

afterEach(() => {
  cleanup()
  vi.useRealTimers()
  vi.unstubAllGlobals()
})

/** A store whose requests stay open until the test answers them. */
function createKennel() {
  const open = new Map()
  const request = (name) => new Promise((resolve, reject) => open.set(name, { resolve, reject }))
  const store = createStore(
    queries(() => ({
      dogs: query(() => request('dogs')),
      dog: queryFamily((id) => request(id)),
      addDog: effect(() => request('addDog')),
    })),
  )
  onTestFinished(() => disposeQueries(store))
  return {
    store,
    answer: (name, value) => open.get(name).resolve(value),
    fail: (name) => open.get(name).reject(new Error('Down')),
  }
}

/** Takes each step in turn, and returns the text on screen after each. */
async function screensAfter(...steps) {
  const screens = []
  for (const step of steps) {
    await act(async () => void step())
    await act(() => vi.advanceTimersByTimeAsync(0))
    screens.push(document.body.textContent)
  }
  return screens
}

test('the compiler memoised every component, and the plain ones are untouched', () => {
  expect(Object.keys(compiled)).toHaveLength(7)
  // A compiled component keeps its memoised values in the slots of `$`.
  for (const component of Object.values(compiled)) expect(String(component)).toContain('$[0]')
  for (const component of Object.values(plain)) expect(String(component)).not.toContain('$[0]')
})

describe.each([
  ['without', plain],
  ['with', compiled],
])(
  '%s the React Compiler',
  (_, { Destructured, PassedDown, LateRead, Selected, Listed, Writer, Suspended }) => {
    test('useQuery shows the load, a retry, the value and a refresh', async () => {
      const { store, answer, fail } = createKennel()
      const screens = await screensAfter(
        () => render(<Destructured store={store} />),
        () => fail('dogs'),
        () => answer('dogs', 'Rex'),
        () => store.getState().dogs.trigger(),
        () => answer('dogs', 'Fly'),
      )
      expect(screens).toEqual([
        'loading 0 undefined',
        'retrying 1 undefined',
        'success 0 Rex',
        'loading 0 Rex',
        'success 0 Fly',
      ])
    })

    test('a child that is handed the whole result updates', async () => {
      const { store, answer } = createKennel()
      const screens = await screensAfter(
        () => render(<PassedDown store={store} />),
        () => answer('dogs', 'Rex'),
        () => store.getState().dogs.setValue('Fly'),
      )
      expect(screens).toEqual(['loading undefined', 'success Rex', 'success Fly'])
    })

    test('a field that is first read in a later render is current, and then followed', async () => {
      const { store, answer } = createKennel()
      const { rerender } = render(null)
      const screens = await screensAfter(
        () => rerender(<LateRead store={store} />),
        () => answer('dogs', 'Rex'),
        () => store.getState().dogs.trigger(),
        () => rerender(<LateRead store={store} showsStatus />),
        () => answer('dogs', 'Rex'),
      )
      expect(screens).toEqual(['undefined', 'Rex', 'Rex', 'loading', 'success'])
    })

    test('a selector and a select follow the props that they close over', async () => {
      const { store, answer } = createKennel()
      const { rerender } = render(null)
      const screens = await screensAfter(
        () => rerender(<Selected store={store} id={1} suffix="!" />),
        () => answer(1, 'Rex'),
        () => rerender(<Selected store={store} id={1} suffix="?" />),
        () => rerender(<Selected store={store} id={2} suffix="?" />),
        () => answer(2, 'Fly'),
      )
      expect(screens).toEqual(['none', 'Rex!', 'Rex?', 'none', 'Fly?'])
    })

    test('useQueries follows each entry and the length of the list', async () => {
      const { store, answer } = createKennel()
      const { rerender } = render(null)
      const screens = await screensAfter(
        () => rerender(<Listed store={store} ids={[1, 2]} />),
        () => answer(2, 'Fly'),
        () => answer(1, 'Rex'),
        () => rerender(<Listed store={store} ids={[1, 2, 3]} />),
        () => answer(3, 'Pip'),
      )
      expect(screens).toEqual(['loading,loading', 'loading,Fly', 'Rex,Fly', 'Rex,Fly,loading', 'Rex,Fly,Pip'])
    })

    test('useMutation shows a write that succeeds and one that fails', async () => {
      const { store, answer, fail } = createKennel()
      const click = () => fireEvent.click(document.querySelector('button'))
      const screens = await screensAfter(
        () => render(<Writer store={store} />),
        click,
        () => answer('addDog'),
        click,
        () => fail('addDog'),
      )
      expect(screens).toEqual(['idle', 'saving', 'success', 'saving', 'error'])
    })

    test('useSuspenseQuery suspends once and then updates in place', async () => {
      const { store, answer } = createKennel()
      const screens = await screensAfter(
        () =>
          render(
            <Suspense fallback="waiting">
              <Suspended store={store} id={1} />
            </Suspense>,
          ),
        () => answer(1, 'Rex'),
        () => store.getState().dog.at(1).trigger(),
        () => answer(1, 'Fly'),
      )
      expect(screens).toEqual(['waiting', 'Rex', 'Rex, refreshing', 'Fly'])
    })
  },
)
