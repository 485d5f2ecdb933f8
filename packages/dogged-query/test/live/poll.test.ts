import { connection, disposeQueries, poll, query, resetQueries } from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import {
  advance,
  advanceTo,
  byHand,
  createBackend,
  elapsed,
  history,
  httpError,
  makeStore,
  networkError,
  track,
  viaApi,
  withFakeClock,
} from '../connection/harness.js'

withFakeClock()

function watched(fetcher, options?) {
  const store = makeStore(() => ({ room: 'a', feed: poll(fetcher, (state) => [state.room], options) }))
  return { store, stop: store.now.feed.watch() }
}

describe('a healthy poll', () => {
  it('starts nothing until it is needed', async () => {
    const fetcher = byHand()
    const store = makeStore(() => ({ feed: poll(fetcher) }))
    await advance(10_000)
    expect(fetcher.calls).toEqual([])
    expect(store.now.feed.status).toBe('idle')
  })

  it('starts each request when the last is answered, with that reply as previous', async () => {
    const fetcher = byHand()
    const { store } = watched(fetcher)
    for (const reply of ['one', 'two']) {
      await advance(5000)
      await fetcher.last().resolve(reply)
      expect(store.now.feed.value).toBe(reply)
    }
    expect(fetcher.calls.map((call) => [call.at, call.previous])).toEqual([
      [0, undefined],
      [5000, 'one'],
      [10_000, 'two'],
    ])
  })

  it.each([
    ['at once', 0, undefined, [0, 100, 200, 300, 400, 500]],
    ['within the interval', 150, 200, [0, 200, 400]],
    ['after the interval', 250, 200, [0, 250, 500]],
  ])('neither overlaps, stops nor spins when replies come %s', async (_name, latency, interval, times) => {
    const backend = createBackend({ latency })
    watched(backend.endpoint('feed'), { interval })
    await advance(500)
    expect(backend.times()).toEqual(times)
    expect(backend.peak).toBe(1)
  })

  it('stays in success after its first value', async () => {
    const { store } = watched(createBackend({ latency: 300 }).endpoint('feed'))
    await advance()
    const statuses = history(store, (state) => [state.feed.status, state.feed.isFetching])
    await advance(5000)
    expect(statuses).toEqual([
      ['loading', true],
      ['success', false],
    ])
  })

  it('keeps the identity of a value that has not changed', async () => {
    const { store } = watched(async () => ({ dogs: ['Rex'] }))
    await advance()
    const first = store.now.feed.value
    await advance(1000)
    expect(first).toEqual({ dogs: ['Rex'] })
    expect(store.now.feed.value).toBe(first)
  })

  it('makes one chain of requests for many readers', async () => {
    const backend = createBackend()
    const { store } = watched(backend.endpoint('feed'))
    await advance(50)
    store.now.feed.watch()
    await advance(150)
    expect(backend.times()).toEqual([0, 100, 200])
  })

  it('runs for a reader who arrives while its value is fresh', async () => {
    const fetcher = byHand()
    const { store, stop } = watched(fetcher, { initialValue: 'seed' })
    await advance(200)
    expect(fetcher.last().previous).toBe('seed')
    await fetcher.last().resolve('one')
    stop()
    await advance(1000)
    store.now.feed.watch()
    await advance()
    expect(fetcher.last()).toMatchObject({ at: 1200, previous: 'one' })
    expect(store.now.feed.status).toBe('success')
  })

  it.each(['load', 'trigger'])('gives %s its first value and then stops', async (method) => {
    const backend = createBackend({ latency: 10 })
    const store = makeStore(() => ({ feed: poll(backend.endpoint('feed')) }))
    const result = track(store.now.feed[method]())
    await advance(10_000)
    expect(result.value).toBe('feed 1')
    expect(backend.times()).toEqual([0])
  })

  it('moves to a new key with nothing of the old one', async () => {
    const fetcher = byHand()
    const { store } = watched(fetcher)
    await advance(200)
    await fetcher.last().resolve('a1')
    const old = fetcher.last()
    store.setState({ room: 'b' })
    await advance(200)
    await old.resolve('a2')
    expect(old.signal.aborted).toBe(true)
    expect(store.now.feed.value).toBeUndefined()
    expect(fetcher.calls).toHaveLength(3)
    expect(fetcher.last()).toMatchObject({ deps: ['b'], previous: undefined })
  })

  it.each([
    ['setValue', (store) => store.now.feed.setValue('mine')],
    ['markStale', (store) => store.now.feed.markStale()],
    ['trigger', (store) => store.now.feed.trigger()],
    ['reset', (store) => store.now.feed.reset()],
    ['a logout', resetQueries],
  ])('goes on with one request after %s', async (_name, act) => {
    const fetcher = byHand()
    const { store } = watched(fetcher)
    await advance(200)
    await fetcher.last().resolve('one')
    act(store)
    await advance(1000)
    expect(fetcher.calls.slice(1).filter((call) => !call.signal.aborted)).toHaveLength(1)
    await fetcher.last().resolve('two')
    expect(store.now.feed.value).toBe('two')
  })

  it('stops at cancel and keeps its value', async () => {
    const backend = createBackend()
    const { store } = watched(backend.endpoint('feed'))
    await advance(150)
    store.now.feed.cancel()
    await advance(10_000)
    expect(backend.times()).toEqual([0, 100])
    expect(store.now.feed.value).toBe('feed 2')
  })

  it('runs only while enabled', async () => {
    const backend = createBackend()
    const store = makeStore(() => ({
      on: true,
      feed: poll(backend.endpoint('feed'), undefined, { enabled: (state) => state.on }),
    }))
    store.now.feed.watch()
    await advance(150)
    store.setState({ on: false })
    await advanceTo(5000)
    store.setState({ on: true })
    await advance(100)
    expect(backend.times()).toEqual([0, 100, 5000, 5100])
  })

  it('feeds a query that depends on it', async () => {
    const fetcher = byHand()
    const store = makeStore(() => ({
      feed: poll(fetcher),
      loud: query(
        ({ deps }) => deps[0].toUpperCase(),
        (state) => [state.feed],
      ),
    }))
    store.now.loud.watch()
    for (const word of ['sit', 'stay']) {
      await advance(200)
      await fetcher.last().resolve(word)
      expect(store.now.loud.value).toBe(word.toUpperCase())
    }
  })

  it.each([-1, Number.NaN, '100'])('refuses an interval of %o', (interval) => {
    expect(() => poll(() => 1, undefined, { interval })).toThrow('interval')
  })
})

describe('a poll in an outage', () => {
  it('is tried at 1 and 4 s, reports offline, beats every 3 s and reports online', async () => {
    const backend = createBackend({ down: true })
    const log = []
    const onStatus = (online) => log.push([elapsed(), online])
    const store = makeStore(
      () => ({ api: connection({ onStatus }), feed: poll(backend.endpoint('feed')) }),
      viaApi,
    )
    store.now.feed.watch()
    await advance(14_000)
    backend.comeBack()
    await advanceTo(16_000)
    expect(backend.times()).toEqual([0, 1000, 4000, 7000, 10_000, 13_000, 16_000])
    expect(log).toEqual([
      [4000, false],
      [16_000, true],
    ])
  })

  it('has a private connection with the same schedule, and keeps its value and its place', async () => {
    const fetcher = byHand()
    const { store } = watched(fetcher)
    await advance(1000)
    await fetcher.last().resolve('one')
    for (const wait of [1000, 3000, 3000]) {
      await fetcher.last().reject(networkError())
      expect(store.now.feed).toMatchObject({ status: 'paused', value: 'one' })
      await advance(wait)
    }
    expect(fetcher.times()).toEqual([0, 1000, 2000, 5000, 8000])
    expect(fetcher.last().previous).toBe('one')
    await fetcher.last().resolve('two')
    expect(store.now.feed).toMatchObject({ status: 'success', value: 'two', lastFailure: undefined })
  })

  it('keeps one heartbeat chain through 503s, and is one poll afterwards', async () => {
    const backend = createBackend({ down: true })
    watched(backend.endpoint('feed'), { interval: 1000 })
    await advance(5000)
    backend.goDown(() => httpError(503))
    await advanceTo(11_000)
    backend.comeBack()
    await advanceTo(16_000)
    expect(backend.times()).toEqual([0, 1000, 4000, 7000, 10_000, 13_000, 14_000, 15_000, 16_000])
  })

  it.each([
    ['500', httpError(500)],
    ['429', httpError(429)],
    ['an error with no status', new Error('odd')],
  ])('treats %s as an outage and never gives up', async (_name, error) => {
    const backend = createBackend()
    backend.goDown(() => error)
    const { store } = watched(backend.endpoint('feed'))
    await advance(300_000)
    expect(backend.times().slice(0, 4)).toEqual([0, 1000, 4000, 7000])
    expect(store.now.feed.status).toBe('paused')
  })

  it('never gives up when it is released and fails again, and does not spin', async () => {
    const backend = createBackend()
    backend.goDown(() => httpError(503))
    const store = makeStore(
      () => ({ api: connection({ heartbeat: async () => {} }), feed: poll(backend.endpoint('feed')) }),
      viaApi,
    )
    store.now.feed.watch()
    await advance(120_000)
    expect(store.now.feed.status).not.toBe('error')
    expect(backend.requests.length).toBeLessThanOrEqual(121)
    backend.comeBack()
    await advance(31_000)
    expect(store.now.feed.status).toBe('success')
  })

  it('ends in error on a 404, and starts again when triggered', async () => {
    const backend = createBackend()
    const { store } = watched(backend.endpoint('feed'))
    await advance(50)
    backend.goDown(() => httpError(404))
    await advanceTo(60_000)
    expect(store.now.feed).toMatchObject({ status: 'error', value: 'feed 1', error: { status: 404 } })
    backend.comeBack()
    store.now.feed.trigger()
    await advance(100)
    expect(backend.times()).toEqual([0, 100, 60_000, 60_100])
  })

  it('times out a dead socket after 90 s and reconnects', async () => {
    const fetcher = byHand()
    watched(fetcher)
    await advance(91_000)
    expect(fetcher.times()).toEqual([0, 91_000])
    expect(fetcher.calls[0].signal.reason.name).toBe('TimeoutError')
  })

  it('keeps its 90 s under the shorter timeout that the store sets for queries', async () => {
    const fetcher = byHand()
    makeStore(() => ({ feed: poll(fetcher) }), { timeout: 5000 }).now.feed.watch()
    await advance(60_000)
    expect(fetcher.times()).toEqual([0])
  })

  it.each([
    ['forwards, as after sleep', 8 * 3_600_000],
    ['backwards', -3_600_000],
  ])('keeps its pace when the clock jumps %s', async (_name, jump) => {
    const backend = createBackend({ latency: 50 })
    watched(backend.endpoint('feed'))
    await advance(20)
    vi.setSystemTime(Date.now() + jump)
    await advance(1000)
    expect(backend.requests.length).toBeGreaterThanOrEqual(10)
    expect(backend.requests.length).toBeLessThanOrEqual(12)
  })

  it('does not hold back other requests while its probe is a long poll that the server keeps open', async () => {
    const fetcher = byHand()
    const backend = createBackend({ down: true })
    const store = makeStore(
      () => ({
        api: connection(),
        feed: poll((context) => (backend.failure ? backend.endpoint('feed')() : fetcher(context))),
        dogs: query(backend.endpoint('dogs')),
      }),
      viaApi,
    )
    store.now.feed.watch()
    store.now.dogs.watch()
    await advance(5000)
    backend.comeBack()
    await advance(4000)
    expect(store.now.dogs.status).toBe('success')
  })
})

describe('when the last reader leaves', () => {
  it('a request in flight is aborted and its reply is dropped', async () => {
    const fetcher = byHand()
    const { store, stop } = watched(fetcher)
    await advance()
    stop()
    await advance()
    expect(fetcher.last().signal.aborted).toBe(true)
    await fetcher.last().resolve('late')
    await advance(200_000)
    expect(fetcher.calls).toHaveLength(1)
    expect(store.now.feed).toMatchObject({ status: 'idle', value: undefined })
  })

  it.each([
    ['waiting', false, 50],
    ['retrying', true, 500],
    ['offline', true, 5000],
  ])('a poll that is %s makes no more requests', async (_name, down, time) => {
    const backend = createBackend({ down })
    const { store, stop } = watched(backend.endpoint('feed'))
    await advance(time)
    const before = backend.times()
    stop()
    await advance(200_000)
    expect(backend.times()).toEqual(before)
    expect(store.now.feed.isFetching).toBe(false)
  })

  it('and returns in the same tick, the request goes on', async () => {
    const fetcher = byHand()
    const { store, stop } = watched(fetcher)
    await advance()
    stop()
    store.now.feed.watch()
    await advance(1000)
    expect(fetcher.calls.map((call) => call.signal.aborted)).toEqual([false])
  })

  it('with the store, no timer of the private connection is left', async () => {
    const { store } = watched(createBackend({ down: true }).endpoint('feed'))
    await advance(5000)
    disposeQueries(store)
    await advance()
    expect(vi.getTimerCount()).toBe(0)
  })
})
