// @vitest-environment happy-dom
import { renderHook } from '@testing-library/react'
import { query, queryFamily } from 'dogged-query'
import { useQueries, useQuery, useSuspenseQuery } from 'dogged-query/react'
import { StrictMode } from 'react'
import { describe, expect, test } from 'vitest'
import { counting, manual, recorded } from '../support/fetchers'
import { hideTab, showTab } from '../support/page'
import { perform, tick, withReact } from '../support/react'
import { storeOf } from '../support/store'

withReact()

function kennel(options?) {
  const fetcher = counting()
  const store = storeOf(() => ({ dogs: query(fetcher, undefined, options) }))
  async function reader(first?, useDogs = useQuery) {
    const statuses: string[] = []
    const view = renderHook(
      (demands) => {
        const { status, isStale } = useDogs(store, (s) => s.dogs, demands)
        statuses.push(status)
        return isStale
      },
      { initialProps: first, wrapper: StrictMode },
    )
    await tick()
    return { ...view, statuses }
  }
  return { fetcher, store, reader }
}

const refocus = () =>
  perform(() => {
    hideTab()
    showTab()
  })

describe('staleTime', () => {
  test("a shorter one than the query's refetches as its reader comes, though another is there", async () => {
    const { fetcher, reader } = kennel()
    await reader()
    await tick(2000)
    await reader({ staleTime: 5000 })
    expect(fetcher.times).toEqual([0])
    const { statuses } = await reader({ staleTime: 1000 })
    expect([fetcher.times, statuses[0]]).toEqual([[0, 2000], 'loading'])
  })

  test('a longer one spares the refetch, until a reader without it comes', async () => {
    const { fetcher, store, reader } = kennel()
    await store.getState().dogs.load()
    await tick(60_000)
    const { statuses } = await reader({ staleTime: Infinity })
    await refocus()
    expect([fetcher.times, statuses[0]]).toEqual([[0], 'success'])
    await reader()
    expect(fetcher.times).toEqual([0, 60_000])
  })

  test('the shortest decides on focus, for as long as its reader asks for it', async () => {
    const { fetcher, reader } = kennel()
    await reader({ staleTime: Infinity })
    const demanding = await reader({ staleTime: 1000 })
    await tick(2000)
    await refocus()
    demanding.rerender({ staleTime: 10_000 })
    await tick(2000)
    await refocus()
    demanding.unmount()
    await tick(60_000)
    await refocus()
    expect(fetcher.times).toEqual([0, 2000])
  })

  test('0 does not refetch for each render', async () => {
    const { fetcher, reader } = kennel()
    const { rerender } = await reader({ staleTime: 0 })
    for (let renders = 0; renders < 3; renders++) await perform(() => rerender({ staleTime: 0 }))
    expect(fetcher.calls).toHaveLength(1)
  })
})

describe('refetchInterval', () => {
  test('may be switched on, changed and switched off by a render', async () => {
    const { fetcher, reader } = kennel()
    const { rerender } = await reader({})
    for (const refetchInterval of [1000, 2000, false]) {
      rerender({ refetchInterval })
      await tick(4000)
    }
    expect(fetcher.times).toEqual([0, 1000, 2000, 3000, 4000, 6000, 8000])
  })

  test('the shortest wins, and the next takes over when its reader leaves', async () => {
    const { fetcher, reader } = kennel()
    await reader({ refetchInterval: 3000 })
    const quick = await reader({ refetchInterval: 1000 })
    await tick(2500)
    quick.unmount()
    await tick(6000)
    expect(fetcher.times).toEqual([0, 1000, 2000, 5000, 8000])
  })

  test("false stops the query's own only while no other reader wants it", async () => {
    const { fetcher, reader } = kennel({ refetchInterval: 1000 })
    await reader({ refetchInterval: false })
    await tick(5000)
    const plain = await reader({ refetchOnMount: false })
    await tick(1500)
    plain.unmount()
    await tick(5000)
    expect(fetcher.times).toEqual([0, 5000, 6000])
  })

  test('an inline function gets the value, and renders do not put its refetch off', async () => {
    const { fetcher, reader } = kennel()
    const untilThree = () => ({ refetchInterval: (count) => (count < 3 ? 1000 : false) })
    const { rerender } = await reader(untilThree())
    for (let renders = 0; renders < 20; renders++) {
      rerender(untilThree())
      await tick(300)
    }
    expect(fetcher.times).toEqual([0, 1000, 2000])
  })

  test("a list's applies to each of its queries, and leaves with each", async () => {
    const fetcher = recorded((id) => id)
    const store = storeOf(() => ({ ids: [1, 2], dog: queryFamily(fetcher) }))
    renderHook(() => useQueries(store, (s) => s.ids.map(s.dog.at), { refetchInterval: 1000 }))
    await tick(1500)
    await perform(() => store.setState({ ids: [2] }))
    await tick(1000)
    expect(fetcher.calls.map((call) => call.args[0])).toEqual([1, 2, 1, 2, 2])
  })
})

describe.each([useQuery, useSuspenseQuery].map((hook) => [hook.name, hook]))(
  'refetchOnMount in %s',
  (_, hook) => {
    test.each([
      { refetchOnMount: undefined, age: 60_000, loads: false },
      { refetchOnMount: true, age: 60_000, loads: true },
      { refetchOnMount: true, age: 1000, loads: false },
      { refetchOnMount: false, age: 60_000, loads: false },
      { refetchOnMount: 'always', age: 1000, loads: true },
    ])(
      '$refetchOnMount, for a second reader of a value $age ms old',
      async ({ refetchOnMount, age, loads }) => {
        const { fetcher, reader } = kennel()
        await reader()
        await tick(age)
        const { statuses } = await reader({ refetchOnMount }, hook)
        expect([fetcher.calls.length, statuses[0]]).toEqual(loads ? [2, 'loading'] : [1, 'success'])
      },
    )
  },
)

test('refetchOnMount: false still loads a query that has no value, and follows markStale', async () => {
  const { fetcher, store, reader } = kennel()
  await reader({ refetchOnMount: false })
  await perform(store.getState().dogs.markStale)
  expect(fetcher.calls).toHaveLength(2)
})

describe('isStale', () => {
  test("turns true at each reader's own staleTime, and starts nothing", async () => {
    const { fetcher, reader } = kennel()
    const readers = [await reader({ staleTime: 1000 }), await reader()]
    const seen = []
    for (const ms of [999, 1, 28_999, 1]) {
      await tick(ms)
      seen.push(readers.map(({ result }) => result.current).join())
    }
    expect(seen).toEqual(['false,false', 'true,false', 'true,false', 'true,true'])
    expect(fetcher.calls).toHaveLength(1)
  })

  test('follows a staleTime that a render changes', async () => {
    const { reader } = kennel()
    const { result, rerender } = await reader({ staleTime: 1000 })
    await tick(2000)
    rerender({ staleTime: 3000 })
    expect(result.current).toBe(false)
    await tick(1000)
    expect(result.current).toBe(true)
  })

  test('is true with no value, and from markStale until the next', async () => {
    const fetcher = manual()
    const store = storeOf(() => ({ dogs: query(fetcher) }))
    const { result } = renderHook(() => useQuery(store, (s) => s.dogs).isStale)
    const seen = []
    const answer = () => fetcher.last.resolve('Rex')
    for (const step of [() => {}, answer, store.getState().dogs.markStale, answer]) {
      await perform(step)
      seen.push(result.current)
    }
    expect(seen).toEqual([true, false, true, false])
  })

  test('shows a markStale that starts nothing, since the query is disabled', async () => {
    const { store, reader } = kennel({ enabled: () => false, initialValue: 0 })
    const { result } = await reader()
    await perform(store.getState().dogs.markStale)
    expect(result.current).toBe(true)
  })

  test('costs a component that does not read it no render, and is right when first read later', async () => {
    const { store } = kennel({ initialValue: 0 })
    let renders = 0
    const { result } = renderHook(() => {
      renders++
      return useQuery(store, (s) => s.dogs)
    })
    await tick(60_000)
    expect([renders, result.current.isStale]).toEqual([1, true])
  })
})

describe('combine', () => {
  function renderTotal() {
    const store = storeOf(() => ({ dog: queryFamily(async (id) => ({ age: id, mood: 'calm' })) }))
    const totals = []
    const view = renderHook(
      (factor) =>
        totals.push(
          useQueries(store, (s) => [1, 2].map(s.dog.at), {
            combine: (dogs) => ({
              years: factor * dogs.reduce((sum, dog) => sum + (dog.value?.age ?? 0), 0),
            }),
          }),
        ),
      { initialProps: 1 },
    )
    return { ...view, store, totals }
  }

  test('renders only when what it gives has other content', async () => {
    const { store, totals } = renderTotal()
    await tick()
    await perform(() => store.getState().dog.at(1).setValue({ age: 1, mood: 'cross' }))
    await perform(() => store.getState().dog.at(1).setValue({ age: 5, mood: 'cross' }))
    expect(totals.map(({ years }) => years)).toEqual([0, 3, 7])
  })

  test('may use props', async () => {
    const { totals, rerender } = renderTotal()
    await tick()
    rerender(7)
    expect(totals.at(-1)).toEqual({ years: 21 })
  })

  test('that hands on a result itself shows its changes', async () => {
    const store = storeOf(() => ({ dog: queryFamily(async (id) => id) }))
    const { result } = renderHook(
      () => useQueries(store, (s) => [s.dog.at(1)], { combine: ([first]) => ({ first }) }).first.value,
    )
    await tick()
    await perform(() => store.getState().dog.at(1).setValue('Rex'))
    expect(result.current).toBe('Rex')
  })
})

test.each([
  [{ staleTime: -1 }, 'staleTime must be a number from 0 up, not -1'],
  [{ refetchInterval: '1s' }, 'refetchInterval must be'],
  [{ refetchOnMount: 'never' }, "refetchOnMount must be true, false or 'always', not never"],
  [{ combine: [] }, 'combine must be a function'],
])('%j is refused', (options, message) => {
  const { store } = kennel()
  expect(() => renderHook(() => useQueries(store, (s) => [s.dogs], options))).toThrow(message)
})
