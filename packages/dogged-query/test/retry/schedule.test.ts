import { constantBackoff } from 'dogged-query'
import { expect, test, vi } from 'vitest'
import { advance, flush, START, sleep, withFakeClock } from '../support/clock'
import { dogStore } from '../support/dogs'
import { failing, manual, recorded, scripted } from '../support/fetchers'
import { track } from '../support/promises'

withFakeClock()

test('a fetcher that always fails is called at 0, 0, 1, 3, 7 and 15 s, and then the query gives up', async () => {
  const error = new Error('down')
  const fetcher = failing(error)
  const { dogs } = dogStore(fetcher)
  const run = track(dogs().trigger())
  await advance(600_000)
  expect(fetcher.times).toEqual([0, 0, 1000, 3000, 7000, 15000])
  expect(fetcher.calls.map((call) => call.context.attempt)).toEqual([0, 1, 2, 3, 4, 5])
  expect(dogs().status).toBe('error')
  expect(dogs().error).toBe(error)
  expect(run.error).toBe(error)
})

test('a waiting run shows its latest failure, the retry to come and when it starts', async () => {
  const failures = [new Error('first'), new Error('second'), new Error('third')]
  const { dogs } = dogStore(scripted(...failures))
  dogs().watch()
  await flush()
  expect(dogs()).toMatchObject({
    status: 'retrying',
    isFetching: true,
    isLoading: true,
    lastFailure: failures[1],
    attempt: 2,
    nextRetryAt: START + 1000,
  })
  expect(dogs().error).toBeUndefined()
  await advance(1000)
  expect(dogs()).toMatchObject({ lastFailure: failures[2], attempt: 3, nextRetryAt: START + 3000 })
})

test('a retry in flight keeps the status and its number', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher)
  dogs().watch()
  await flush()
  fetcher.last.reject(new Error('down'))
  await flush()
  expect(fetcher.calls).toHaveLength(2)
  expect(dogs()).toMatchObject({ status: 'retrying', attempt: 1, lastFailure: new Error('down') })
})

test.each([
  ['succeeds', 'Rex', 'success'],
  ['gives up', new Error('still down'), 'error'],
])('a run that %s leaves no trace of its retries', async (_, outcome, status) => {
  const { dogs } = dogStore(scripted(new Error('a'), new Error('b'), outcome), { retry: 2 })
  dogs().watch()
  await advance(1000)
  expect(dogs()).toMatchObject({ status, isFetching: false, isLoading: false })
  expect(dogs().lastFailure).toBeUndefined()
  expect(dogs().nextRetryAt).toBeUndefined()
  expect(dogs().attempt ?? 0).toBe(0)
  expect(dogs().__trigger).toBeUndefined()
})

test('each wait counts from the end of the failed attempt', async () => {
  const fetcher = recorded(async () => {
    await sleep(100)
    throw new Error('down')
  })
  dogStore(fetcher, { retry: 3 }).dogs().watch()
  await advance(60_000)
  expect(fetcher.times).toEqual([0, 100, 1200, 3300])
})

test('a new run has its full count of retries', async () => {
  const fetcher = failing()
  const { dogs } = dogStore(fetcher, { retry: 2 })
  dogs().trigger()
  await advance(10_000)
  dogs().trigger()
  await advance(10_000)
  expect(fetcher.times).toEqual([0, 0, 1000, 10_000, 10_000, 11_000])
})

test('retryNow skips the wait and carries on with the same run', async () => {
  const fetcher = failing()
  const { dogs } = dogStore(fetcher)
  const run = dogs().trigger()
  await advance(400)
  const current = dogs().__trigger
  dogs().retryNow()
  await flush()
  expect(dogs().__trigger).toBe(current)
  await advance(60_000)
  expect(fetcher.times).toEqual([0, 0, 400, 2400, 6400, 14_400])
  await expect(run).rejects.toThrow('down')
})

test('retryNow during an attempt sends no second request and does not skip the next wait', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher, { retryDelay: () => 500 })
  dogs().watch()
  await flush()
  dogs().retryNow()
  await flush()
  fetcher.last.reject(new Error('down'))
  await advance(500)
  expect(fetcher.times).toEqual([0, 500])
})

test('cancel during a wait clears the timer, calls no more and keeps the value', async () => {
  const fetcher = scripted('Rex', new Error('down'))
  const { dogs } = dogStore(fetcher)
  dogs().watch()
  await flush()
  const timersAtRest = vi.getTimerCount()
  const run = track(dogs().trigger())
  await advance(500)
  dogs().cancel()
  await flush()
  expect(vi.getTimerCount()).toBe(timersAtRest)
  await advance(60_000)
  expect(fetcher.calls).toHaveLength(3)
  expect(dogs()).toMatchObject({ value: 'Rex', status: 'success', isFetching: false })
  expect(dogs().nextRetryAt).toBeUndefined()
  expect(run.error?.name).toBe('AbortError')
})

test('a delay past 2^31 ms is waited out in full', async () => {
  const delay = 2 ** 32
  const fetcher = failing()
  dogStore(fetcher, { retry: 2, retryDelay: constantBackoff(delay) })
    .dogs()
    .watch()
  await advance(delay - 1)
  expect(fetcher.times).toEqual([0, 0])
  await advance(1)
  expect(fetcher.times).toEqual([0, 0, delay])
})

test('retryDelay is given the count of retries made and the failure', async () => {
  const error = new Error('down')
  const retryDelay = vi.fn((attempt) => 100 * (attempt + 1))
  const fetcher = failing(error)
  dogStore(fetcher, { retry: 2, retryDelay }).dogs().watch()
  await advance(10_000)
  expect(fetcher.times).toEqual([0, 100, 300])
  expect(retryDelay.mock.calls).toEqual([
    [0, error],
    [1, error],
  ])
})
