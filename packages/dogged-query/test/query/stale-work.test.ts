import { effect, query } from 'dogged-query'
import { describe, expect, test } from 'vitest'
import { advance, flush, withFakeClock } from '../support/clock'
import { dogStore } from '../support/dogs'
import { counting, failing, manual, recorded } from '../support/fetchers'
import { track } from '../support/promises'
import { storeOf } from '../support/store'

withFakeClock()

describe.each([
  ['a trigger', ({ dogs }) => dogs().trigger()],
  ['a key change', ({ setBreed }) => setBreed('pug')],
  ['markStale', ({ dogs }) => dogs().markStale()],
  ['setValue', ({ dogs }) => dogs().setValue('written')],
  ['cancel', ({ dogs }) => dogs().cancel()],
  ['reset', ({ dogs }) => dogs().reset()],
])('a run outdated by %s', (_, outdate) => {
  async function outdatedInFlight() {
    const fetcher = manual()
    const kennel = dogStore(fetcher)
    kennel.dogs().watch()
    await flush()
    outdate(kennel)
    await flush()
    return { ...kennel, fetcher, old: fetcher.calls[0] }
  }

  test('is aborted, and its reply changes nothing', async () => {
    const { dogs, old, setBreed } = await outdatedInFlight()
    expect(old.context.signal.aborted).toBe(true)
    const before = dogs()
    old.resolve('outdated')
    await flush()
    expect(dogs()).toBe(before)
    setBreed('collie')
    expect(dogs().value).not.toBe('outdated')
  })

  test('does not show or retry its failure', async () => {
    const { dogs, old, fetcher } = await outdatedInFlight()
    const before = dogs()
    old.reject(new Error('outdated'))
    await advance(20_000)
    expect(dogs()).toBe(before)
    expect(fetcher.calls.filter((call) => call.context.attempt > 0)).toEqual([])
  })

  test.each([500, 2000, 5000, 14_999])('%i ms into its retries never calls again', async (ms) => {
    let outdated = false
    const fetcher = recorded(() => (outdated ? 'Rex' : Promise.reject(new Error('down'))))
    const kennel = dogStore(fetcher)
    kennel.dogs().watch()
    await advance(ms)
    const callsBefore = fetcher.calls.length
    outdated = true
    outdate(kennel)
    await advance(60_000)
    expect(fetcher.calls.slice(callsBefore).filter((call) => call.context.attempt > 0)).toEqual([])
    expect(kennel.dogs().lastFailure).toBeUndefined()
    expect(kennel.dogs().isFetching).toBe(false)
  })
})

test('a fast second request wins over a slow first one', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher)
  const first = dogs().trigger()
  await flush()
  const second = dogs().trigger()
  await flush()
  fetcher.calls[1].resolve('second')
  await flush()
  fetcher.calls[0].resolve('first')
  await flush()
  expect([dogs().value, await first, await second]).toEqual(['second', 'second', 'second'])
})

test('__trigger holds the promise of the current run, and nothing between runs', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher)
  dogs().trigger()
  await flush()
  const first = dogs().__trigger
  dogs().trigger()
  await flush()
  const second = dogs().__trigger
  expect(second).not.toBe(first)
  fetcher.last.resolve('Rex')
  expect(await Promise.all([first, second])).toEqual(['Rex', 'Rex'])
  expect(dogs().__trigger).toBeUndefined()
})

test.each([
  ['markStale', ({ dogs }) => dogs().markStale(), 'replacement'],
  ['reset', ({ dogs }) => dogs().reset(), 'replacement'],
  ['a key change', ({ setBreed }) => setBreed('pug'), 'replacement'],
  ['setValue', ({ dogs }) => dogs().setValue('written'), 'written'],
])('a promise outdated by %s follows what replaced it', async (_, outdate, value) => {
  const fetcher = manual()
  const kennel = dogStore(fetcher)
  const run = track(kennel.dogs().trigger())
  await flush()
  outdate(kennel)
  await flush()
  fetcher.calls[1]?.resolve('replacement')
  await flush()
  expect(run).toEqual({ state: 'resolved', value })
})

test('a promise outdated by a change to a fresh key gets the value of that key', async () => {
  const { dogs, setBreed } = dogStore(manual(), { initialValue: 'Lassie' })
  setBreed('pug')
  const run = track(dogs().trigger())
  await flush()
  setBreed('collie')
  await flush()
  expect(run).toEqual({ state: 'resolved', value: 'Lassie' })
})

test('an outdated promise fails with the run that replaced it', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher, { retry: false })
  const first = track(dogs().trigger())
  await flush()
  dogs().trigger()
  await flush()
  fetcher.last.reject(new Error('second failed'))
  await flush()
  expect(first.error).toEqual(new Error('second failed'))
})

test('a cancelled first load rejects with an AbortError and leaves the query idle', async () => {
  const fetcher = manual()
  const { dogs } = dogStore(fetcher)
  dogs().watch()
  const run = track(dogs().trigger())
  await flush()
  dogs().cancel()
  await advance(60_000)
  expect(run.error?.name).toBe('AbortError')
  expect(dogs().status).toBe('idle')
  expect(fetcher.calls).toHaveLength(1)
})

test('a run cancelled in the tick of its trigger makes no request', async () => {
  const fetcher = counting()
  const { dogs } = dogStore(fetcher)
  const run = track(dogs().trigger())
  dogs().cancel()
  await flush()
  expect(fetcher.calls).toEqual([])
  expect(run.error?.name).toBe('AbortError')
})

test('triggers and changes in one tick make one request, for the last key', async () => {
  const fetcher = counting()
  const { dogs, setBreed } = dogStore(fetcher)
  dogs().watch()
  const runs = [dogs().trigger(), dogs().load()]
  setBreed('pug')
  dogs().markStale()
  setBreed('husky')
  runs.push(dogs().trigger())
  expect(await Promise.all(runs)).toEqual([1, 1, 1])
  expect(fetcher.calls.map((call) => call.context.deps)).toEqual([['husky']])
})

test('ten thousand triggers in one tick all settle', async () => {
  const { dogs } = dogStore(counting())
  const values = await Promise.all(Array.from({ length: 10_000 }, () => dogs().trigger()))
  expect(new Set(values)).toEqual(new Set([1]))
})

test('a write that settles during the very first fetch causes exactly one more, whose value wins', async () => {
  const fetcher = manual()
  const store = storeOf(() => ({ addDog: effect(async () => {}), dogs: query(fetcher, (s) => [s.addDog]) }))
  store.getState().dogs.watch()
  await flush()
  await store.getState().addDog.trigger()
  await flush()
  fetcher.calls[1].resolve('after the write')
  fetcher.calls[0].resolve('before the write')
  await advance(60_000)
  expect(fetcher.calls).toHaveLength(2)
  expect(store.getState().dogs.value).toBe('after the write')
})

test('a listener may cancel the run that it hears is retrying', async () => {
  const fetcher = failing()
  const { dogs } = dogStore(fetcher)
  dogs().watch(({ status, cancel }) => status === 'retrying' && cancel())
  await advance(60_000)
  expect(fetcher.calls).toHaveLength(1)
  expect(dogs().status).toBe('idle')
})

test('a listener may trigger again when it hears of a success', async () => {
  const { dogs } = dogStore(counting())
  dogs().watch(({ status, value, trigger }) => status === 'success' && value < 3 && trigger())
  await flush()
  expect(dogs()).toMatchObject({ status: 'success', value: 3 })
})

test('a fetcher that changes its own key does not write under the new one', async () => {
  const fetcher = recorded(({ deps: [breed] }) => {
    kennel.setBreed('pug')
    return `${breed}s`
  })
  const kennel = dogStore(fetcher)
  const values = []
  kennel.dogs().watch(({ value }) => values.push(value))
  await flush()
  expect(values.filter(Boolean)).toEqual(['pugs'])
})
