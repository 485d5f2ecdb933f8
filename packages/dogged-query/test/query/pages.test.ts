import { infiniteQuery, infiniteQueryFamily } from 'dogged-query'
import { expect, test } from 'vitest'
import { advance, flush, sleep, withFakeClock } from '../support/clock'
import { recorded } from '../support/fetchers'
import { track } from '../support/promises'
import { storeOf } from '../support/store'

withFakeClock()

const LATENCY = 100

/** A watched list of pages 0 to `server.last`. Each page is named for its cursor and the server's version. */
async function pagedList(options?) {
  const server = { version: 'a', last: 4, stride: 1, failures: {} }
  const fetcher = recorded(async ({ cursor }) => {
    const { version, last, stride } = server
    await sleep(LATENCY)
    if (server.failures[cursor]-- > 0) throw new Error(`page ${cursor} failed`)
    return { name: `${version}${cursor}`, next: cursor < last ? cursor + stride : null }
  })
  const store = storeOf(() => ({
    breed: 'collie',
    list: infiniteQuery(fetcher, (s) => [s.breed], {
      firstCursor: 0,
      nextCursor: (page) => page.next,
      ...options,
    }),
  }))
  const list = () => store.getState().list
  const names = (snapshot = list()) => snapshot.value?.map((page) => page.name).join(' ')
  const shown = []
  list().watch((snapshot) => shown.at(-1) !== names(snapshot) && shown.push(names(snapshot)))
  const load = async (...directions) => {
    for (const direction of directions) {
      list()[`load${direction}`]()
      await advance(LATENCY)
    }
  }
  await advance(LATENCY)
  const cursors = () => fetcher.calls.map((call) => call.context.cursor)
  return { store, server, fetcher, list, names, shown, load, cursors }
}

const bothWays = { firstCursor: 2, previousCursor: (_, { cursor }) => (cursor > 0 ? cursor - 1 : undefined) }

test('the first load fetches one page', async () => {
  const { list, names } = await pagedList()
  expect(names()).toBe('a0')
  expect(list()).toMatchObject({ status: 'success', hasNext: true, hasPrevious: false, isLoadingNext: false })
})

test('loadNext appends a page and says so meanwhile', async () => {
  const { list, names } = await pagedList()
  const [first] = list().value
  const more = track(list().loadNext())
  await flush()
  expect(list()).toMatchObject({
    isLoadingNext: true,
    isLoadingPrevious: false,
    isFetching: true,
    isLoading: false,
  })
  await advance(LATENCY)
  expect([names(), list().isLoadingNext, more.state]).toEqual(['a0 a1', false, 'resolved'])
  expect(list().value[0]).toBe(first)
})

test('at the end of the list loadNext fetches nothing', async () => {
  const { list, load, cursors } = await pagedList({ firstCursor: 3 })
  await load('Next')
  expect(list().hasNext).toBe(false)
  await load('Next', 'Previous')
  expect(cursors()).toEqual([3, 4])
})

test('a cursor of 0 is not the end, and the first cursor may be undefined', async () => {
  const { load, cursors } = await pagedList({
    firstCursor: undefined,
    nextCursor: (_, { pages }) => pages.length - 1,
  })
  await load('Next', 'Next')
  expect(cursors()).toEqual([undefined, 0, 1])
})

test('loadNext called again while its page is loading asks once', async () => {
  const { list, names, cursors } = await pagedList()
  list().loadNext()
  list().loadNext()
  await advance(LATENCY / 2)
  list().loadNext()
  await advance(10 * LATENCY)
  expect([names(), cursors()]).toEqual(['a0 a1', [0, 1]])
})

test('loadPrevious puts pages in front until there are no more', async () => {
  const { list, names, load } = await pagedList(bothWays)
  list().loadPrevious()
  await flush()
  expect(list()).toMatchObject({ isLoadingPrevious: true, isLoadingNext: false })
  await advance(LATENCY)
  await load('Previous')
  expect([names(), list().hasPrevious]).toEqual(['a0 a1 a2', false])
})

test('loading in both directions at once loses neither page', async () => {
  const { list, names } = await pagedList(bothWays)
  list().loadNext()
  list().loadPrevious()
  await advance(10 * LATENCY)
  expect(names()).toBe('a1 a2 a3')
})

test('maxPages drops pages from the far end, and a refresh starts at the first page kept', async () => {
  const { list, names, load, server } = await pagedList({ ...bothWays, maxPages: 2 })
  await load('Next', 'Next')
  expect(names()).toBe('a3 a4')
  await load('Previous', 'Previous')
  expect([names(), list().hasNext]).toEqual(['a1 a2', true])
  server.version = 'b'
  list().trigger()
  await advance(10 * LATENCY)
  expect(names()).toBe('b1 b2')
})

test('a refresh walks the pages with new cursors and swaps them in together', async () => {
  const { list, shown, load, server } = await pagedList()
  await load('Next', 'Next')
  Object.assign(server, { version: 'b', stride: 2 })
  shown.length = 0
  list().trigger()
  await advance(10 * LATENCY)
  expect(shown).toEqual(['a0 a1 a2', 'b0 b2 b4'])
})

test('a refresh of a list that has shrunk stops at its new end', async () => {
  const { list, names, load, server } = await pagedList()
  await load('Next', 'Next')
  server.last = 1
  list().trigger()
  await advance(10 * LATENCY)
  expect([names(), list().hasNext]).toEqual(['a0 a1', false])
})

test('a retry resumes at the page that failed', async () => {
  const { list, names, load, server, cursors } = await pagedList()
  await load('Next', 'Next')
  Object.assign(server, { version: 'b', failures: { 1: 2 } })
  list().trigger()
  await advance(10_000)
  expect(cursors().slice(3)).toEqual([0, 1, 1, 1, 2])
  expect(names()).toBe('b0 b1 b2')
})

test('the timeout is for one page, not for the whole walk', async () => {
  const { list, names, load, server } = await pagedList({ timeout: 1.5 * LATENCY, retry: false })
  await load('Next', 'Next')
  server.version = 'b'
  list().trigger()
  await advance(10 * LATENCY)
  expect(names()).toBe('b0 b1 b2')
})

test('a refresh that gives up halfway keeps all the old pages', async () => {
  const { list, names, load, server } = await pagedList({ retry: false })
  await load('Next')
  Object.assign(server, { version: 'b', failures: { 1: 1 } })
  list().trigger()
  await advance(10 * LATENCY)
  expect([list().status, names()]).toEqual(['error', 'a0 a1'])
})

test('a next page that fails keeps the pages, and can be asked for again', async () => {
  const { list, names, load, server } = await pagedList({ retry: false })
  server.failures = { 1: 1 }
  await load('Next')
  expect(list()).toMatchObject({ status: 'error', isLoadingNext: false, hasNext: true })
  expect(names()).toBe('a0')
  list().loadNext()
  await advance(10 * LATENCY)
  expect([list().status, names()]).toEqual(['success', 'a0 a1'])
})

test.each([0, 50, 150])('loading more %i ms into a refresh loses neither', async (ms) => {
  const { list, names, load, server } = await pagedList()
  await load('Next')
  server.version = 'b'
  const refresh = track(list().trigger())
  if (ms) await advance(ms)
  const more = track(list().loadNext())
  await advance(10 * LATENCY)
  expect([names(), refresh.state, more.state]).toEqual(['b0 b1 b2', 'resolved', 'resolved'])
  expect(list()).toMatchObject({ status: 'success', isLoadingNext: false })
})

test.each(['trigger', 'markStale'])('%s while the next page is loading loses neither', async (refresh) => {
  const { list, names, server } = await pagedList()
  list().loadNext()
  await advance(LATENCY / 2)
  server.version = 'b'
  list()[refresh]()
  await advance(10 * LATENCY)
  expect(names()).toBe('b0 b1')
})

test('a new key starts from the first page, and the old key keeps its own pages', async () => {
  const { store, list, names, load } = await pagedList()
  await load('Next')
  list().loadNext()
  await flush()
  store.setState({ breed: 'pug' })
  expect([names(), list().hasNext, list().isLoadingNext]).toEqual([undefined, false, false])
  await advance(10 * LATENCY)
  expect(names()).toBe('a0')
  store.setState({ breed: 'collie' })
  expect([names(), list().isLoadingNext]).toEqual(['a0 a1', false])
  await load('Next')
  expect(names()).toBe('a0 a1 a2')
})

test('cancel drops the page being loaded, and the next refresh does not bring it back', async () => {
  const { list, names } = await pagedList()
  list().loadNext()
  await flush()
  list().cancel()
  expect(list().isLoadingNext).toBe(false)
  list().trigger()
  await advance(10 * LATENCY)
  expect(names()).toBe('a0')
})

test('reset goes back to the first page', async () => {
  const { list, names, load } = await pagedList(bothWays)
  await load('Next', 'Previous')
  list().reset()
  await advance(10 * LATENCY)
  expect(names()).toBe('a2')
})

test('pages edited with setValue can be extended', async () => {
  const { list, names, load } = await pagedList()
  await load('Next')
  list().setValue((pages) => pages.map((page) => ({ ...page, name: page.name.toUpperCase() })))
  await load('Next')
  expect(names()).toBe('A0 A1 a2')
})

test('a list cut short with setValue goes on from its new last page', async () => {
  const { list, names, load } = await pagedList({ nextCursor: (_, { cursor }) => cursor + 1 })
  await load('Next', 'Next')
  list().setValue((pages) => pages.slice(0, 1))
  await load('Next')
  expect(names()).toBe('a0 a1')
})

test('each key of a paged family has its own pages and its own first cursor', async () => {
  const store = storeOf(() => ({
    comments: infiniteQueryFamily(
      async (post, { cursor }) => `${post}:${cursor}`,
      () => [],
      { firstCursor: (post) => post * 10, nextCursor: (_, { cursor }) => cursor + 1 },
    ),
  }))
  const at = (post) => store.getState().comments.at(post)
  await Promise.all([at(1).load(), at(2).load()])
  await at(1).loadNext()
  expect([at(1).value, at(2).value]).toEqual([['1:10', '1:11'], ['2:20']])
  expect(at(2).hasNext).toBe(true)
})
