// @vitest-environment happy-dom
import { disposeQueries, queryFamily } from 'dogged-query'
import { describe, expect, test } from 'vitest'
import { advance, flush, withFakeClock } from '../support/clock'
import { dogStore } from '../support/dogs'
import { counting, failing, manual, scripted } from '../support/fetchers'
import { goOffline, goOnline, hideTab, showTab } from '../support/page'
import { storeOf } from '../support/store'

withFakeClock()

describe.each([
  ['the tab becomes visible', 'refetchOnFocus', 'refetchOnReconnect', hideTab, showTab],
  ['the browser reports online', 'refetchOnReconnect', 'refetchOnFocus', goOffline, goOnline],
])('when %s', (_, option, otherOption, leave, comeBack) => {
  async function awayFor(ms) {
    await flush()
    leave()
    await advance(ms)
    comeBack()
    await flush()
  }

  test('a needed query reloads if it is stale, and not if it is fresh', async () => {
    const fetcher = counting()
    dogStore(fetcher, { [otherOption]: false })
      .dogs()
      .watch()
    await awayFor(10_000)
    await awayFor(30_000)
    expect(fetcher.times).toEqual([0, 40_000])
  })

  test('a needed query that failed reloads', async () => {
    const { dogs } = dogStore(scripted(new Error('down'), 'Rex'), { retry: false })
    dogs().watch()
    await awayFor(10)
    expect(dogs().value).toBe('Rex')
  })

  test('a stale query that nobody needs stays as it is', async () => {
    const { dogs } = dogStore(counting())
    await dogs().load()
    await awayFor(60_000)
    expect(dogs().value).toBe(1)
  })

  test('a disabled query stays as it is', async () => {
    const { dogs } = dogStore(counting(), { enabled: () => false })
    dogs().watch()
    await awayFor(60_000)
    expect(dogs().status).toBe('idle')
  })

  test('a request in flight is left alone', async () => {
    const fetcher = manual()
    dogStore(fetcher).dogs().watch()
    await awayFor(10)
    expect(fetcher.calls.map((call) => call.context.signal.aborted)).toEqual([false])
  })

  test(`${option}: false reloads nothing`, async () => {
    const { dogs } = dogStore(counting(), { [option]: false })
    dogs().watch()
    await awayFor(60_000)
    expect(dogs().value).toBe(1)
  })

  test('only the needed entries of a family reload', async () => {
    const fetcher = counting()
    const { dog } = storeOf(() => ({ dog: queryFamily(fetcher) })).getState()
    await dog.at('left').load()
    dog.at('watched').watch()
    await awayFor(60_000)
    expect(fetcher.calls.map((call) => call.args[0])).toEqual(['left', 'watched', 'watched'])
  })

  test('a disposed store does nothing', async () => {
    const fetcher = counting()
    const { store, dogs } = dogStore(fetcher)
    dogs().watch()
    await flush()
    disposeQueries(store)
    await awayFor(60_000)
    expect(fetcher.calls).toHaveLength(1)
  })
})

test('focus and reconnection together make one request', async () => {
  const fetcher = counting()
  dogStore(fetcher).dogs().watch()
  await advance(60_000)
  showTab()
  goOnline()
  await flush()
  expect(fetcher.times).toEqual([0, 60_000])
})

test('hiding the tab reloads nothing', async () => {
  const fetcher = counting()
  dogStore(fetcher).dogs().watch()
  await advance(60_000)
  hideTab()
  await flush()
  expect(fetcher.times).toEqual([0])
})

test('retries go on in a hidden tab', async () => {
  const fetcher = failing()
  dogStore(fetcher).dogs().watch()
  await advance(500)
  hideTab()
  await advance(60_000)
  expect(fetcher.times).toEqual([0, 0, 1000, 3000, 7000, 15_000])
})

test('a query loads and retries while the browser says that it is offline', async () => {
  goOffline()
  const { dogs } = dogStore(scripted(new Error('a'), new Error('b'), 'Rex'))
  dogs().watch()
  await advance(1000)
  expect(dogs().value).toBe('Rex')
})

test('refetchInterval rests while the tab is hidden and resumes when it is visible', async () => {
  const fetcher = counting()
  dogStore(fetcher, { refetchInterval: 1000, refetchOnFocus: false }).dogs().watch()
  await advance(1500)
  hideTab()
  await advance(10_000)
  expect(fetcher.times).toEqual([0, 1000])
  showTab()
  await advance(2999)
  expect(fetcher.calls.length).toBeGreaterThanOrEqual(4)
  expect(fetcher.calls.length).toBeLessThanOrEqual(5)
})
