import { expect, test } from 'vitest'
import { advance, flush, withFakeClock } from '../support/clock'
import { dogStore } from '../support/dogs'
import { manual, recorded } from '../support/fetchers'

withFakeClock()

test('a hanging request whose fetcher ignores the signal times out after 30 s and is retried', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher)
  dogs().watch()
  await advance(29_999)
  expect(fetcher.times).toEqual([0])
  await advance(2)
  expect(fetcher.times).toEqual([0, 30_000])
  expect(dogs().lastFailure.name).toBe('TimeoutError')
})

test('a timeout aborts its own attempt and not the next', async () => {
  const fetcher = manual()
  dogStore(fetcher, { timeout: 100 }).dogs().watch()
  await advance(150)
  const [first, second] = fetcher.calls.map((call) => call.context.signal)
  expect(first.reason.name).toBe('TimeoutError')
  expect(second.aborted).toBe(false)
})

test('a reply that comes after its timeout changes nothing', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher, { timeout: 100 })
  dogs().watch()
  await advance(150)
  fetcher.calls[0].resolve('late')
  await flush()
  expect(dogs().value).toBeUndefined()
  fetcher.calls[1].resolve('in time')
  await flush()
  expect(dogs().value).toBe('in time')
})

test('the failure is a TimeoutError even when the fetcher answers the abort with its own error', async () => {
  const fetcher = recorded(
    ({ signal }) =>
      new Promise((_, reject) => signal.addEventListener('abort', () => reject(new Error('canceled')))),
  )
  const { dogs } = dogStore(fetcher, { timeout: 100, retry: false })
  dogs().watch()
  await advance(100)
  expect(dogs().error.name).toBe('TimeoutError')
})

test('an attempt that finished is not aborted later', async () => {
  const fetcher = recorded(async () => 'Rex')
  dogStore(fetcher, { timeout: 100 }).dogs().watch()
  await advance(1000)
  expect(fetcher.last.context.signal.aborted).toBe(false)
})

test.each([Number.POSITIVE_INFINITY, 2 ** 33])(
  'timeout: %d lets a request hang for months',
  async (timeout) => {
    const fetcher = manual()
    const { dogs } = dogStore(fetcher, { timeout })
    dogs().watch()
    await advance(2 ** 32)
    expect(fetcher.calls).toHaveLength(1)
    expect(dogs().status).toBe('loading')
  },
)
