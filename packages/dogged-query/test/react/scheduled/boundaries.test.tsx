// @vitest-environment happy-dom
import { disposeQueries, query, queryFamily } from 'dogged-query'
import * as leo from 'dogged-query/leo'
import { useQuery, useSuspenseQuery } from 'dogged-query/react'
import { type ReactNode, StrictMode, Suspense, startTransition } from 'react'
import { afterEach, describe, expect, onTestFinished, test } from 'vitest'
import { create } from 'zustand'
import { sleep } from '../../support/clock'
import { recorded, statusError } from '../../support/fetchers'
import { storeOf } from '../../support/store'
import { answerIn, Boundary, complaints, failIn, IS_REACT_18, lazyText, mount, pass, Text } from './stage'

afterEach(() => expect(complaints).toEqual([]))

type Fetchers = Record<string, (...args: never[]) => Promise<unknown>>

const mapValues = (fetchers: Fetchers, define) =>
  Object.fromEntries(Object.entries(fetchers).map(([name, fetcher]) => [name, define(fetcher)]))

/** Each makes a store of these fetchers, and gives the element that suspends on one of them. */
const HOOKS: Record<string, (fetchers: Fetchers) => (name: string) => ReactNode> = {
  'useSuspenseQuery on a query'(fetchers) {
    const store = storeOf(() => mapValues(fetchers, query), { retry: false, timeout: Infinity })
    return (name) => <Text of={() => useSuspenseQuery(store, (s) => s[name]).value} />
  },
  'useSuspenseQuery on a family with gcTime: 0'(fetchers) {
    const store = storeOf(() => mapValues(fetchers, queryFamily), {
      retry: false,
      timeout: Infinity,
      gcTime: 0,
    })
    return (name) => <Text of={() => useSuspenseQuery(store, (s) => s[name].at(1)).value} />
  },
  "the Leo entry's hook"(fetchers) {
    const store = create(() => mapValues(fetchers, (fetcher) => leo.query(fetcher, undefined, { retry: 0 })))
    const useLeo = leo.hook(store)
    onTestFinished(() => disposeQueries(store))
    return (name) => <Text of={() => useLeo((s) => s[name])} />
  },
}

/** Fails `times` times, each time with the next status from 401 on, and then answers. */
function failFirst(times: number) {
  const fetcher = recorded(async () => {
    const count = fetcher.calls.length
    await sleep(20)
    if (count <= times) throw statusError(400 + count)
    return 'Rex'
  })
  return fetcher
}

const beside = (failing: ReactNode, sibling: ReactNode, place: string, resetKey?: number) => (
  <StrictMode>
    <Suspense fallback="waiting">
      {place === 'after' && sibling}
      <Boundary resetKey={resetKey}>{failing}</Boundary>
      {place === 'before' && sibling}
    </Suspense>
  </StrictMode>
)

const alone = (failing: ReactNode, resetKey?: number) => (
  <StrictMode>
    <Boundary resetKey={resetKey}>
      <Suspense fallback="waiting">{failing}</Suspense>
    </Boundary>
  </StrictMode>
)

/** On React 18, only quiet tells of a reset that the user did not cause. */
const BEFORE_RESET = IS_REACT_18 ? 1500 : 500

describe.each(Object.keys(HOOKS))('with %s', (hook) => {
  const readerOf = HOOKS[hook]

  test.each(['click', 'keydown'] as const)('each reset by a %s makes one new request', async (event) => {
    const dog = failFirst(8)
    const { text, fire } = await mount(alone(readerOf({ dog })('dog')))
    for (let count = 1; count <= 8; count++) {
      while (text() === 'waiting') await pass(10)
      expect([text(), dog.calls.length]).toEqual([`[HTTP ${400 + count}]`, count])
      await fire(event)
    }
    await pass(500)
    expect([text(), dog.calls.length]).toEqual(['Rex', 9])
  })

  test('each reset by a change of resetKey makes one new request', async () => {
    const dog = failFirst(4)
    const reader = readerOf({ dog })('dog')
    const { text, render } = await mount(alone(reader, 0))
    for (let count = 1; count <= 4; count++) {
      await pass(BEFORE_RESET)
      expect([text(), dog.calls.length]).toEqual([`[HTTP ${400 + count}]`, count])
      await render(alone(reader, count))
    }
    await pass(500)
    expect(text()).toBe('Rex')
  })

  test('a reset loads again while a part of the page with its own fallback is still waiting', async () => {
    const dog = failFirst(1)
    const read = readerOf({ dog, slow: answerIn(60_000, 'slow') })
    const page = (resetKey: number) => (
      <>
        {alone(read('dog'), resetKey)}
        <Suspense fallback="...">{read('slow')}</Suspense>
      </>
    )
    const { text, render } = await mount(page(0))
    await pass(1500)
    await render(page(1))
    await pass(500)
    expect([text(), dog.calls.length]).toEqual(['Rex...', 2])
  })

  test('a component that comes long after an abandoned one has failed loads again', async () => {
    const dog = failFirst(1)
    const reader = readerOf({ dog })('dog')
    const { text, render, unmount } = await mount(alone(reader))
    await unmount()
    await pass(6000)
    await render(alone(reader))
    await pass(500)
    expect(text()).toBe('Rex')
  })

  test('a boundary that is left alone makes no more requests', async () => {
    const dog = failIn(20)
    await mount(alone(readerOf({ dog })('dog')))
    await pass(60_000, 500)
    expect(dog.calls).toHaveLength(1)
  })

  describe.each(['before', 'after'])('a failing query %s a slow sibling', (place) => {
    const shown = place === 'before' ? '[HTTP 404]slow' : 'slow[HTTP 404]'

    test.each([3000, 70_000])('is asked for once, if that is a query which takes %i ms', async (ms) => {
      const gone = failIn(20)
      const read = readerOf({ gone, slow: answerIn(ms, 'slow') })
      const { text } = await mount(beside(read('gone'), read('slow'), place))
      await pass(1000)
      await pass(ms, 250)
      expect([text(), gone.calls.length]).toEqual([shown, 1])
    })

    test('reaches its boundary when the sibling fails too, however much later', async () => {
      const [gone, late] = [failIn(2000), failIn(3500, 410)]
      const read = readerOf({ gone, late })
      const { text } = await mount(beside(read('gone'), <Boundary>{read('late')}</Boundary>, place))
      await pass(5000)
      expect([text().match(/HTTP/g)?.length, gone.calls.length, late.calls.length]).toEqual([2, 1, 1])
    })

    test.each([
      ['lazy code', () => ((Slow) => <Slow />)(lazyText(8000, 'slow'))],
      ['a query of another store', () => readerOf({ slow: answerIn(8000, 'slow') })('slow')],
    ])('is asked for at most four times, and can be reset, if that is %s', async (_, sibling) => {
      const gone = failIn(20)
      const [reader, slow] = [readerOf({ gone })('gone'), sibling()]
      const { text, render } = await mount(beside(reader, slow, place, 0))
      await pass(10_000)
      const requests = gone.calls.length
      expect([text(), requests <= 4]).toEqual([shown, true])
      await render(beside(reader, slow, place, 1))
      await pass(1000)
      expect(gone.calls).toHaveLength(requests + 1)
    })

    test('is not asked for with each render of a parent that ticks', async () => {
      const gone = failIn(20)
      const [read, Slow] = [readerOf({ gone }), lazyText(20_000, 'slow')]
      const page = () => beside(read('gone'), <Slow />, place)
      const { text, render } = await mount(page())
      for (let ticks = 0; ticks < 110; ticks++) {
        await pass(200)
        await render(page())
      }
      expect([text(), gone.calls.length <= 8]).toEqual([shown, true])
    })

    test('is asked for once in a transition, which ends with the error on screen', async () => {
      const gone = failIn(20)
      const read = readerOf({ gone, slow: answerIn(3000, 'slow') })
      const { text, render } = await mount(beside('old', null, place))
      startTransition(() => void render(beside(read('gone'), read('slow'), place)))
      await pass(2500)
      expect(text()).toBe('old')
      await pass(1500)
      expect([text(), gone.calls.length]).toEqual([shown, 1])
    })
  })
})

test('a failing query is asked for once beside a sibling that is disabled', async () => {
  const gone = failIn(20)
  const store = storeOf(() => ({
    gone: query(gone),
    off: query(failIn(0), undefined, { enabled: () => false }),
  }))
  const read = (name: string) => <Text of={() => useSuspenseQuery(store, (s) => s[name]).value} />
  await mount(beside(read('gone'), read('off'), 'before'))
  await pass(120_000, 250)
  expect(gone.calls).toHaveLength(1)
})

test('a reset loads again though another component reads the failed query', async () => {
  const dog = failFirst(1)
  const store = storeOf(() => ({ dog: query(dog) }))
  await mount(<Text of={() => useQuery(store, (s) => s.dog).status} />)
  const { text, fire } = await mount(alone(<Text of={() => useSuspenseQuery(store, (s) => s.dog).value} />))
  await pass(500)
  await fire('click')
  await pass(500)
  expect([text(), dog.calls.length]).toEqual(['Rex', 2])
})

test('an error that has reached its boundary is not polled for', async () => {
  const gone = failIn(20)
  const store = storeOf(() => ({ gone: query(gone, undefined, { refetchInterval: 1000 }) }))
  await mount(alone(<Text of={() => useSuspenseQuery(store, (s) => s.gone).value} />))
  await pass(10_000)
  expect(gone.calls).toHaveLength(1)
})

test('a query that has failed and may not load throws its error', async () => {
  const store = storeOf(() => ({ gone: query(failIn(0), undefined, { enabled: () => false }) }))
  store.getState().gone.trigger()
  await pass(100)
  const { text } = await mount(alone(<Text of={() => useSuspenseQuery(store, (s) => s.gone).value} />))
  expect(text()).toBe('[HTTP 404]')
})

test("a component that is removed while the Leo entry's hook waits ends retries that have no end", async () => {
  const dog = failIn(10, 500)
  const store = create(() => ({
    dog: leo.query(dog, undefined, { retry: () => true, retryDelay: () => 1000 }),
  }))
  const useLeo = leo.hook(store)
  onTestFinished(() => disposeQueries(store))
  const { unmount } = await mount(alone(<Text of={() => useLeo((s) => s.dog)} />))
  await pass(1000)
  await unmount()
  await pass(31_000, 500)
  const requests = dog.calls.length
  await pass(30_000, 500)
  expect(dog.calls).toHaveLength(requests)
})

describe('a failing query beside a sibling that has mounted and suspended again', () => {
  /** After the change of key, `gone` fails for good and `flaky` is retried every two seconds. */
  async function mountThenBreak(isGoneMounted: boolean) {
    const failOnPage2 = (status: number) =>
      recorded(async ({ deps }) => (deps[0] === 2 ? Promise.reject(statusError(status)) : 'ok'))
    const gone = failOnPage2(404)
    const store = storeOf(() => ({
      page: 1,
      gone: query(gone, (s) => [s.page]),
      flaky: query(failOnPage2(500), (s) => [s.page], { retry: Infinity, retryDelay: () => 2000 }),
    }))
    const read = (name: string) => <Text of={() => useSuspenseQuery(store, (s) => s[name]).value} />
    const page = (hasGone = true) => beside(hasGone && read('gone'), read('flaky'), 'before')
    const { render } = await mount(page(isGoneMounted))
    await pass(500)
    store.setState({ page: 2 })
    await render(page())
    await pass(500)
    gone.calls.length = 0
    return { gone, renderAgain: () => render(page()) }
  }

  test.each([true, false])(
    "is not asked for with each of the sibling's retries (mounted: %s)",
    async (isMounted) => {
      const { gone } = await mountThenBreak(isMounted)
      await pass(20_000)
      expect(gone.calls).toHaveLength(0)
    },
  )

  test('is not asked for with a render of the parent, if it had mounted too', async () => {
    const { gone, renderAgain } = await mountThenBreak(true)
    for (let renders = 0; renders < 5; renders++) {
      await pass(1700)
      await renderAgain()
    }
    expect(gone.calls).toHaveLength(0)
  })
})
