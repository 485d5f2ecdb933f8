import { dehydrate, hydrate, infiniteQuery } from 'dogged-query'
import { describe, expect, it } from 'vitest'
import { advance, makeStore, START, withFakeClock } from '../connection/harness.js'

withFakeClock()

const SHAPES = [
  ['an array', (rows) => rows, (page) => page],
  ['an object', (items) => ({ items, total: 6 }), (page) => page.items],
  ['a nested object', (edges) => ({ data: { dogs: { edges } } }), (page) => page.data.dogs.edges],
]

/** Rows 1 to 6, three to a page, from an API whose ends show only as empty pages. */
describe.each(SHAPES)('with pages that are %s, an empty page', (_name, wrap, rowsOf) => {
  async function log(options?, rows = [1, 2, 3, 4, 5, 6]) {
    const fetch = async ({ cursor: { before, after = 0 } }) =>
      wrap(
        before ? rows.filter((row) => row < before).slice(-3) : rows.filter((row) => row > after).slice(0, 3),
      )
    const creator = () => ({
      log: infiniteQuery({
        fetch,
        firstCursor: {},
        nextCursor: (page) => (rowsOf(page).length ? { after: rowsOf(page).at(-1) } : null),
        previousCursor: (page) => (rowsOf(page).length ? { before: rowsOf(page)[0] } : null),
        ...options,
      }),
    })
    const store = makeStore(creator)
    await store.now.log.load()
    return { store, creator, rows, shown: (of = store) => of.now.log.value.flatMap(rowsOf) }
  }

  it.each(['loadPrevious', 'loadNext'])(
    'from %s leaves the rows there through each refresh',
    async (more) => {
      const { store, shown } = await log()
      await store.now.log.loadNext()
      await store.now.log[more]()
      for (let count = 0; count < 3; count++) {
        await store.now.log.trigger()
        expect(shown()).toEqual([1, 2, 3, 4, 5, 6])
      }
    },
  )

  it('at the start leaves the rows there in the store that it is handed to', async () => {
    const { store, creator, shown } = await log()
    await store.now.log.loadPrevious()
    const other = makeStore(creator)
    hydrate(other, dehydrate(store))
    await other.now.log.trigger()
    expect(shown(other)).toEqual([1, 2, 3])
  })

  it.each(['loadPrevious', 'loadNext'])(
    'from %s does not push out the only page that is kept',
    async (more) => {
      const { store, shown } = await log({ maxPages: 1 }, [1, 2, 3])
      await store.now.log[more]()
      expect(shown()).toEqual([1, 2, 3])
      await store.now.log.trigger()
      expect(shown()).toEqual([1, 2, 3])
    },
  )

  it('after another, from an API that always has a next cursor, does not push the rows out', async () => {
    const { store, shown } = await log({ maxPages: 2, nextCursor: () => ({ after: 3 }) }, [1, 2, 3])
    for (let count = 0; count < 4; count++) await store.now.log.loadNext()
    expect(shown()).toEqual([1, 2, 3])
  })

  it('at the start is not the one page that refreshPages leaves', async () => {
    const { store, shown } = await log({ refreshPages: 1 })
    await store.now.log.loadPrevious()
    await store.now.log.trigger()
    expect(shown()).toEqual([1, 2, 3])
  })

  it('where the kept rows were deleted leads back to those that are left', async () => {
    const { store, rows, shown } = await log({ maxPages: 1 })
    await store.now.log.loadNext()
    rows.length = 3
    await store.now.log.trigger()
    expect(shown()).toEqual([1, 2, 3])
  })

  it('is all there is once every row is gone', async () => {
    const { store, rows, shown } = await log()
    await store.now.log.loadNext()
    rows.length = 0
    await store.now.log.trigger()
    expect([shown(), store.now.log.hasNext]).toEqual([[], false])
  })
})

function numbered(options?) {
  const asked = []
  const store = makeStore(() => ({
    list: infiniteQuery({
      fetch: async ({ cursor }) => (asked.push(cursor) ? `page ${cursor}` : ''),
      firstCursor: 0,
      nextCursor: (_page, { cursor }) => cursor + 1,
      ...options,
    }),
  }))
  return { asked, list: () => store.now.list }
}

describe('loading a page', () => {
  it('leaves the list as old as its first pages', async () => {
    const { asked, list } = numbered()
    await list().load()
    await advance(20_000)
    await list().loadNext()
    expect(list().updatedAt).toBe(START)
    await advance(10_000)
    await list().load()
    expect(asked).toEqual([0, 1, 0, 1])
  })

  it('leaves a list that was marked stale to be refreshed', async () => {
    const { asked, list } = numbered()
    await list().load()
    list().markStale()
    await list().loadNext()
    await list().load()
    expect(asked.slice(-2)).toEqual([0, 1])
  })
})

describe('refreshPages', () => {
  it('refreshes that many pages, drops the rest, and goes on from there', async () => {
    const { asked, list } = numbered({ refreshPages: 2 })
    await list().load()
    for (let count = 0; count < 3; count++) await list().loadNext()
    expect(await list().trigger()).toEqual(['page 0', 'page 1'])
    await list().loadNext()
    expect(asked).toEqual([0, 1, 2, 3, 0, 1, 2])
  })

  it('fetches no more pages than are held', async () => {
    const { list } = numbered({ refreshPages: 5 })
    await list().load()
    expect(await list().trigger()).toEqual(['page 0'])
  })

  it.each([0, -1, '2', Number.NaN])('is refused when it is %o', (refreshPages) => {
    expect(() => numbered({ refreshPages })).toThrow('refreshPages')
  })
})
