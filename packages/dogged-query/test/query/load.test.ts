import { expect, test } from 'vitest'
import { advance, flush, withFakeClock } from '../support/clock'
import { dogStore } from '../support/dogs'
import { counting, failing, manual } from '../support/fetchers'
import { track } from '../support/promises'

withFakeClock()

test('load gives a fresh value without a request, and refetches a stale one', async () => {
  const { dogs } = dogStore(counting())
  expect(await dogs().load()).toBe(1)
  await advance(29_000)
  expect(await dogs().load()).toBe(1)
  await advance(2000)
  expect(await dogs().load()).toBe(2)
})

test('load refetches a stale value even when the query already has a reader', async () => {
  const { dogs } = dogStore(counting())
  dogs().watch()
  await advance(31_000)
  expect(await dogs().load()).toBe(2)
})

test('load joins the current run', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher)
  dogs().watch()
  await flush()
  const loads = Promise.all([dogs().load(), dogs().load()])
  await flush()
  fetcher.last.resolve('Rex')
  expect(await loads).toEqual(['Rex', 'Rex'])
  expect(fetcher.calls).toHaveLength(1)
})

test('load gives a fresh value at once while a refresh is in flight', async () => {
  const { dogs } = dogStore(manual(), { initialValue: 'Rex' })
  dogs().trigger()
  await flush()
  expect(await dogs().load()).toBe('Rex')
})

test("load's own staleTime can be stricter or looser than the query's", async () => {
  const fetcher = counting()
  const { dogs } = dogStore(fetcher)
  await dogs().load()
  await advance(1000)
  expect(await dogs().load({ staleTime: 500 })).toBe(2)
  await advance(60_000)
  expect(await dogs().load({ staleTime: Number.POSITIVE_INFINITY })).toBe(2)
  await flush()
  expect(fetcher.calls).toHaveLength(2)
})

test('a value that was marked stale is refetched whatever the staleTime', async () => {
  const { dogs } = dogStore(counting())
  await dogs().load()
  await flush()
  dogs().markStale()
  expect(await dogs().load({ staleTime: Number.POSITIVE_INFINITY })).toBe(2)
})

test('aborting the signal rejects that caller alone', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher)
  const controller = new AbortController()
  const leaver = track(dogs().load({ signal: controller.signal }))
  const stayer = track(dogs().load())
  await flush()
  controller.abort()
  await flush()
  expect(leaver.error?.name).toBe('AbortError')
  expect(fetcher.last.context.signal.aborted).toBe(false)
  fetcher.last.resolve('Rex')
  await flush()
  expect(stayer.value).toBe('Rex')
})

test('a caller that aborts stops being a reader, so the retries end', async () => {
  const fetcher = failing()
  const { dogs } = dogStore(fetcher)
  const controller = new AbortController()
  dogs().load({ signal: controller.signal })
  await advance(500)
  controller.abort()
  await advance(60_000)
  expect(fetcher.times).toEqual([0, 0])
})

test('a signal that is already aborted rejects with its reason and fetches nothing', async () => {
  const fetcher = counting()
  const reason = new Error('navigated away')
  const load = track(
    dogStore(fetcher)
      .dogs()
      .load({ signal: AbortSignal.abort(reason) }),
  )
  await flush()
  expect(load.error).toBe(reason)
  expect(fetcher.calls).toEqual([])
})

test('load starts a new run after a failure', async () => {
  const fetcher = failing()
  const { dogs } = dogStore(fetcher, { retry: false })
  await expect(dogs().load()).rejects.toThrow('down')
  await expect(dogs().load()).rejects.toThrow('down')
  expect(fetcher.calls).toHaveLength(2)
})

test('the store already shows the value when load resolves', async () => {
  const { dogs } = dogStore(counting())
  await dogs().load()
  expect(dogs()).toMatchObject({ status: 'success', value: 1 })
})
