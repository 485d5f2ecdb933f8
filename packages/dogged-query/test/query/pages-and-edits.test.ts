import { connection, effect, infiniteQuery } from 'dogged-query'
import { describe, expect, it } from 'vitest'
import {
  advance,
  history,
  httpError,
  makeStore,
  networkError,
  sleep,
  track,
  withFakeClock,
} from '../connection/harness.js'

withFakeClock()

/** Two dogs to a page, in 100 ms. A new dog goes last on the server, and last on the screen meanwhile. */
async function kennel(send = () => sleep(300), options?) {
  const dogs = ['a', 'b', 'c']
  const fetch = async ({ cursor }) => {
    const page = dogs.slice(cursor, cursor + 2)
    await sleep(100)
    return page
  }
  const store = makeStore(() => ({
    api: connection(),
    list: infiniteQuery({ fetch, firstCursor: 0, nextCursor: (_page, { cursor }) => cursor + 2, ...options }),
    add: effect(
      async (dog) => {
        if (!dogs.includes(dog)) dogs.push(dog)
        await send()
      },
      {
        retry: 5,
        connection: (s) => s.api,
        optimistic: (dog, { state, patch }) =>
          patch(state.list, (pages) => [...pages.slice(0, -1), [...pages.at(-1), dog]]),
      },
    ),
  }))
  store.now.list.watch()
  await advance(100)
  return {
    dogs,
    store,
    list: () => store.now.list,
    shown: history(store, (s) => s.list.value.flat().join('')),
  }
}

const pushFirst = ([first, ...rest]) => [['pushed', ...first], ...rest]

describe('setValue does not cancel a loadNext', () => {
  it('that is in flight', async () => {
    const { list } = await kennel()
    const more = track(list().loadNext())
    await advance(50)
    list().setValue(pushFirst)
    await advance(50)
    expect(more.value).toEqual([['pushed', 'a', 'b'], ['c']])
  })

  it('that waits for a refresh', async () => {
    const { list } = await kennel()
    list().markStale()
    const more = track(list().loadNext())
    await advance(50)
    list().setValue(pushFirst)
    expect(list().isLoadingNext).toBe(true)
    await advance(200)
    expect(more.value).toEqual([['pushed', 'a', 'b'], ['c']])
  })

  it('and has it follow the new pages if it has replaced them', async () => {
    const { dogs, list } = await kennel()
    dogs.push('d', 'e')
    list().loadNext()
    await advance(50)
    list().setValue([['x'], ['y']])
    await advance(500)
    expect(list().value).toEqual([['x'], ['y'], ['e']])
  })

  it('though cancel() does', async () => {
    const { list } = await kennel()
    list().markStale()
    const more = track(list().loadNext())
    await advance(50)
    list().cancel()
    await advance(500)
    expect([more.error.name, list().value, list().isLoadingNext]).toEqual(['AbortError', [['a', 'b']], false])
  })
})

describe('an optimistic change shows once when loadNext brings a page that has it', () => {
  it('while the write is in flight', async () => {
    const { store, list, shown } = await kennel()
    store.now.add.trigger('D')
    list().loadNext()
    await advance(2000)
    expect(shown).toEqual(['ab', 'abD', 'abcD'])
  })

  it("after the write's reply was lost", async () => {
    let losses = 2
    const { store, list, shown } = await kennel(() => (losses-- ? Promise.reject(networkError()) : sleep(10)))
    store.now.add.trigger('D')
    await advance(10)
    list().loadNext()
    await advance(20_000)
    expect(shown).toEqual(['ab', 'abD', 'abcD'])
  })

  it('after the write has succeeded, with no refetch between', async () => {
    const { store, list, shown } = await kennel()
    store.now.add.trigger('D')
    await advance(1000)
    list().loadNext()
    await advance(2000)
    expect(shown).toEqual(['ab', 'abD', 'abcD'])
  })

  it('and loses no page to refreshPages', async () => {
    const { dogs, store, list } = await kennel(undefined, { refreshPages: 1 })
    dogs.push('d', 'e')
    list().loadNext()
    await advance(100)
    store.now.add.trigger('F')
    list().loadNext()
    await advance(2000)
    expect(list().value.flat().join('')).toBe('abcdeF')
  })
})

it('adds the page that waited when the write is refused', async () => {
  const { dogs, store, list } = await kennel(async () => {
    dogs.pop()
    await sleep(300)
    throw httpError(422)
  })
  store.now.add.trigger('D')
  const more = track(list().loadNext())
  await advance(1000)
  expect(more.value).toEqual([['a', 'b'], ['c']])
})
