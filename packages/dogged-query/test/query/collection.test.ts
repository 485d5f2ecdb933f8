import { query, queryFamily } from 'dogged-query'
import { expect, test, vi } from 'vitest'
import { advance, flush, withFakeClock } from '../support/clock'
import { dogStore } from '../support/dogs'
import { counting, manual } from '../support/fetchers'
import { survivors } from '../support/garbage'
import { storeOf } from '../support/store'

withFakeClock()

function familyOf(fetcher, options?) {
  const store = storeOf(() => ({ dog: queryFamily(fetcher, () => [], options) }))
  const dog = () => store.getState().dog
  return { dog, keys: () => [...dog().entries()].map(([key]) => key) }
}

test('a key that was left is kept for five minutes and then dropped', async () => {
  const valueAfter = async (ms) => {
    const { dogs, setBreed } = dogStore(counting())
    await dogs().load()
    setBreed('pug')
    await advance(ms)
    setBreed('collie')
    return dogs().value
  }
  expect(await valueAfter(299_000)).toBe(1)
  expect(await valueAfter(301_000)).toBeUndefined()
})

test('a plain query keeps the entry of its current key', async () => {
  const { dogs } = dogStore(counting(), { gcTime: 0 })
  await dogs().load()
  await advance(3_600_000)
  expect(dogs().value).toBe(1)
})

test('gcTime counts from when the last reader left', async () => {
  const { dog, keys } = familyOf(counting(), { gcTime: 1000 })
  const stop = dog().at('Rex').watch()
  await advance(5000)
  stop()
  await advance(900)
  const stopAgain = dog().at('Rex').watch()
  await flush()
  stopAgain()
  await advance(900)
  expect(keys()).toEqual(['Rex'])
  await advance(200)
  expect(keys()).toEqual([])
})

test('entries left at different times are dropped at different times', async () => {
  const { dog, keys } = familyOf(counting(), { gcTime: 1000 })
  await dog().at('Rex').load()
  await advance(600)
  await dog().at('Fido').load()
  await advance(600)
  expect(keys()).toEqual(['Fido'])
  await advance(600)
  expect(keys()).toEqual([])
})

test.each([Number.POSITIVE_INFINITY, 2 ** 33])('gcTime: %d keeps an entry for months', async (gcTime) => {
  const { dog } = familyOf(counting(), { gcTime })
  await dog().at('Rex').load()
  await advance(2 ** 32)
  expect(dog().at('Rex').value).toBe(1)
})

test('gcTime: 0 does not cut a slow load short', async () => {
  const fetcher = manual()
  const { dog } = familyOf(fetcher, { gcTime: 0 })
  const load = dog().at('Rex').load()
  await advance(5000)
  fetcher.last.resolve('good boy')
  expect(await load).toBe('good boy')
})

test('an entry that finishes loading after its reader left is dropped too', async () => {
  const fetcher = manual()
  const { dog, keys } = familyOf(fetcher, { gcTime: 1000 })
  const stop = dog().at('Rex').watch()
  await flush()
  stop()
  await advance(5000)
  fetcher.last.resolve('good boy')
  await advance(5000)
  expect(keys()).toEqual([])
})

test('entries that were only looked at or written are dropped too', async () => {
  const { dog, keys } = familyOf(counting(), { gcTime: 1000 })
  dog().at('Rex')
  dog().at('Fido').setValue('written')
  await advance(1100)
  expect(keys()).toEqual([])
})

test('a snapshot kept past the collection of its entry still acts on the present', async () => {
  const { dog } = familyOf(counting(), { gcTime: 1000 })
  const old = dog().at('Rex')
  await old.load()
  await advance(5000)
  old.watch()
  await flush()
  expect(dog().at('Rex').value).toBe(2)
})

test('100,000 keys read once and left are all collected, with their values', async () => {
  const refs = []
  const tracked = (object) => {
    refs.push(new WeakRef(object))
    return object
  }
  const { dog, keys } = familyOf((key) => tracked({ id: key.id }))
  const readAll = async () => {
    const stops = Array.from({ length: 100_000 }, (_, id) => dog().at(tracked({ id })).watch())
    await flush()
    for (const stop of stops) stop()
    await flush()
  }
  await readAll()
  expect(keys().length).toBe(100_000)
  expect(await survivors(refs)).toBeGreaterThanOrEqual(100_000)
  await advance(301_000)
  expect(keys().length).toBe(0)
  expect(vi.getTimerCount()).toBe(0)
  expect(await survivors(refs)).toBe(0)
}, 300_000)

test('a query that keeps refreshing holds on to its latest value alone', async () => {
  const refs = []
  const store = storeOf(() => ({
    dogs: query(() => {
      const value = new Map([['version', refs.length]])
      refs.push(new WeakRef(value))
      return value
    }),
  }))
  store.getState().dogs.watch()
  for (let run = 0; run < 100; run++) await store.getState().dogs.trigger()
  await flush()
  expect(refs).toHaveLength(100)
  expect(await survivors(refs)).toBeLessThanOrEqual(2)
})
