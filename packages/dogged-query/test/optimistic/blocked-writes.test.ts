import { effect, infiniteQuery, poll, query } from 'dogged-query'
import { describe, expect, it } from 'vitest'
import { advance, byHand, httpError, makeStore, sleep, track, withFakeClock } from '../connection/harness.js'

withFakeClock()

const KINDS = [
  ['a query', query],
  ['a poll', poll],
  ['pages', (fetch) => infiniteQuery({ fetch, firstCursor: 0, nextCursor: () => null })],
]

describe.each(KINDS)('the first value of %s', (_name, make) => {
  async function kennel() {
    const [dogs, write] = [['Rex'], byHand()]
    const store = makeStore(() => ({
      dogs: make(() => sleep(100).then(() => [...dogs])),
      count: query(
        async ({ deps }) => deps[0].flat().length,
        (s) => [s.dogs],
      ),
      add: effect(write, {
        retry: 1,
        retryDelay: () => 60_000,
        optimistic: (dog, { state, patch }) => patch(state.dogs, (held) => [...held, dog]),
      }),
    }))
    store.now.add.trigger('Bo')
    store.now.count.watch()
    const loaded = track(store.now.dogs.load())
    await advance()
    return { dogs, write, store, loaded, shown: () => store.now.dogs.value?.flat() }
  }

  it('shows at once, without a change that it may or may not have', async () => {
    const { write, store, loaded, shown } = await kennel()
    await write.last().reject(httpError(500))
    await advance(100)
    expect([store.now.dogs.status, shown()]).toEqual(['success', ['Rex']])
    expect([loaded.state, store.now.count.value]).toEqual(['resolved', 1])
  })

  it('does not wait for a write that hangs', async () => {
    const { shown } = await kennel()
    await advance(100)
    expect(shown()).toEqual(['Rex'])
  })

  it('gets the change once the server has turned the write away', async () => {
    const { write, shown } = await kennel()
    await advance(100)
    await write.last().reject(httpError(503))
    expect(shown()).toEqual(['Rex', 'Bo'])
  })

  it('is fetched again once the write is through', async () => {
    const { dogs, write, store, shown } = await kennel()
    await write.last().reject(httpError(500))
    await advance(60_000)
    dogs.push('BO')
    await write.last().resolve()
    await advance(150)
    expect([shown(), store.now.count.value]).toEqual([['Rex', 'BO'], 2])
  })

  it('stays, without the change, when the write is refused', async () => {
    const { write, store, shown } = await kennel()
    await advance(6000)
    await write.last().reject(httpError(422))
    expect([store.now.dogs.status, shown()]).toEqual(['success', ['Rex']])
  })
})

describe('a change that the first value already had', () => {
  function kennel(make) {
    const [read, write] = [byHand(), byHand()]
    const store = makeStore(() => ({
      dogs: make(read),
      add: effect(write, {
        retry: 1,
        retryDelay: () => 60_000,
        optimistic: (dog, { state, patch }) => patch(state.dogs, (held) => [...held, dog]),
      }),
    }))
    store.now.dogs.watch()
    return { store, read, write }
  }

  it('does not show twice if its write has succeeded, though another is blocked', async () => {
    const { store, read, write } = kennel(query)
    for (const dog of ['Bo', 'Max']) store.now.add.trigger(dog)
    await advance()
    await write.calls[0].resolve()
    await write.calls[1].reject(httpError(500))
    await read.last().resolve(['Bo'])
    expect(store.now.dogs.value).toEqual(['Bo'])
    await read.last().resolve(['Bo'])
    expect([store.now.dogs.value, read.calls.length]).toEqual([['Bo'], 2])
  })

  it('shows once when its write is through and a poll has no news', async () => {
    const { store, read, write } = kennel(poll)
    store.now.add.trigger('Bo')
    await advance()
    await write.last().reject(httpError(500))
    await read.last().resolve(['Bo'])
    await advance(60_000)
    await write.last().resolve()
    await read.last().reject(httpError(204))
    expect(store.now.dogs.value).toEqual(['Bo'])
  })
})

it('reset() forgets a value, and keeps a change that is still to be sent', async () => {
  const write = byHand()
  const store = makeStore(() => ({
    dogs: query(() => sleep(100).then(() => ['Rex'])),
    add: effect(write, {
      delay: 5000,
      optimistic: (dog, { state, patch }) => patch(state.dogs, (held) => [...held, dog]),
    }),
  }))
  store.now.dogs.watch()
  await advance(100)
  const call = store.now.add.trigger('Bo')
  store.now.dogs.reset()
  expect(store.now.dogs.value).toBeUndefined()
  await advance(100)
  expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  call.cancel()
  expect(store.now.dogs.value).toEqual(['Rex'])
})
