import { effect, queryFamily } from 'dogged-query'
import { expect, test } from 'vitest'
import { advance, flush, withFakeClock } from '../support/clock'
import { counting, manual, recorded } from '../support/fetchers'
import { storeOf } from '../support/store'

withFakeClock()

function familyOf(fetcher, options?) {
  const store = storeOf(() => ({
    language: 'en',
    rename: effect(async () => {}),
    dog: queryFamily(fetcher, (s) => [s.language, s.rename], options),
  }))
  return {
    store,
    dog: () => store.getState().dog,
    fetchedKeys: () => fetcher.calls.map((call) => call.args[0]),
  }
}

test('each key is a query of its own, and the fetcher gets the key and the context', async () => {
  const { dog } = familyOf(recorded(async (id, { deps, attempt }) => `${id} ${deps[0]} ${attempt}`))
  expect(await Promise.all([dog().at(1).load(), dog().at(2).load()])).toEqual(['1 en 0', '2 en 0'])
  expect(dog().at(1)).toMatchObject({ status: 'success', value: '1 en 0' })
})

test('at starts nothing, changes no state and gives the same snapshot each time', async () => {
  const fetcher = counting()
  const { store, dog } = familyOf(fetcher)
  const before = store.getState()
  expect(dog().at({ id: 1, kind: 'pup' })).toBe(dog().at({ kind: 'pup', id: 1 }))
  expect(dog().at(2).status).toBe('idle')
  await flush()
  expect(fetcher.calls).toEqual([])
  expect(store.getState()).toBe(before)
})

test('at starts nothing under a store-wide lazy: false', async () => {
  const fetcher = counting()
  const store = storeOf(() => ({ dog: queryFamily(fetcher) }), { lazy: false })
  store.getState().dog.at(1)
  await flush()
  expect(fetcher.calls).toEqual([])
})

test.each([undefined, null, 0, '', '__proto__'])('%j is a key like any other', async (key) => {
  const { dog } = familyOf(recorded(async (id) => [id]))
  expect(await dog().at(key).load()).toEqual([key])
  expect([...dog().entries()].map(([id]) => id)).toEqual([key])
})

test("a change to one entry reaches the store's subscribers and leaves the other snapshots alone", async () => {
  const { store, dog } = familyOf(counting())
  await Promise.all([dog().at(1).load(), dog().at(2).load()])
  await flush()
  const [family, other] = [dog(), dog().at(2)]
  const seen = []
  store.subscribe((s) => seen.push(s.dog.at(1).value))
  dog().at(1).setValue('Rex')
  await flush()
  expect(seen).toEqual(['Rex'])
  expect(dog()).not.toBe(family)
  expect(dog().at(2)).toBe(other)
})

test('entries fail and retry apart from each other', async () => {
  const { dog, fetchedKeys } = familyOf(
    recorded((id) => (id === 'bad' ? Promise.reject(new Error('down')) : id)),
  )
  dog().at('bad').watch()
  dog().at('good').watch()
  await advance(15_000)
  expect([dog().at('bad').status, dog().at('good').status]).toEqual(['error', 'success'])
  expect(fetchedKeys().filter((id) => id === 'good')).toHaveLength(1)
})

test('entries lists each key with its query', async () => {
  const { dog } = familyOf(counting())
  await dog().at({ id: 1 }).load()
  await dog().at('two').load()
  expect([...dog().entries()].map(([key, entry]) => [key, entry.value])).toEqual([
    [{ id: 1 }, 1],
    ['two', 2],
  ])
})

test('markStale refetches the needed entries now and the others when they are next read', async () => {
  const { dog, fetchedKeys } = familyOf(counting())
  await dog().at('left').load()
  dog().at('watched').watch()
  await flush()
  dog().markStale()
  await flush()
  expect(fetchedKeys()).toEqual(['left', 'watched', 'watched'])
  expect(await dog().at('left').load()).toBe(4)
})

test('markStale with a predicate covers only the keys that it picks', async () => {
  const { dog, fetchedKeys } = familyOf(counting())
  for (const id of [1, 2, 3]) dog().at(id).watch()
  await flush()
  dog().markStale((id) => id !== 2)
  await flush()
  expect(fetchedKeys()).toEqual([1, 2, 3, 1, 3])
})

test('reset forgets every entry, aborts their requests and reloads the needed ones', async () => {
  const fetcher = manual()
  const { dog, fetchedKeys } = familyOf(fetcher)
  dog().at('left').setValue('Rex')
  dog().at('watched').watch()
  await flush()
  dog().reset()
  await flush()
  expect(dog().at('left').value).toBeUndefined()
  expect(fetcher.calls[0].context.signal.aborted).toBe(true)
  expect(fetchedKeys()).toEqual(['watched', 'watched'])
})

test("an entry's own reset and markStale leave the other entries alone", async () => {
  const { dog, fetchedKeys } = familyOf(counting())
  for (const id of [1, 2, 3]) dog().at(id).watch()
  await flush()
  dog().at(1).reset()
  dog().at(2).markStale()
  await flush()
  expect(fetchedKeys()).toEqual([1, 2, 3, 1, 2])
})

test("the family's dependencies are part of every entry's key", async () => {
  const fetcher = recorded(async (id, { deps }) => `${id} ${deps[0]}`)
  const { store, dog } = familyOf(fetcher)
  await dog().at('left').load()
  const values = []
  dog()
    .at('watched')
    .watch(({ value }) => values.push(value))
  await flush()
  store.setState({ language: 'de' })
  expect([dog().at('left').value, dog().at('watched').value]).toEqual([undefined, undefined])
  await flush()
  expect(values.at(-1)).toBe('watched de')
  store.setState({ language: 'en' })
  expect([dog().at('left').value, dog().at('watched').value]).toEqual(['left en', 'watched en'])
  await flush()
  expect(fetcher.calls).toHaveLength(3)
})

test('an effect among the dependencies makes every entry stale', async () => {
  const { store, dog } = familyOf(counting())
  await dog().at('left').load()
  dog().at('watched').watch()
  await flush()
  await store.getState().rename.trigger()
  await flush()
  expect(dog().at('watched').value).toBe(3)
  expect(await dog().at('left').load()).toBe(4)
})

test('enabled holds back every entry', async () => {
  const { store, dog, fetchedKeys } = familyOf(counting(), { enabled: (s) => s.language === 'de' })
  dog().at(1).watch()
  await flush()
  expect(fetchedKeys()).toEqual([])
  store.setState({ language: 'de' })
  await flush()
  expect(fetchedKeys()).toEqual([1])
})

test("an entry's methods keep their identity", async () => {
  const { dog } = familyOf(counting())
  const { trigger, setValue } = dog().at(1)
  await trigger()
  expect(dog().at(1).trigger).toBe(trigger)
  expect(dog().at(1).setValue).toBe(setValue)
})

test("an entry's markStale covers its value under other dependencies too, and no other entry", async () => {
  const { store, dog, fetchedKeys } = familyOf(counting())
  await Promise.all([dog().at(1).load(), dog().at(2).load()])
  store.setState({ language: 'fr' })
  dog().at(1).markStale()
  store.setState({ language: 'en' })
  await Promise.all([dog().at(1).load(), dog().at(2).load()])
  expect(fetchedKeys()).toEqual([1, 2, 1])
})
