// @vitest-environment happy-dom
import { connection, disposeQueries, poll, query, queryFamily, resetQueries, stream } from 'dogged-query'
import { useSuspenseQueries, useSuspenseQuery } from 'dogged-query/react'
import { type ReactNode, StrictMode, Suspense, startTransition, useState } from 'react'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { sleep } from '../../support/clock'
import { manual, recorded, statusError } from '../../support/fetchers'
import { storeOf } from '../../support/store'
import { answerIn, complaints, failIn, lazyText, mount, pass, Text } from './stage'

afterEach(() => expect(complaints).toEqual([]))

const waiting = (...children: ReactNode[]) => (
  <StrictMode>
    <Suspense fallback="waiting">
      {children[0]}
      {children[1]}
    </Suspense>
  </StrictMode>
)

const read = (store, selector) => <Text of={() => useSuspenseQuery(store, selector).value} />

/** A stream that counts, an item every half second. */
function ticker() {
  const source = { items: 0, openings: 0 }
  const node = stream(async function* () {
    source.openings++
    for (;;) {
      await sleep(500)
      yield ++source.items
    }
  })
  return Object.assign(source, { node })
}

/** How many more requests are made in the next minute. */
async function laterRequests(fetcher) {
  const before = fetcher.calls.length
  await pass(60_000, 500)
  return fetcher.calls.length - before
}

describe('a component that is removed while suspended', () => {
  test.each([
    ['a poll', (fetcher) => poll(fetcher)],
    ['a refetchInterval', (fetcher) => query(fetcher, undefined, { refetchInterval: 1000 })],
  ])('lets go of %s a few seconds after the first value', async (_, define) => {
    const fetcher = answerIn(500, 'Rex')
    const store = storeOf(() => ({ dog: define(fetcher) }))
    const { unmount } = await mount(waiting(read(store, (s) => s.dog)))
    await unmount()
    await pass(6000)
    expect(await laterRequests(fetcher)).toBe(0)
  })

  test('closes its stream, though a list that has it still lacks another value', async () => {
    const source = ticker()
    const store = storeOf(() => ({ news: source.node, hung: query(manual()) }))
    const { unmount } = await mount(
      waiting(<Text of={() => useSuspenseQueries(store, (s) => [s.news, s.hung])} />),
    )
    await unmount()
    await pass(7000)
    const { items } = source
    await pass(10_000)
    expect(source.items).toBe(items)
  })

  test('loads nothing when its disabled query is enabled later', async () => {
    const fetcher = answerIn(10, 'Rex')
    const store = storeOf(() => ({ isOn: false, dog: query(fetcher, undefined, { enabled: (s) => s.isOn }) }))
    const { unmount } = await mount(waiting(read(store, (s) => s.dog)))
    await unmount()
    await pass(7500)
    store.setState({ isOn: true })
    expect(await laterRequests(fetcher)).toBe(0)
  })

  test('stops probing a server that is down', async () => {
    const fetcher = failIn(10, 503)
    const store = storeOf(() => ({ api: connection(), dog: query(fetcher) }), { connection: (s) => s.api })
    const { unmount } = await mount(waiting(read(store, (s) => s.dog)))
    await unmount()
    await pass(15_000)
    expect(await laterRequests(fetcher)).toBe(0)
  })

  test('ends retries that have no end of their own', async () => {
    const fetcher = failIn(10, 500)
    const store = storeOf(() => ({ dog: query(fetcher) }), { retry: Infinity, retryDelay: () => 1000 })
    const { unmount } = await mount(waiting(read(store, (s) => s.dog)))
    await unmount()
    await pass(31_000, 500)
    expect(await laterRequests(fetcher)).toBe(0)
  })

  test('follows its key for no more than a few seconds', async () => {
    const fetcher = manual()
    const store = storeOf(() => ({ page: 1, dogs: query(fetcher, (s) => [s.page]) }))
    const { unmount } = await mount(waiting(read(store, (s) => s.dogs)))
    await unmount()
    store.setState({ page: 2 })
    await pass(5500)
    store.setState({ page: 3 })
    await pass(1000)
    expect(fetcher.calls.map((call) => call.context.deps[0])).toEqual([1, 2])
  })

  test('leaves nothing cached with gcTime: 0, though another component goes on waiting', async () => {
    const store = storeOf(() => ({
      dog: queryFamily(answerIn(100), undefined, { gcTime: 0 }),
      never: query(manual(), undefined, { enabled: () => false }),
    }))
    await mount(waiting(read(store, (s) => s.never)))
    const { unmount } = await mount(waiting(read(store, (s) => s.dog.at(1))))
    await unmount()
    await pass(8000)
    expect(store.getState().dog.entries()).toEqual([])
  })

  test('leaves no timer once the store has been disposed of', async () => {
    const timers = vi.getTimerCount()
    const store = storeOf(() => ({ dog: query(manual(), undefined, { timeout: Infinity }) }))
    const { unmount } = await mount(waiting(read(store, (s) => s.dog)))
    await unmount()
    disposeQueries(store)
    await pass()
    expect(vi.getTimerCount()).toBeLessThanOrEqual(timers)
  })
})

describe('a component that stays suspended', () => {
  test('keeps its one request for as long as that takes', async () => {
    const fetcher = answerIn(200_000, 'Rex')
    const store = storeOf(() => ({ dog: query(fetcher, undefined, { timeout: Infinity }) }))
    const { text } = await mount(waiting(read(store, (s) => s.dog)))
    await pass(201_000, 1000)
    expect([text(), fetcher.calls.length, fetcher.last.context.signal.aborted]).toEqual(['Rex', 1, false])
  })

  test('sits out a long outage, and is rendered only a few times a minute meanwhile', async () => {
    let isDown = true
    let renders = 0
    const fetcher = async () => (isDown ? Promise.reject(statusError(503)) : 'Rex')
    const store = storeOf(() => ({ api: connection(), dog: query(fetcher) }), { connection: (s) => s.api })
    const useDog = () => {
      renders++
      return useSuspenseQuery(store, (s) => s.dog).value
    }
    const { text } = await mount(waiting(<Text of={useDog} />))
    await pass(240_000, 1000)
    renders = 0
    await pass(60_000, 1000)
    expect(renders).toBeLessThan(10)
    isDown = false
    await pass(4000)
    expect(text()).toBe('Rex')
  })

  test.each([1000, 5500, 100_000])('loads when it is enabled %i ms after a change of key', async (gap) => {
    const fetcher = recorded(async ({ deps }) => deps[0])
    const store = storeOf(() => ({
      breed: 'collie',
      isOn: false,
      dogs: query(fetcher, (s) => [s.breed], { enabled: (s) => s.isOn }),
    }))
    const { text } = await mount(waiting(read(store, (s) => s.dogs)))
    store.setState({ breed: 'pug' })
    await pass(gap, 500)
    store.setState({ isOn: true })
    await pass(500)
    expect([text(), fetcher.calls.length]).toEqual(['pug', 1])
  })

  test('follows its selector to another entry without waiting for the first', async () => {
    const fetcher = manual()
    const store = storeOf(() => ({ id: 1, dog: queryFamily(fetcher) }))
    const { text } = await mount(waiting(read(store, (s) => s.dog.at(s.id))))
    store.setState({ id: 2 })
    await pass()
    fetcher.last.resolve('second')
    await pass(500)
    expect(text()).toBe('second')
  })

  test('keeps the debounce of a key that changes', async () => {
    const fetcher = manual()
    const store = storeOf(() => ({ word: '', hits: query(fetcher, (s) => [s.word], { debounce: 300 }) }))
    await mount(waiting(read(store, (s) => s.hits)))
    for (const word of ['r', 're', 'rex']) {
      store.setState({ word })
      await pass(100)
    }
    await pass(300)
    expect(fetcher.calls.map((call) => call.context.deps[0])).toEqual(['', 'rex'])
  })

  test('loads again what a logout has taken from its list', async () => {
    const store = storeOf(() => ({ dog: queryFamily((ms) => sleep(ms).then(() => ms)) }))
    const useBoth = () => useSuspenseQueries(store, (s) => [s.dog.at(10), s.dog.at(9000)]).map((d) => d.value)
    const { text } = await mount(waiting(<Text of={useBoth} />))
    await pass(8000)
    resetQueries(store)
    await pass(9500)
    expect(text()).toBe('10,9000')
  })

  test('is not left waiting by cancel()', async () => {
    const store = storeOf(() => ({ dog: query(answerIn(500, 'Rex')) }))
    const { text } = await mount(waiting(read(store, (s) => s.dog)))
    store.getState().dog.cancel()
    await pass(3000)
    expect(text()).toBe('Rex')
  })
})

describe.each([
  ['a query', (store, _ms) => read(store, (s) => s.slow)],
  [
    'lazy code',
    (_store, ms) => {
      const Slow = lazyText(ms, 'slow')
      return <Slow />
    },
  ],
])('a value that waits for a sibling that is %s', (kind, sibling) => {
  const ms = kind === 'a query' ? 90_000 : 20_000
  const kennelWith = (node) =>
    storeOf(() => ({ quick: node, slow: query(answerIn(ms, 'slow'), undefined, { timeout: Infinity }) }))

  // Behind lazy code, React 19 does not come back for a value until the code has come.
  const places = kind === 'a query' ? ['before', 'after'] : ['before']

  test.each(places)('is fetched once with gcTime and staleTime 0, %s it', async (place) => {
    const fetcher = answerIn(100)
    const store = kennelWith(queryFamily(fetcher, undefined, { gcTime: 0, staleTime: 0 }))
    const pair = [read(store, (s) => s.quick.at('Rex')), sibling(store, ms)]
    const { text } = await mount(waiting(...(place === 'before' ? pair : pair.reverse())))
    await pass(ms + 2000, 500)
    expect([text(), fetcher.calls.length]).toEqual([place === 'before' ? 'Rexslow' : 'slowRex', 1])
  })

  test('is refetched on mounting if it was marked stale meanwhile', async () => {
    const fetcher = answerIn(100, 'Rex')
    const store = kennelWith(query(fetcher))
    await mount(
      waiting(
        read(store, (s) => s.quick),
        sibling(store, ms),
      ),
    )
    await pass(10_000, 500)
    store.getState().quick.markStale()
    await pass(ms, 500)
    expect(fetcher.calls).toHaveLength(2)
  })

  test('has its stream closed meanwhile, and opened again on mounting', async () => {
    const source = ticker()
    const store = kennelWith(source.node)
    const { text } = await mount(
      waiting(
        read(store, (s) => s.quick),
        sibling(store, ms),
      ),
    )
    await pass(ms - 1000, 500)
    expect(source.items).toBeLessThan(15)
    await pass(21_000, 500)
    expect([source.openings, source.items > 40, text()]).toEqual([2, true, `${source.items}slow`])
  })
})

test('a value behind lazy code shows, though gcTime: 0 may cost it a second request', async () => {
  const fetcher = answerIn(100)
  const store = storeOf(() => ({ dog: queryFamily(fetcher, undefined, { gcTime: 0 }) }))
  const Slow = lazyText(20_000, 'slow')
  const { text } = await mount(
    waiting(
      <Slow />,
      read(store, (s) => s.dog.at('Rex')),
    ),
  )
  await pass(22_000, 500)
  expect([text(), fetcher.calls.length <= 2]).toEqual(['slowRex', true])
})

test('a stream is opened once for a component that suspends on it and then mounts', async () => {
  const source = ticker()
  const store = storeOf(() => ({ news: source.node }))
  const { text } = await mount(waiting(read(store, (s) => s.news)))
  await pass(10_000)
  expect([source.openings, text()]).toEqual([1, '20'])
})

test('two components that waited for one query do not refetch it on mounting, whatever they demand', async () => {
  const fetcher = answerIn(100, 'Rex')
  const store = storeOf(() => ({ dog: query(fetcher) }))
  const useDog = () => useSuspenseQuery(store, (s) => s.dog, { staleTime: 0, refetchOnMount: 'always' }).value
  const { text } = await mount(waiting(<Text of={useDog} />, <Text of={useDog} />))
  await pass(2000)
  expect([text(), fetcher.calls.length]).toEqual(['RexRex', 1])
})

test('a stale value in a list that waited for another is refetched on mounting', async () => {
  const fetcher = answerIn(100)
  const store = storeOf(() => ({ dog: queryFamily(fetcher, undefined, { staleTime: 1000 }) }))
  store.getState().dog.at(1).setValue('old')
  await pass(2000)
  const useBoth = () => useSuspenseQueries(store, (s) => [1, 2].map(s.dog.at)).map((dog) => dog.value)
  const { text } = await mount(waiting(<Text of={useBoth} />))
  await pass(1000)
  expect([text(), fetcher.calls.map((call) => call.args[0])]).toEqual(['1,2', [2, 1]])
})

test('a component that has mounted and gone holds nothing at all', async () => {
  const fetcher = answerIn(100, 'Rex')
  const store = storeOf(() => ({ dog: query(fetcher, undefined, { refetchInterval: 1000 }) }))
  const { unmount } = await mount(waiting(read(store, (s) => s.dog)))
  await pass(500)
  await unmount()
  expect(await laterRequests(fetcher)).toBe(0)
})

describe('a change of props', () => {
  async function mountDog(fetcher, options?) {
    const store = storeOf(() => ({ dog: queryFamily(fetcher, undefined, options) }))
    let setId: (id: number) => void
    function Dog() {
      const [id, set] = useState(1)
      setId = set
      return <span>{useSuspenseQuery(store, (s) => s.dog.at(id)).value}</span>
    }
    const view = await mount(waiting(<Dog />))
    await pass(1000)
    return { ...view, store, setId: (id: number) => setId(id) }
  }

  const onlyFirstAnswers = () => recorded(async (id) => (id === 1 ? id : Promise.reject(statusError(500))))
  const endlessRetries = { retry: Infinity, retryDelay: () => 1000 }

  test('in a transition keeps the old entry on screen, and live, until the new one has loaded', async () => {
    const fetcher = recorded((id) => sleep(id === 1 ? 10 : 8000).then(() => id))
    const { text, setId, store } = await mountDog(fetcher, { gcTime: 0, staleTime: 0 })
    startTransition(() => setId(2))
    await pass(1000)
    store.getState().dog.at(1).setValue('edited')
    await pass(6000)
    expect(text()).toBe('edited')
    await pass(2000)
    expect([text(), fetcher.calls.length]).toEqual(['2', 2])
  })

  test.each([
    ['goes back', ({ setId }) => setId(1)],
    ['goes back in a transition', ({ setId }) => startTransition(() => setId(1))],
    ['moves on', ({ setId }) => setId(3)],
    ['unmounts', ({ unmount }) => unmount()],
  ])('lets go of an entry within seconds when the component %s', async (_, leave) => {
    const fetcher = onlyFirstAnswers()
    const view = await mountDog(fetcher, endlessRetries)
    startTransition(() => view.setId(2))
    await pass(500)
    leave(view)
    await pass(13_000)
    const requests = () => fetcher.calls.filter((call) => call.args[0] === 2).length
    const before = requests()
    await pass(10_000)
    expect([before > 0, requests()]).toEqual([true, before])
  })
})

test('a key that is kept in the store shows the fallback even in a transition, unless keepPrevious is set', async () => {
  const fetcher = recorded(({ deps }) => sleep(1000).then(() => deps[0]))
  const store = storeOf(() => ({ page: 1, dogs: query(fetcher, (s) => [s.page]) }))
  const plain = await mount(waiting(read(store, (s) => s.dogs)))
  const useKept = () => useSuspenseQuery(store, (s) => s.dogs, { keepPrevious: true }).value
  const kept = await mount(waiting(<Text of={useKept} />))
  await pass(1500)
  startTransition(() => store.setState({ page: 2 }))
  await pass(500)
  expect([plain.text(), kept.text()]).toEqual(['waiting', '1'])
  await pass(1000)
  expect([plain.text(), kept.text()]).toEqual(['2', '2'])
})
