import { connection, disposeQueries, onQueryEvent, query } from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import {
  advance,
  advanceTo,
  captureReports,
  createBackend,
  elapsed,
  history,
  httpError,
  makeStore,
  START,
  viaApi,
  withFakeClock,
} from './harness.js'

withFakeClock()

/** One needed query whose server is down from the start. */
function outage(options = {}, backend = createBackend({ down: true })) {
  const store = makeStore(() => ({ api: connection(options), dogs: query(backend.endpoint('dogs')) }), viaApi)
  const stop = store.now.dogs.watch()
  return { backend, store, stop }
}

function statusLog() {
  const log = []
  return { log, onStatus: (online, _error, limitReached) => log.push([elapsed(), online, limitReached]) }
}

describe('the schedule', () => {
  it('starts online, with no timer and no request', async () => {
    const heartbeat = vi.fn()
    const store = makeStore(() => ({ api: connection({ heartbeat }) }))
    await advance(60_000)
    expect(store.now.api).toMatchObject({ status: 'online', isOnline: true, retries: 0 })
    expect([store.now.api.error, store.now.api.nextRetryAt]).toEqual([undefined, undefined])
    expect(heartbeat).not.toHaveBeenCalled()
    expect(vi.getTimerCount()).toBe(0)
  })

  it('retries at 1 and 4 s, and then beats every 3 s', async () => {
    const { backend } = outage()
    await advance(14_000)
    expect(backend.times()).toEqual([0, 1000, 4000, 7000, 10_000, 13_000])
  })

  it('shows each stage in its fields', async () => {
    const { backend, store } = outage()
    await advance()
    expect(store.now.api).toMatchObject({ status: 'retrying', isOnline: true, nextRetryAt: START + 1000 })
    expect(store.now.api.error).toBeInstanceOf(TypeError)
    await advanceTo(3999)
    expect(store.now.api).toMatchObject({ status: 'retrying', retries: 1, nextRetryAt: START + 4000 })
    await advanceTo(4000)
    expect(store.now.api).toMatchObject({
      status: 'offline',
      isOnline: false,
      retries: 2,
      nextRetryAt: START + 7000,
    })
    backend.comeBack()
    await advanceTo(7000)
    expect(store.now.api).toMatchObject({ status: 'online', isOnline: true, retries: 0 })
    expect([store.now.api.error, store.now.api.nextRetryAt]).toEqual([undefined, undefined])
  })

  it('counts each wait from the end of the failed try', async () => {
    const { backend } = outage({}, createBackend({ down: true, latency: 500 }))
    await advance(12_500)
    expect(backend.times()).toEqual([0, 1500, 5000, 8500, 12_000])
  })

  it('goes offline at the first failure when there is only one interval', async () => {
    const { log, onStatus } = statusLog()
    const { backend } = outage({ retryIntervals: [3000], onStatus })
    await advance(9000)
    expect(log).toEqual([[0, false, false]])
    expect(backend.times()).toEqual([0, 3000, 6000, 9000])
  })

  it('follows a longer list to its end and repeats the last interval', async () => {
    const { log, onStatus } = statusLog()
    const { backend } = outage({ retryIntervals: [10, 20, 30, 100], onStatus })
    await advance(300)
    expect(backend.times()).toEqual([0, 10, 30, 60, 160, 260])
    expect(log).toEqual([[60, false, false]])
  })

  it('starts the list again for the next outage', async () => {
    const { backend, store } = outage()
    await advance(5000)
    backend.comeBack()
    await advanceTo(20_000)
    backend.goDown()
    store.now.dogs.markStale()
    await advanceTo(27_000)
    expect(backend.times().filter((time) => time >= 20_000)).toEqual([20_000, 21_000, 24_000, 27_000])
  })

  it('does not overflow on an interval past 2^31 ms', async () => {
    const { backend } = outage({ retryIntervals: [2 ** 31 + 5000] })
    await advance(2 ** 31)
    expect(backend.times()).toEqual([0])
    await advance(5000)
    expect(backend.times()).toEqual([0, 2 ** 31 + 5000])
  })

  it('waits as long as Retry-After asks, and never less than its own interval', async () => {
    const backend = createBackend()
    backend.goDown(() => httpError(503, { 'Retry-After': elapsed() ? '1' : '20' }))
    const { store } = outage({}, backend)
    await advance()
    expect(store.now.api.nextRetryAt).toBe(START + 20_000)
    await advance(23_000)
    expect(backend.times()).toEqual([0, 20_000, 23_000])
  })

  it('leaves no timer and makes no request once disposed of', async () => {
    const { backend, store } = outage()
    await advance(5000)
    disposeQueries(store)
    await advance()
    expect(vi.getTimerCount()).toBe(0)
    store.now.api.retryNow()
    await advance(60_000)
    expect(backend.times()).toEqual([0, 1000, 4000])
  })
})

describe('a request caught in an outage', () => {
  it('is paused, reports no error and spends no retry', async () => {
    const { backend, store } = outage()
    const events = []
    onQueryEvent(store, (event) => events.push(event.type))
    const statuses = history(store, (state) => state.dogs.status)
    await advance(600_000)
    expect(store.now.dogs).toMatchObject({ status: 'paused', isFetching: true, isLoading: true, attempt: 0 })
    expect(store.now.dogs.error).toBeUndefined()
    expect(store.now.dogs.lastFailure).toBeInstanceOf(TypeError)
    backend.comeBack()
    await advance(4000)
    expect(store.now.dogs.status).toBe('success')
    expect(statuses).not.toContain('error')
    expect(events).not.toContain('error')
  })

  it('waits even when it has no retries of its own', async () => {
    const backend = createBackend({ down: true })
    const store = makeStore(
      () => ({ api: connection(), dogs: query(backend.endpoint('dogs'), undefined, { retry: false }) }),
      viaApi,
    )
    const result = store.now.dogs.trigger()
    await advance(8000)
    backend.comeBack()
    await advance(3000)
    await expect(result).resolves.toBe('dogs 5')
  })

  it('keeps its last good value', async () => {
    const { backend, store } = outage({}, createBackend())
    await advance()
    backend.goDown()
    store.now.dogs.markStale()
    await advance(10_000)
    expect(store.now.dogs).toMatchObject({ status: 'paused', value: 'dogs 1', isLoading: false })
  })
})

describe('handlers', () => {
  it('tells onStatus of going offline and of coming back, once each', async () => {
    const { log, onStatus } = statusLog()
    const { backend } = outage({ onStatus })
    await advance(11_000)
    backend.comeBack()
    await advance(60_000)
    expect(log).toEqual([
      [4000, false, false],
      [13_000, true, false],
    ])
  })

  it('hands onStatus the failure, after the fields have changed', async () => {
    const seen = []
    const { store } = outage({
      onStatus: (_online, error) => seen.push([error.message, store.now.api.status]),
    })
    await advance(4000)
    expect(seen).toEqual([['Failed to fetch', 'offline']])
  })

  it('calls no handler for a recovery before going offline', async () => {
    const handler = vi.fn()
    const runs = [outage({ onStatus: handler }), outage({ onError: handler })]
    await advance(2000)
    for (const { backend } of runs) backend.comeBack()
    await advance(10_000)
    expect(runs.map(({ store }) => store.now.dogs.status)).toEqual(['success', 'success'])
    expect(handler).not.toHaveBeenCalled()
  })

  it('calls onError once on going offline, and not for single failures, the limit or a recovery', async () => {
    const calls = []
    const { backend, store } = outage({
      maxRetries: 4,
      onError: (error) => calls.push([elapsed(), error.message]),
    })
    await advance(20_000)
    backend.comeBack()
    store.now.api.retryNow()
    await advance(2000)
    expect(store.now.api.status).toBe('online')
    expect(calls).toEqual([[4000, 'Failed to fetch']])
  })

  it('does not call onError when there is an onStatus', async () => {
    const [onError, onStatus] = [vi.fn(), vi.fn()]
    outage({ onError, onStatus })
    await advance(10_000)
    expect(onStatus).toHaveBeenCalledOnce()
    expect(onError).not.toHaveBeenCalled()
  })

  it.each(['onStatus', 'onError'])('reports an %s that throws, and carries on', async (name) => {
    const reports = captureReports()
    const { backend, store } = outage({
      [name]: () => {
        throw new Error('broken handler')
      },
    })
    await advance(8000)
    backend.comeBack()
    await advance(3000)
    expect(reports.join()).toContain('broken handler')
    expect(store.now.dogs.status).toBe('success')
  })
})

describe('maxRetries', () => {
  it.each([
    [0, [0], [[0, false, true]]],
    [1, [0, 1000], [[1000, false, true]]],
    [2, [0, 1000, 4000], [[4000, false, true]]],
    [
      5,
      [0, 1000, 4000, 7000, 10_000, 13_000],
      [
        [4000, false, false],
        [13_000, false, true],
      ],
    ],
  ])(
    'of %i makes exactly that many retries and reports the limit once',
    async (maxRetries, times, reports) => {
      const { log, onStatus } = statusLog()
      const { backend, store } = outage({ maxRetries, onStatus })
      await advance(120_000)
      expect(backend.times()).toEqual(times)
      expect(log).toEqual(reports)
      expect(store.now.api).toMatchObject({ status: 'stopped', isOnline: false, retries: maxRetries })
      expect(store.now.api.nextRetryAt).toBeUndefined()
      expect(store.now.dogs.status).toBe('paused')
    },
  )

  it('is not reported when the last heartbeat allowed succeeds', async () => {
    const { log, onStatus } = statusLog()
    const { backend, store } = outage({ maxRetries: 3, onStatus })
    await advance(5000)
    backend.comeBack()
    await advance(60_000)
    expect(log).toEqual([
      [4000, false, false],
      [7000, true, false],
    ])
    expect(store.now.api.status).toBe('online')
  })

  it('is restarted by retryNow, which brings back what was waiting', async () => {
    const { log, onStatus } = statusLog()
    const { backend, store } = outage({ maxRetries: 1, onStatus })
    const { retryNow } = store.now.api
    await advance(30_000)
    backend.comeBack()
    retryNow()
    await advance()
    expect(store.now.dogs.status).toBe('success')
    expect(log).toEqual([
      [1000, false, true],
      [30_000, true, false],
    ])
    expect(store.now.api.retryNow).toBe(retryNow)
  })

  it('gives a restarted connection a new allowance, and stops again', async () => {
    const { backend, store } = outage({ maxRetries: 3 })
    await advance(30_000)
    store.now.api.retryNow()
    await advance(120_000)
    const afterRestart = backend.times().filter((time) => time >= 30_000)
    expect(afterRestart[0]).toBe(30_000)
    expect(afterRestart).toHaveLength(3)
    expect(store.now.api.status).toBe('stopped')
  })
})

describe('options', () => {
  it.each([
    ['retryIntervals', []],
    ['retryIntervals', [1, 3, 3]],
    ['retryIntervals', [1000, Number.NaN]],
    ['retryIntervals', ['1000']],
    ['retryIntervals', 1000],
    ['maxRetries', -1],
    ['maxRetries', Number.NaN],
    ['maxRetries', '3'],
    ['concurrency', 0],
    ['concurrency', -2],
    ['heartbeat', '/health'],
    ['isOutage', true],
    ['authenticate', 'token'],
    ['onStatus', 1],
  ])('refuses %s: %o where it is given', (name, value) => {
    expect(() => connection({ [name]: value })).toThrow(name)
  })

  it('says that the unit is ms when given seconds', () => {
    expect(() => connection({ retryIntervals: [1, 3, 3] })).toThrow(/\bms\b|milliseconds/)
  })

  it('says how to bind a connection that is used unbound', () => {
    expect(() => connection().retryNow()).toThrow(/queries/)
  })
})
