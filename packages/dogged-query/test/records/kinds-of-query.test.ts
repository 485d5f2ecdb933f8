import { infiniteQuery, poll, query, stream } from 'dogged-query'
import { describe, expect, test } from 'vitest'
import { handFed } from '../live/hand-fed'
import { advance, flush, withFakeClock } from '../support/clock'
import { manual } from '../support/fetchers'
import { fido, holdDogs, liked, names, openKennel, renamed, rex } from './kennel'

withFakeClock()

describe('pages', () => {
  async function openPages(options?) {
    const fetcher = manual()
    const pages = infiniteQuery(fetcher, undefined, {
      firstCursor: 0,
      nextCursor: (_, { cursor }) => cursor + 1,
      holds: (all, { state, hold }) =>
        hold(
          state.dogs,
          all.flatMap((page) => page.items),
        ),
      ...options,
    })
    const kennel = openKennel({ more: { pages } })
    const list = () => kennel.store.getState().pages
    const ask = async (method) => {
      list()[method]()
      await flush()
      return (...items) => {
        fetcher.last.resolve({ items })
        return flush()
      }
    }
    await (await ask('load'))(rex())
    return { ...kennel, list, ask, rows: () => list().value.map((page) => names(page.items)) }
  }

  test('take changes and removals, and keep their other pages', async () => {
    const { ask, list, rows, dog } = await openPages()
    await (await ask('loadNext'))(fido())
    const [first] = list().value
    dog(2).update(renamed('Spot'))
    expect(list().value[0]).toBe(first)
    dog(1).remove()
    expect(rows()).toEqual([[], ['Spot']])
  })

  test('are loaded again after a removal before the next is, so that no row is skipped', async () => {
    let ids = [1, 2, 3, 4, 5]
    const pages = infiniteQuery(
      async ({ cursor }) => ids.slice(cursor, cursor + 2).map((id) => ({ id })),
      undefined,
      {
        firstCursor: 0,
        nextCursor: (page, { cursor }) => (page.length === 2 ? cursor + 2 : null),
        holds: (all, { state, hold }) => hold(state.dogs, all.flat()),
      },
    )
    const { store, dog } = openKennel({ more: { pages } })
    await store.getState().pages.load()
    ids = [2, 3, 4, 5]
    dog(1).remove()
    expect(store.getState().pages.hasNext).toBe(true)
    await store.getState().pages.loadNext()
    expect(
      store
        .getState()
        .pages.value.flat()
        .map(({ id }) => id),
    ).toEqual(ids)
  })

  test('correct a page that was asked for before a change', async () => {
    const { ask, load, rows, dog } = await openPages()
    await load(2, fido())
    const answer = await ask('loadNext')
    dog(2).update(renamed('Spot'))
    await answer(fido())
    expect(rows()).toEqual([['Rex'], ['Spot']])
  })

  test('spread the news of one more page, and make none of the pages held', async () => {
    const { ask, request, rows } = await openPages()
    const answer = await request(1)
    await (await ask('loadNext'))(fido())
    await answer({ ...rex(), name: 'Max' })
    expect(rows()).toEqual([['Max'], ['Fido']])
    await (await ask('loadNext'))({ ...fido(), name: 'Spot' })
    expect(rows()).toEqual([['Max'], ['Spot'], ['Spot']])
  })

  test('forget the records of a page that `maxPages` drops', async () => {
    const { ask, dog } = await openPages({ maxPages: 1 })
    await (await ask('loadNext'))(fido())
    expect([dog(1).value, dog(2).value]).toEqual([undefined, fido()])
  })
})

describe('a poll', () => {
  async function openPoll() {
    const fetcher = manual()
    const kennel = openKennel({ more: { news: poll(fetcher, undefined, { holds: holdDogs }) } })
    const answer = (value) => {
      fetcher.last.resolve(value)
      return advance(100)
    }
    kennel.store.getState().news.watch()
    await flush()
    await answer([rex()])
    return { ...kennel, answer, polled: () => names(kennel.store.getState().news.value) }
  }

  test('spreads its news with the next reply, if a request that was sent after it has had the old value', async () => {
    const { load, answer, shown } = await openPoll()
    await load(1, rex())
    await answer([{ ...rex(), name: 'Max' }])
    expect(shown(1).name).toBe('Rex')
    await answer([{ ...rex(), name: 'Max' }])
    expect(shown(1).name).toBe('Max')
  })

  test('is corrected if it was sent before a change', async () => {
    const { dog, answer, polled } = await openPoll()
    dog(1).update(renamed('Max'))
    await answer([rex()])
    expect(polled()).toEqual(['Max'])
    await answer([{ ...rex(), name: 'Spot' }])
    expect(polled()).toEqual(['Spot'])
  })
})

describe('a stream', () => {
  async function openStream() {
    const source = handFed()
    const kennel = openKennel({ more: { news: stream(source, undefined, { holds: holdDogs }) } })
    await kennel.load(1, rex())
    kennel.store.getState().news.watch()
    await flush()
    return { ...kennel, source, send: source.last().send, streamed: () => kennel.store.getState().news.value }
  }

  test('spreads each item, however long ago it was opened', async () => {
    const { send, shown, dog } = await openStream()
    dog(1).update(renamed('Max'))
    await send({ ...rex(), name: 'Spot' })
    expect(shown(1).name).toBe('Spot')
  })

  test('that gathers its items undoes no change or removal with the old ones', async () => {
    const { send, streamed, dog } = await openStream()
    const gathered = [{ id: 3, name: 'Pip' }, fido()]
    await send([...gathered])
    dog(3).update(renamed('Pop'))
    dog(2).remove()
    await send([...gathered, { id: 4, name: 'Bo' }])
    await send([...gathered, { id: 5, name: 'Jo' }])
    expect(names(streamed())).toEqual(['Pop', 'Jo'])
  })

  test.each([
    ['succeeds', 'succeed', 1, 1],
    ['fails', 'fail', 7, 7],
  ])(
    'shows a change once while its write is in flight, and is not reopened when that %s',
    async (_, end, sent, left) => {
      const { send, streamed, shown, write, source } = await openStream()
      const call = await write(liked)
      await send({ id: 1, name: 'Max', likes: sent })
      expect([streamed(), shown(1)]).toEqual(Array(2).fill({ id: 1, name: 'Max', likes: 1 }))
      await call[end]()
      expect([streamed().likes, shown(1).likes, source.opened.length]).toEqual([left, left, 1])
    },
  )

  test('that waits for its next item keeps no record from being forgotten', async () => {
    const { send, dog, view } = await openStream()
    await send(fido())
    dog(1).update(renamed('Max'))
    view(1).reset()
    expect(dog(1).value).toBeUndefined()
  })
})

test('an initial value is a copy, and yields to data of any age', async () => {
  const seeded = query(manual(), undefined, { holds: holdDogs, initialValue: [rex()] })
  const { load, store, dog } = openKennel({ more: { seeded } })
  expect(dog(1).value).toEqual(rex())
  await load(1, { ...rex(), name: 'Max' })
  expect(names(store.getState().seeded.value)).toEqual(['Max'])
})

test('copies are kept in step without structural sharing', async () => {
  const { load, shown, dog, write } = openKennel({ structuralSharing: false })
  await load('all', [rex(), fido()])
  const [, other] = shown('all')
  dog(1).update(renamed('Max'))
  await (await write(liked)).succeed()
  expect(shown('all')[0]).toEqual({ id: 1, name: 'Max', likes: 1 })
  expect(shown('all')[1]).toBe(other)
})
