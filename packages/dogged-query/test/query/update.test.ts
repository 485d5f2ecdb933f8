import { effect, infiniteQuery, poll, query, queryFamily, stream } from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import { advance, byHand, httpError, makeStore, START, withFakeClock } from '../connection/harness.js'
import { handFed } from '../live/hand-fed.js'

withFakeClock()

const append = (dog) => (dogs) => [...dogs, dog]

async function watched(make, first?, more?) {
  const read = byHand()
  const store = makeStore(() => ({ dogs: make(read), ...more }))
  store.now.dogs.watch()
  await advance()
  if (first) await read.last().resolve(first)
  return { read, store, dogs: () => store.now.dogs }
}

it('edits the value, and leaves its age alone', async () => {
  const { read, dogs } = await watched(query, ['Rex'])
  await advance(29_000)
  dogs().update(append('Bo'))
  expect(dogs()).toMatchObject({ status: 'success', value: ['Rex', 'Bo'], updatedAt: START })
  await advance(1000)
  expect(read.calls).toHaveLength(1)
  dogs().load()
  await advance()
  expect(read.calls).toHaveLength(2)
})

it('leaves a stale mark and an error where they are', async () => {
  const { read, dogs } = await watched(query, ['Rex'])
  dogs().markStale()
  await advance()
  await read.last().reject(httpError(404))
  dogs().update(append('Bo'))
  expect(dogs()).toMatchObject({ status: 'error', value: ['Rex', 'Bo'] })
  dogs().load()
  await advance()
  expect(read.calls).toHaveLength(3)
})

it('never runs without a value', async () => {
  const updater = vi.fn()
  const store = makeStore(() => ({ dog: queryFamily(async () => 'Rex') }))
  store.now.dog.at(1).update(updater)
  expect(await store.now.dog.at(1).load()).toBe('Rex')
  expect(updater).not.toHaveBeenCalled()
})

it('waits for a write that it may echo, and outlasts its failure', async () => {
  const write = byHand()
  const add = effect(write, { optimistic: (dog, { state, patch }) => patch(state.dogs, append(dog)) })
  const { store, dogs } = await watched(query, ['Rex'], { add })
  store.now.add.trigger('mine')
  dogs().update(append('pushed'))
  expect(dogs().value).toEqual(['Rex', 'mine'])
  await write.last().reject(httpError(422))
  expect(dogs().value).toEqual(['Rex', 'pushed'])
})

it('names the field when it is not given a function', async () => {
  const { dogs } = await watched(query, ['Rex'])
  expect(() => dogs().update(['Bo'])).toThrow(/"dogs".*function/)
})

it('changes nothing, now or over a reply, if it throws', async () => {
  const { read, dogs } = await watched(query, ['Rex'])
  const updater = vi.fn(() => JSON.parse('{'))
  dogs().trigger()
  await advance()
  expect(() => dogs().update(updater)).toThrow(SyntaxError)
  await read.last().resolve(['Bo'])
  expect([dogs().value, updater.mock.calls.length]).toEqual([['Bo'], 1])
})

describe('runs once more', () => {
  it.each([
    ['a first load', undefined],
    ['a refresh', ['old']],
  ])('over the reply to %s that was sent before it, in order', async (_name, first) => {
    const { read, dogs } = await watched(query, first)
    dogs().trigger()
    await advance()
    dogs().update(append('Bo'))
    dogs().update(append('Max'))
    await read.last().resolve(['Rex'])
    expect([dogs().value, read.calls.length]).toEqual([['Rex', 'Bo', 'Max'], 2])
  })

  it('but not over an attempt that was sent after it', async () => {
    const { read, dogs } = await watched(query)
    dogs().update(append('Bo'))
    await read.last().reject(httpError(500))
    await read.last().resolve(['Rex', 'Bo'])
    expect(dogs().value).toEqual(['Rex', 'Bo'])
  })

  it('but not under another key', async () => {
    const { read, store, dogs } = await watched((read) => query(read, (s) => [s.breed]), undefined, {
      breed: 1,
    })
    dogs().update(append('Bo'))
    store.setState({ breed: 2 })
    await advance()
    await read.last().resolve(['Rex'])
    expect(dogs().value).toEqual(['Rex'])
  })

  it("over a poll's reply, and not over the one after", async () => {
    const { read, dogs } = await watched(poll, ['Rex'])
    await advance(100)
    dogs().update(append('Bo'))
    await read.last().resolve(['Max'])
    expect(dogs().value).toEqual(['Max', 'Bo'])
    await advance(100)
    await read.last().resolve(['Tom'])
    expect(dogs().value).toEqual(['Tom'])
  })

  it("but not over a stream's items, and the stream stays open", async () => {
    const source = handFed()
    const { dogs } = await watched(() => stream(source))
    await source.last().send(['Rex'])
    dogs().update(append('Bo'))
    expect(dogs().value).toEqual(['Rex', 'Bo'])
    await source.last().send(['Max'])
    expect([dogs().value, source.opened.length]).toEqual([['Max'], 1])
  })
})

describe('on pages', () => {
  const paged = (read) =>
    infiniteQuery(read, undefined, { firstCursor: 0, nextCursor: (_page, { cursor }) => cursor + 1 })
  const addOne = (pages) => pages.map((page) => page.map((likes) => likes + 1))

  it('runs over a page that was in flight, and not again over those held', async () => {
    const { read, dogs } = await watched(paged, [10])
    dogs().loadNext()
    await advance()
    dogs().update(addOne)
    await read.last().resolve([20])
    expect(dogs().value).toEqual([[11], [21]])
  })

  it('runs once over a page of a refresh that was asked for before it', async () => {
    const { read, dogs } = await watched(paged, [10])
    dogs().loadNext()
    await advance()
    await read.last().resolve([20])
    dogs().trigger()
    await advance()
    dogs().update(addOne)
    await read.last().resolve([30])
    await read.last().resolve([40])
    expect(dogs().value[0]).toEqual([31])
  })

  it('keeps the page in flight when the updater drops pages', async () => {
    const { read, dogs } = await watched(paged, [10])
    dogs().loadNext()
    await advance()
    dogs().update((pages) => pages.slice(0, 1))
    await read.last().resolve([20])
    expect(dogs().value).toEqual([[10], [20]])
  })
})
