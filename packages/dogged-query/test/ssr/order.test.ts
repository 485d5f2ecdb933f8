import { dehydrate, effect, hydrate, poll, query, resetQueries, stream } from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import { advance, byHand, history, makeStore, sleep, withFakeClock } from '../connection/harness.js'
import { handFed } from '../live/hand-fed.js'
import { MINUTE, served } from './served.js'

withFakeClock()

const LEADS = [0, 2000, -2000, 5 * MINUTE, -5 * MINUTE]

/** A browser's store over a list that the server may change, with replies that take 100 ms. */
function kennel(options?) {
  const db = { dogs: ['Rex'], reads: 0 }
  const read = async () => {
    const dogs = [...db.dogs]
    db.reads++
    await sleep(100)
    return dogs
  }
  const add = async (dog) => {
    db.dogs.push(dog)
    await sleep(50)
  }
  const store = makeStore(() => ({
    add: effect(add, { optimistic: (dog, { state, patch }) => patch(state.dogs, (dogs) => [...dogs, dog]) }),
    dogs: query(read, (s) => [s.add], options),
  }))
  const render = (lead?) =>
    served(
      () => ({ dogs: query(() => [...db.dogs]) }),
      (s) => s.dogs,
      lead,
    )
  return { db, store, render }
}

describe.each(LEADS)("with a server's clock that is %i ms ahead, a hand-over", (lead) => {
  it('that is newer than the last fetch ends up shown', async () => {
    const { db, store, render } = kennel()
    store.now.dogs.watch()
    await advance(MINUTE)
    db.dogs.push('Bo')
    hydrate(store, await render(lead))
    await advance(1000)
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  })

  // One that is as old as its clock is ahead, or older, cannot be told from a newer one.
  it.each([10, 3000, MINUTE, 10 * MINUTE].filter((delay) => lead < MINUTE || delay < lead))(
    'that comes %i ms after a later fetch does not undo that for good',
    async (delay) => {
      const { db, store, render } = kennel()
      const old = await render(lead)
      await advance(500)
      db.dogs.push('Bo')
      store.now.dogs.watch()
      await advance(100 + delay)
      hydrate(store, old)
      await advance(1000)
      expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
    },
  )

  it('that comes again changes nothing and starts nothing', async () => {
    const { db, store, render } = kennel()
    const data = await render(lead)
    hydrate(store, data)
    store.now.dogs.watch()
    await advance(1000)
    db.dogs.push('Bo')
    store.now.dogs.trigger()
    await advance(1000)
    const [before, reads] = [store.now.dogs, db.reads]
    hydrate(store, structuredClone(data))
    await advance(1000)
    expect(store.now.dogs).toBe(before)
    expect(db.reads).toBe(reads)
  })

  it('that is newer than a request in flight is not undone by its reply', async () => {
    const { db, store, render } = kennel()
    store.now.dogs.watch()
    await advance(MINUTE)
    store.now.dogs.trigger()
    await advance(10)
    db.dogs.push('Bo')
    hydrate(store, await render(lead))
    await advance(1000)
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  })

  it('from before a write does not count as having it', async () => {
    const { store, render } = kennel()
    const old = await render(lead)
    await advance(10)
    store.now.add.trigger('Bo')
    await advance(3000)
    hydrate(store, old)
    store.now.dogs.watch()
    await advance(1000)
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  })

  it('from before a write does not take its result off the screen', async () => {
    const { store, render } = kennel()
    const old = await render(lead)
    store.now.dogs.watch()
    await advance(200)
    store.now.add.trigger('Bo')
    const shown = history(store, (s) => s.dogs.value)
    await advance(500)
    hydrate(store, old)
    await advance(1000)
    expect(shown).toEqual([['Rex', 'Bo']])
  })

  it('that already has a pending write does not show it twice', async () => {
    const { store, render } = kennel()
    store.now.dogs.watch()
    await advance(MINUTE)
    const shown = history(store, (s) => s.dogs.value)
    store.now.add.trigger('Bo')
    await advance(10)
    hydrate(store, await render(lead))
    await advance(1000)
    expect(shown).toEqual([['Rex'], ['Rex', 'Bo']])
  })

  it.each([true, false])('from before a logout never shows (taken in before: %s)', async (wasTakenIn) => {
    const { db, store, render } = kennel()
    const old = await render(lead)
    if (wasTakenIn) hydrate(store, old)
    await advance(10)
    resetQueries(store)
    db.dogs = ['Tom']
    const shown = history(store, (s) => s.dogs.value)
    await advance(10)
    hydrate(store, old)
    store.now.dogs.watch()
    await advance(1000)
    expect(shown).toEqual([undefined, ['Tom']])
  })

  it('goes stale, and a value set by hand replaces it', async () => {
    const { db, store, render } = kennel()
    hydrate(store, await render(lead))
    await advance(10 * MINUTE)
    store.now.dogs.watch()
    await advance(1000)
    store.now.dogs.setValue(['mine'])
    expect([db.reads, store.now.dogs.value]).toEqual([1, ['mine']])
  })
})

describe('a hand-over causes no request', () => {
  it('when it replaces a value that has gone stale', async () => {
    const { db, store, render } = kennel()
    store.now.dogs.watch()
    await advance(MINUTE)
    db.dogs.push('Bo')
    hydrate(store, await render())
    await advance(1000)
    expect([db.reads, store.now.dogs.value]).toEqual([1, ['Rex', 'Bo']])
  })

  it('when it follows an earlier hand-over', async () => {
    const { db, store, render } = kennel()
    hydrate(store, await render())
    store.now.dogs.watch()
    await advance(MINUTE)
    db.dogs.push('Bo')
    hydrate(store, await render())
    await advance(1000)
    expect([db.reads, store.now.dogs.value]).toEqual([0, ['Rex', 'Bo']])
  })

  it.each([0, -5 * MINUTE])('when it agrees with a fresh value, from a clock %i ms ahead', async (lead) => {
    const { db, store, render } = kennel()
    store.now.dogs.watch()
    await advance(1000)
    hydrate(store, await render(lead))
    await advance(1000)
    expect(db.reads).toBe(1)
  })
})

it('shows the later of two hand-overs that are close in time and differ, and asks the server', async () => {
  const { db, store, render } = kennel()
  hydrate(store, await render())
  store.now.dogs.watch()
  await advance(1000)
  db.dogs.push('Bo')
  hydrate(store, await render())
  expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  await advance(1000)
  expect(db.reads).toBe(1)
})

it('shows a hand-over that was made after a logout', async () => {
  const { db, store, render } = kennel()
  resetQueries(store)
  await advance(100)
  db.dogs = ['Tom']
  hydrate(store, await render())
  expect(store.now.dogs.value).toEqual(['Tom'])
})

it('keeps the later of two hand-overs that come in the wrong order', async () => {
  const { db, store, render } = kennel()
  const older = await render()
  await advance(10)
  db.dogs.push('Bo')
  hydrate(store, await render())
  hydrate(store, older)
  expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
})

it('refetches when a hand-over replaces a pushed edit', async () => {
  const { db, store, render } = kennel()
  store.now.dogs.watch()
  await advance(MINUTE)
  const old = await render()
  db.dogs.push('Bo')
  store.now.dogs.update((dogs) => [...dogs, 'Bo'])
  hydrate(store, old)
  await advance(1000)
  expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
})

it('refetches when a hand-over replaces what an updater made of nothing', async () => {
  const { db, store, render } = kennel()
  const old = await render()
  await advance(MINUTE / 4)
  db.dogs.push('Bo')
  store.now.dogs.setValue((dogs = []) => [...dogs, 'Bo'])
  hydrate(store, old)
  store.now.dogs.watch()
  await advance(1000)
  expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
})

it('leaves a stream open and a poll waiting when an older hand-over comes', async () => {
  const old = await served(
    () => ({ dogs: query(() => 'old') }),
    (s) => s.dogs,
  )
  await advance(1000)
  const [source, fetcher] = [handFed(), byHand()]
  const stores = [stream(source), poll(fetcher)].map((dogs) => makeStore(() => ({ dogs })))
  for (const store of stores) store.now.dogs.watch()
  await advance()
  await source.last().send('new')
  await fetcher.last().resolve('new')
  await advance(200)
  for (const store of stores) hydrate(store, old)
  await advance(200)
  expect(stores.map((store) => store.now.dogs.value)).toEqual(['new', 'new'])
  expect([source.opened.length, fetcher.calls.length]).toEqual([1, 2])
})

describe('a clock that is put back', () => {
  it('does not keep a value fresh, or make later replies count as older', async () => {
    const { db, store } = kennel()
    store.now.dogs.load()
    await advance(100)
    vi.setSystemTime(Date.now() - 60 * MINUTE)
    db.dogs.push('Bo')
    store.now.dogs.watch()
    await advance(100)
    expect(store.now.dogs.value).toEqual(['Rex', 'Bo'])
  })

  it('does not hide a write from the refetch that it calls for', async () => {
    const { db, store } = kennel()
    store.now.dogs.watch()
    await advance(100)
    vi.setSystemTime(Date.now() - 60 * MINUTE)
    store.now.add.trigger('Bo')
    await advance(1000)
    expect([db.reads, store.now.dogs.value]).toEqual([2, ['Rex', 'Bo']])
  })
})

describe('initialValue', () => {
  it('is not handed over, even after an edit', () => {
    const { store } = kennel({ initialValue: [] })
    expect(dehydrate(store)).toEqual({})
    store.now.dogs.update((dogs) => [...dogs, 'Bo'])
    expect(dehydrate(store)).toEqual({})
  })

  it('gives way to a hand-over of any age', async () => {
    const { store, render } = kennel({ initialValue: [] })
    hydrate(store, await render(-60 * MINUTE))
    expect(store.now.dogs.value).toEqual(['Rex'])
  })
})

it('starts a poll that had failed again when a hand-over clears its error', async () => {
  const read = byHand()
  const store = makeStore(() => ({ dogs: poll(read) }))
  store.now.dogs.watch()
  await advance()
  await read.last().reject({ status: 404 })
  hydrate(
    store,
    await served(
      () => ({ dogs: query(() => 'served') }),
      (s) => s.dogs,
    ),
  )
  await advance()
  expect([store.now.dogs.value, read.calls.length]).toEqual(['served', 2])
})
