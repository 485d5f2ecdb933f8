import { dehydrate, disposeQueries, hydrate, infiniteQuery, queries, query, queryFamily } from 'dogged-query'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createStore } from 'zustand/vanilla'
import { createStorage, EVERYONE, persisted, saveIn, stored } from '../saving/storage.js'
import { advance, START, withFakeClock } from '../support/clock.js'
import { captureConsole } from '../support/console.js'
import { cutShort, json, withOnePartChanged } from './damage.js'

withFakeClock()

const RUNS = { seed: 1, numRuns: 150 }

const kennel = () => ({
  dogs: query(async () => 'fetched'),
  dog: queryFamily(async () => 'fetched'),
  feed: infiniteQuery(async () => 'fetched', undefined, { firstCursor: 0, nextCursor: () => null }),
})

/** With a `storage`, it takes over what an earlier release has left there. */
function open(storage?) {
  const store = createStore(queries(storage ? persisted(kennel, storage) : kennel, EVERYONE))
  if (storage) saveIn(store)
  return store
}

const form = (key: string, value: unknown, updatedAt = START - 1) => ({
  doggedQuery: 1,
  entries: [{ key, value, updatedAt }],
})

const SOUND = { dogs: form('[]', 'saved'), dog: form('[]\n7', 'saved'), feed: form('[]', ['saved']) }

const pickers = { dogs: (state) => state.dogs, dog: (state) => state.dog.at(7), feed: (state) => state.feed }

/** The documented format, written out again. */
const isSound = (data) =>
  data?.doggedQuery === 1 &&
  Array.isArray(data.entries) &&
  data.entries.every((entry) => typeof entry?.key === 'string' && typeof entry.updatedAt === 'number')

async function expectAllToLoad(store) {
  for (const pick of Object.values(pickers)) {
    const promise = pick(store.getState()).trigger()
    await advance(10)
    expect(`${await promise}`).toBe('fetched')
    expect(`${pick(store.getState()).value}`).toBe('fetched')
  }
  disposeQueries(store)
}

test('the sample that these tests damage opens', async () => {
  const store = open(createStorage(stored(SOUND)))
  await advance(0)
  expect(Object.values(pickers).map((pick) => pick(store.getState()).value)).toEqual([
    'saved',
    'saved',
    ['saved'],
  ])
})

test('any value comes back from its saved form, with its age', async () => {
  const property = fc.asyncProperty(json, fc.nat(60_000), async (value, age) => {
    const [before, after] = [open(), open()]
    before.getState().dogs.setValue(value)
    const updatedAt = Date.now()
    await advance(age)
    hydrate(after, JSON.parse(JSON.stringify(dehydrate(before))))
    expect(after.getState().dogs.value).toEqual(value)
    expect(after.getState().dogs).toMatchObject({ updatedAt, status: 'success' })
  })
  await fc.assert(property, RUNS)
})

test('of several saved forms the newest wins, in whatever order they come', () => {
  const property = fc.property(fc.uniqueArray(fc.nat(START), { minLength: 1 }), (times) => {
    const store = open()
    for (const time of times) hydrate(store, { dogs: form('[]', time, time) } as never)
    expect(store.getState().dogs.value).toBe(Math.max(...times))
  })
  fc.assert(property, RUNS)
})

test.each(Object.keys(SOUND))(
  'a damaged saved form of %s costs one warning and nothing else',
  async (name) => {
    const [warnings, errors] = [captureConsole('warn'), captureConsole('error')]
    const property = fc.asyncProperty(withOnePartChanged(SOUND[name]), fc.nat(1), async (data, delay) => {
      warnings.length = errors.length = 0
      const store = open(createStorage(stored({ ...SOUND, [name]: data }), delay))
      await advance(delay)
      store.getState().dog.entries()
      for (const [other, pick] of Object.entries(pickers)) {
        if (other !== name) expect(`${pick(store.getState()).value}`).toBe('saved')
        else if (!isSound(data)) expect(pick(store.getState()).status).toBe('idle')
      }
      await expectAllToLoad(store)
      expect(warnings).toEqual(isSound(data) ? [] : [expect.stringContaining(`"${name}"`)])
      expect(errors).toEqual([])
    })
    await fc.assert(property, RUNS)
  },
)

test('stored text that is cut short stops no query', async () => {
  const property = fc.asyncProperty(cutShort(stored(SOUND)), fc.nat(1), (text, delay) =>
    expectAllToLoad(open(createStorage(text, delay))),
  )
  await fc.assert(property, RUNS)
})

test('a family lists only its readable keys, whatever text a saved form has in their place', () => {
  const [warnings, errors] = [captureConsole('warn'), captureConsole('error')]
  const token = fc.constantFrom(
    '[',
    ']',
    '{',
    '}',
    'Set[',
    'Map[',
    'Date[',
    '"a"',
    '"',
    ':',
    ',',
    '7',
    '1n',
    'x',
    ' ',
  )
  const property = fc.property(fc.array(token), (tokens) => {
    warnings.length = errors.length = 0
    const store = open()
    hydrate(store, { dog: form(`[]\n${tokens.join('')}`, 'saved') } as never)
    const { dog } = store.getState()
    for (const [key, { value }] of dog.entries()) expect(dog.at(key).value).toBe(value)
    dog.entries()
    expect(warnings.length + errors.length).toBeLessThanOrEqual(1)
    disposeQueries(store)
  })
  fc.assert(property, RUNS)
})
