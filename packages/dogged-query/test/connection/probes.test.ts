import { connection, disposeQueries, markQueriesStale, query, resetQueries } from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import {
  advance,
  advanceTo,
  byHand,
  createBackend,
  history,
  httpError,
  makeStore,
  many,
  networkError,
  START,
  track,
  viaApi,
  withFakeClock,
} from './harness.js'

withFakeClock()

function kennel(count, options = {}, backend = createBackend({ down: true })) {
  const store = makeStore(
    () => ({ api: connection(options), ...many(count, (name) => query(backend.endpoint(name))) }),
    viaApi,
  )
  const all = () => Array.from({ length: count }, (_, index) => store.now[`q${index}`])
  const statuses = () => new Set(all().map((node) => node.status))
  return { backend, store, all, statuses, watchAll: () => all().map((node) => node.watch()) }
}

describe('probes', () => {
  it('are taken in turns by the waiting requests', async () => {
    const { backend, watchAll } = kennel(3)
    watchAll()
    await advance(16_000)
    const probes = backend.requests.slice(3)
    expect(probes.map((probe) => probe.at)).toEqual([1000, 4000, 7000, 10_000, 13_000, 16_000])
    expect(probes.map((probe) => probe.name).sort()).toEqual(['q0', 'q0', 'q1', 'q1', 'q2', 'q2'])
  })

  it('are never two in flight, however hard the user asks', async () => {
    const { backend, store, watchAll } = kennel(4, {}, createBackend({ down: true, latency: 2000 }))
    watchAll()
    await advance(11_000)
    backend.peak = 0
    for (let step = 0; step < 40; step++) {
      store.now.api.retryNow()
      await advance(300)
    }
    expect(backend.peak).toBe(1)
  })

  it('stop while nothing is waiting, and the next request to arrive is the probe at once', async () => {
    const { backend, store } = kennel(3)
    const stop = store.now.q0.watch()
    await advance(5000)
    stop()
    await advanceTo(60_000)
    expect(backend.times()).toEqual([0, 1000, 4000])
    expect(store.now.api.status).toBe('offline')
    expect(store.now.api.nextRetryAt).toBeUndefined()
    store.now.q1.watch()
    store.now.q2.watch()
    await advance(3000)
    expect(backend.times().slice(3)).toEqual([60_000, 63_000])
  })

  it('go on when the request that was the probe is cancelled in flight', async () => {
    const fetcher = byHand()
    const store = makeStore(
      () => ({
        api: connection({ retryIntervals: [1000] }),
        ...many(2, (name) => query((context) => fetcher({ ...context, name }))),
      }),
      viaApi,
    )
    store.now.q0.watch()
    store.now.q1.watch()
    await advance()
    for (const call of [...fetcher.calls]) await call.reject(networkError())
    await advance(1000)
    const probe = fetcher.last()
    store.now[probe.name].cancel()
    await advance(1000)
    expect(probe.signal.aborted).toBe(true)
    expect(store.now.api.status).toBe('offline')
    expect(fetcher.calls).toHaveLength(4)
    await fetcher.last().resolve('back')
    expect(store.now.api.status).toBe('online')
  })

  it('go on when a probe hangs until its timeout', async () => {
    const fetcher = byHand()
    const store = makeStore(
      () => ({ api: connection(), dogs: query(fetcher, undefined, { timeout: 500 }) }),
      viaApi,
    )
    store.now.dogs.watch()
    await advance(8500)
    expect(fetcher.times()).toEqual([0, 1500, 5000, 8500])
  })

  it('are brought forward by a manual trigger, and by retryNow of the query or the connection', async () => {
    const { backend, store, watchAll } = kennel(1)
    watchAll()
    await advanceTo(5000)
    store.now.q0.trigger()
    await advanceTo(5500)
    store.now.q0.retryNow()
    await advanceTo(6000)
    store.now.api.retryNow()
    await advanceTo(9000)
    expect(backend.times()).toEqual([0, 1000, 4000, 5000, 5500, 6000, 9000])
  })

  it('are not brought forward by a change of key, and the probe asks for the new key', async () => {
    const backend = createBackend({ down: true })
    const store = makeStore(
      () => ({
        api: connection(),
        breed: 'collie',
        dogs: query(
          ({ deps }) => backend.endpoint(deps[0])(),
          (state) => [state.breed],
        ),
      }),
      viaApi,
    )
    store.now.dogs.watch()
    await advanceTo(5000)
    for (const breed of ['p', 'pu', 'pug']) {
      store.setState({ breed })
      await advance(100)
    }
    await advanceTo(7000)
    expect(backend.requests.slice(3)).toEqual([{ name: 'pug', at: 7000 }])
  })
})

describe('a heartbeat function', () => {
  it('is the probe, in place of the waiting requests', async () => {
    const backend = createBackend({ down: true })
    const { watchAll, statuses } = kennel(2, { heartbeat: backend.endpoint('health') }, backend)
    watchAll()
    await advance(8000)
    expect(backend.times('health')).toEqual([1000, 4000, 7000])
    expect(backend.times('q0')).toEqual([0])
    backend.comeBack()
    await advanceTo(11_000)
    expect(statuses()).toEqual(new Set(['success']))
    await advance(60_000)
    expect(backend.times('health')).toEqual([1000, 4000, 7000, 10_000])
  })

  it('goes on with nothing waiting', async () => {
    const backend = createBackend({ down: true })
    const { store } = kennel(1, { heartbeat: backend.endpoint('health') }, backend)
    const stop = store.now.q0.watch()
    await advance(500)
    stop()
    await advanceTo(8000)
    backend.comeBack()
    await advanceTo(10_000)
    expect(store.now.api.status).toBe('online')
    expect(backend.times('q0')).toEqual([0])
  })

  it('is timed out when it hangs, so that the next one can go', async () => {
    const heartbeat = byHand()
    const { watchAll } = kennel(1, { heartbeat })
    watchAll()
    await advance(40_000)
    expect(heartbeat.calls.map((call) => call.signal.aborted)).toEqual([true, false])
  })

  it('may throw synchronously', async () => {
    const heartbeat = vi.fn(() => {
      throw networkError()
    })
    const { store, watchAll } = kennel(1, { heartbeat })
    watchAll()
    await advance(7000)
    expect(heartbeat).toHaveBeenCalledTimes(3)
    expect(store.now.api.status).toBe('offline')
  })

  it('is aborted when the store is disposed of', async () => {
    const heartbeat = byHand()
    const { store, watchAll } = kennel(1, { heartbeat })
    watchAll()
    await advance(1000)
    disposeQueries(store)
    await advance()
    expect(heartbeat.last().signal.aborted).toBe(true)
    expect(vi.getTimerCount()).toBe(0)
  })
})

describe('new requests', () => {
  it('go out while retrying, without moving the schedule', async () => {
    const { backend, store } = kennel(2)
    store.now.q0.watch()
    await advance(500)
    store.now.q1.watch()
    await advanceTo(4000)
    expect(backend.times()).toEqual([0, 500, 1000, 4000])
  })

  it.each([
    ['offline', {}],
    ['stopped', { maxRetries: 2 }],
  ])('wait while %s', async (status, options) => {
    const { backend, store } = kennel(2, options)
    store.now.q0.watch()
    await advance(5000)
    store.now.q1.watch()
    await advance(1000)
    expect(store.now.api.status).toBe(status)
    expect(store.now.q1.status).toBe('paused')
    expect(backend.times('q1')).toEqual([])
  })

  it('bring the connection online by succeeding', async () => {
    const { backend, store } = kennel(2)
    store.now.q0.watch()
    await advance(1500)
    backend.comeBack()
    store.now.q1.watch()
    await advance()
    expect(store.now.api.status).toBe('online')
    await advance(1000)
    expect(store.now.q0.status).toBe('success')
  })
})

describe('load', () => {
  it('waits through the online retries, and rejects once the connection is offline', async () => {
    const { store } = kennel(1)
    const load = track(store.now.q0.load())
    await advance(3999)
    expect(load.state).toBe('pending')
    await advance(1)
    expect(load.state).toBe('rejected')
    expect(load.error).toBeInstanceOf(Error)
  })

  it('rejects at once behind a connection that is offline, and leaves other readers waiting', async () => {
    const { backend, store } = kennel(1)
    store.now.q0.watch()
    await advance(5000)
    const load = track(store.now.q0.load())
    await advance()
    expect(load.state).toBe('rejected')
    backend.comeBack()
    await advance(3000)
    expect(store.now.q0.status).toBe('success')
  })

  it('gives a fresh value while offline', async () => {
    const { store } = kennel(2)
    store.now.q0.watch()
    store.now.q1.setValue('cached')
    await advance(5000)
    await expect(store.now.q1.load()).resolves.toBe('cached')
  })

  it('is the probe of an idle offline connection, so that a server that only loads recovers', async () => {
    const { backend, store } = kennel(1)
    store.now.q0.load()
    await advance(60_000)
    backend.comeBack()
    const load = track(store.now.q0.load())
    await advance()
    expect(load.state).toBe('resolved')
  })

  it('rejects when what waits is a query that it depends on', async () => {
    const backend = createBackend({ down: true })
    const store = makeStore(
      () => ({
        api: connection(),
        user: query(backend.endpoint('user')),
        dogs: query(
          () => 'dogs',
          (state) => [state.user],
        ),
      }),
      viaApi,
    )
    const load = track(store.now.dogs.load())
    await advance(4000)
    expect(load.state).toBe('rejected')
  })
})

describe('coming back', () => {
  it.each([
    [60_000, 225],
    [600_000, 405],
  ])(
    'after %i ms, 200 queries have made at most %i requests and are fresh within a heartbeat and 1 s',
    async (length, limit) => {
      const { backend, store, all, statuses, watchAll } = kennel(200, {}, createBackend())
      watchAll()
      await advance()
      backend.requests.length = 0
      backend.goDown()
      markQueriesStale(store)
      await advance(length)
      const during = backend.requests.length
      expect(during).toBeLessThanOrEqual(limit)
      backend.comeBack()
      await advance(4000)
      expect(statuses()).toEqual(new Set(['success']))
      expect(all().every((node) => node.updatedAt >= START + length)).toBe(true)
      await advance(20_000)
      expect(backend.requests.length - during).toBe(200)
    },
  )

  it('spreads what waited over at most 1 s', async () => {
    const { backend, watchAll } = kennel(100)
    watchAll()
    await advance(5000)
    backend.comeBack()
    await advance(10_000)
    const released = backend.times().filter((time) => time >= 7000)
    expect(released).toHaveLength(100)
    expect(Math.max(...released)).toBeLessThanOrEqual(8000)
    expect(released.filter((time) => time < 7100).length).toBeLessThan(30)
  })

  it('holds back the rest when the server fails again in the middle of the release', async () => {
    const { backend, statuses, watchAll } = kennel(100, { retryIntervals: [3000] })
    watchAll()
    await advance(1000)
    backend.comeBack()
    await advanceTo(3200)
    backend.goDown()
    await advanceTo(60_000)
    expect(statuses()).toEqual(new Set(['success', 'paused']))
    backend.comeBack()
    await advance(4000)
    expect(statuses()).toEqual(new Set(['success']))
  })

  it('reloads needed queries that are stale or failed, and no others', async () => {
    const backend = createBackend()
    const node = (name, options?) => query(backend.endpoint(name), undefined, options)
    const store = makeStore(
      () => ({
        api: connection(),
        waiting: node('waiting'),
        stale: node('stale', { staleTime: 1000 }),
        failed: node('failed'),
        fresh: node('fresh'),
        optedOut: node('optedOut', { staleTime: 1000, refetchOnReconnect: false }),
        unread: node('unread', { staleTime: 1000 }),
      }),
      viaApi,
    )
    backend.goDown((name) => name === 'failed' && httpError(404))
    for (const name of ['stale', 'failed', 'fresh', 'optedOut']) store.now[name].watch()
    store.now.unread.load()
    await advance()
    backend.goDown()
    store.now.waiting.watch()
    await advance(5000)
    backend.comeBack()
    backend.requests.length = 0
    await advance(4000)
    expect(backend.requests.map((request) => request.name).sort()).toEqual(['failed', 'stale', 'waiting'])
  })

  it('loads a chain of dependent queries', async () => {
    const backend = createBackend({ down: true })
    const store = makeStore(
      () => ({
        api: connection(),
        user: query(backend.endpoint('user')),
        dogs: query(backend.endpoint('dogs'), (state) => [state.user]),
      }),
      viaApi,
    )
    store.now.dogs.watch()
    await advance(5000)
    expect(store.now.dogs.isFetching).toBe(true)
    backend.comeBack()
    await advance(4000)
    expect(store.now.dogs.status).toBe('success')
    expect(backend.times('dogs')).toHaveLength(1)
  })

  it('is not faked by a dependent query that never reached the server', async () => {
    const backend = createBackend({ down: true })
    const store = makeStore(
      () => ({
        api: connection(),
        user: query(backend.endpoint('user')),
        dogs: query(backend.endpoint('dogs'), (state) => [state.user]),
      }),
      viaApi,
    )
    const statuses = history(store, (state) => state.api.status)
    store.now.dogs.watch()
    await advance(120_000)
    expect(statuses).toEqual(['online', 'retrying', 'offline'])
  })

  it('loads what is still needed after a logout in the middle of the outage', async () => {
    const { backend, store, statuses, watchAll } = kennel(3)
    watchAll()
    await advance(5000)
    resetQueries(store)
    await advance(10_000)
    backend.comeBack()
    await advance(4000)
    expect(statuses()).toEqual(new Set(['success']))
  })
})

describe('one broken endpoint', () => {
  const onlyFirstFails = (name) => name === 'q0' && httpError(503)

  it('ends in error while the others keep loading', async () => {
    const backend = createBackend({ latency: 20 })
    backend.goDown(onlyFirstFails)
    const store = makeStore(
      () => ({
        api: connection(),
        q0: query(backend.endpoint('q0')),
        healthy: query(backend.endpoint('healthy'), undefined, { refetchInterval: 2000 }),
      }),
      viaApi,
    )
    store.now.q0.watch()
    store.now.healthy.watch()
    await advance(120_000)
    expect(store.now.q0).toMatchObject({ status: 'error', error: { status: 503 } })
    expect(store.now.api.status).toBe('online')
    expect(backend.times('healthy').length).toBeGreaterThan(45)
    const calls = backend.times('q0').length
    await advance(120_000)
    expect(backend.times('q0')).toHaveLength(calls)
  })

  it('ends in error when the heartbeat is healthy', async () => {
    const backend = createBackend()
    backend.goDown(onlyFirstFails)
    const { store, watchAll } = kennel(1, { heartbeat: backend.endpoint('health') }, backend)
    watchAll()
    await advance(120_000)
    expect(store.now.q0.status).toBe('error')
    expect(store.now.api.status).toBe('online')
    expect(backend.times('q0').length).toBeLessThanOrEqual(7)
  })

  it('does not keep a healthy request waiting for more than its turn', async () => {
    const { backend, store } = kennel(2)
    backend.goDown(onlyFirstFails)
    store.now.q0.watch()
    await advance(5000)
    store.now.q1.watch()
    await advance(6000)
    expect(store.now.q1.status).toBe('success')
  })

  it('and a second one do not revive each other for ever', async () => {
    const backend = createBackend()
    backend.goDown((name) => name !== 'health' && httpError(503))
    const { statuses, watchAll, store } = kennel(2, { heartbeat: backend.endpoint('health') }, backend)
    store.now.q0.watch()
    await advance(10_000)
    watchAll()
    await advance(600_000)
    expect(statuses()).toEqual(new Set(['error']))
    expect(backend.times().filter((time) => time > 300_000)).toEqual([])
  })
})

it('a request that was let go, and is still queued when the backend fails again, waits for the probe', async () => {
  const reads = { q0: byHand(), q1: byHand(), q2: byHand() }
  const store = makeStore(
    () => ({ api: connection({ concurrency: 1 }), ...many(3, (name) => query(reads[name])) }),
    viaApi,
  )
  const counts = () => Object.values(reads).map(({ calls }) => calls.length)
  for (const name of Object.keys(reads)) store.now[name].watch()
  await advance()
  for (const read of Object.values(reads)) await read.last().reject(networkError())
  await advance(1000)
  await reads.q0.last().resolve('back')
  await advance(100)
  expect([store.now.api.status, counts()]).toEqual(['online', [2, 2, 1]])
  await reads.q1.last().reject(networkError())
  await advance(999)
  expect([store.now.q2.status, counts()]).toEqual(['paused', [2, 2, 1]])
})
