import {
  batched,
  effect,
  field,
  hydrate,
  infiniteQuery,
  markQueriesStale,
  query,
  queryFamily,
  stream,
} from 'dogged-query'
import { describe, expect, test } from 'vitest'
import { handFed } from '../live/hand-fed'
import { advance } from '../support/clock'
import { captureConsole } from '../support/console'
import { manual, recorded, statusError } from '../support/fetchers'
import { createSite, LATENCY, names, settle, withTabs } from './site'

withTabs()

const valuesOf = (tabs, selector) => tabs.map((tab) => tab.get(selector).value)

describe('a value', () => {
  test('that three tabs need is fetched by one, and has the same age in all', async () => {
    const { openTabs, count, server } = createSite()
    const tabs = await openTabs(3)
    const loads = tabs.map((tab) => tab.get(count).load())
    await settle()
    expect([await Promise.all(loads), server.requests]).toEqual([[2, 2, 2], ['count']])
    expect(new Set(tabs.map((tab) => tab.get(count).updatedAt)).size).toBe(1)
  })

  test('waits for a field that another tab binds later, which then fetches nothing', async () => {
    const { openTabs, detail, server } = createSite()
    const [first, second] = await openTabs(2)
    first.get(detail.at(2)).load()
    await settle()
    second.get(detail.at(2)).watch()
    expect(second.get(detail.at(2)).value.name).toBe('Fido')
    await settle()
    expect(server.requests).toEqual(['detail'])
  })

  test('is given to a tab that opens later and reads it at once, which fetches nothing', async () => {
    const { openTabs, openTab, count, server } = createSite()
    await openTabs(1, count)
    const late = openTab()
    late.get(count).watch()
    await settle()
    expect([late.get(count).value, server.requests]).toEqual([2, []])
  })

  test('is fetched without delay by a tab that is alone', async () => {
    const { openTab, count, server } = createSite()
    openTab().get(count).watch()
    await advance(0)
    expect(server.requests).toEqual(['count'])
  })

  test("is kept under its own key of another tab's dependencies", async () => {
    const { openTabs } = createSite()
    const fetcher = recorded(({ deps }) => `in ${deps[0]}`)
    const weather = field('weather', query({ deps: (s) => [s.town ?? 'Ayr'], fetch: fetcher }))
    const [first, second] = await openTabs(2, weather)
    first.store.setState({ town: 'Ely' })
    await settle()
    expect(second.get(weather).value).toBe('in Ayr')
    second.store.setState({ town: 'Ely' })
    await settle()
    expect([second.get(weather).value, fetcher.calls.length]).toEqual(['in Ely', 2])
  })

  test('that follows from an older upstream value than a tab has is not taken for the new one', async () => {
    const { openTabs, count, endpoint } = createSite()
    const double = field(
      'double',
      query({ deps: () => [count], fetch: endpoint('double', ({ deps }) => deps[0] * 2) }),
    )
    const [first, second] = await openTabs(2)
    first.get(double).load()
    await advance(LATENCY * 1.5)
    second.get(double).watch()
    await advance(LATENCY / 2)
    second.get(count).setValue(5)
    await settle()
    expect(second.get(double).value).toBe(10)
  })

  test('of pages reaches the others with its cursors', async () => {
    const { openTabs } = createSite()
    const fetcher = recorded(({ cursor }) => `page ${cursor}`)
    const pages = field(
      'pages',
      infiniteQuery({ fetch: fetcher, firstCursor: 0, nextCursor: (_, { cursor }) => cursor + 1 }),
    )
    const tabs = await openTabs(2, pages)
    for (const tab of tabs) {
      tab.get(pages).loadNext()
      await settle()
    }
    expect([valuesOf(tabs, pages), fetcher.calls.length]).toEqual([
      Array(2).fill(['page 0', 'page 1', 'page 2']),
      3,
    ])
  })

  test('of a batch is asked for once, in one request', async () => {
    const { openTabs } = createSite()
    const fetchMany = recorded((ids) => ids.map((id) => ({ id })))
    const owner = field('owner', queryFamily(batched(fetchMany, { keyOf: (found) => found.id })))
    const tabs = await openTabs(3, ...[1, 2, 3].map(owner.at))
    expect([fetchMany.calls.map((call) => call.args[0]), valuesOf(tabs, owner.at(3))]).toEqual([
      [[1, 2, 3]],
      Array(3).fill({ id: 3 }),
    ])
  })

  test('with an interval is refetched by one tab each time', async () => {
    const { openTabs, endpoint, server } = createSite()
    await openTabs(3, field('clock', query({ fetch: endpoint('clock', Date.now), refetchInterval: 1000 })))
    await advance(5000)
    expect(server.requests).toHaveLength(5)
  })

  test('of a stream is not put over what a tab has from its own', async () => {
    const { openTabs } = createSite()
    const source = handFed()
    const news = field('news', stream({ fetch: source }))
    const tabs = await openTabs(2, news)
    await source.opened[0].send(1)
    await source.opened[0].send(2)
    await advance(5)
    await source.opened[1].send(1)
    await settle()
    expect(tabs[0].get(news).value).toBe(2)
    tabs[1].get(news).setValue(7)
    await settle()
    expect(tabs[0].get(news).value).toBe(7)
  })

  test.each([
    ['a function', () => () => 'called'],
    ['an instance of URL', () => new URL('https://example.test')],
  ])('that holds %s is not sent, with one warning, and each tab fetches its own', async (cause, make) => {
    const warnings = captureConsole('warn')
    const { openTabs } = createSite()
    const fetcher = recorded(() => ({ part: make() }))
    const odd = field('odd', query({ fetch: fetcher }))
    const tabs = await openTabs(2, odd)
    tabs[0].get(odd).trigger()
    await settle()
    expect(fetcher.calls).toHaveLength(3)
    expect(valuesOf(tabs, odd).map(({ part }) => part.constructor)).toEqual(Array(2).fill(make().constructor))
    expect(warnings).toEqual(Array(2).fill(expect.stringContaining(`the value of "odd" holds ${cause}`)))
  })

  test('keeps its Dates, Maps, Sets and bigints', async () => {
    const { openTabs, count } = createSite()
    const value = { born: new Date(5), toys: new Map([[1n, new Set(['ball'])]]) }
    const tabs = await openTabs(2, count)
    tabs[0].get(count).setValue(value)
    await settle()
    expect(tabs[1].get(count).value).toEqual(value)
  })

  test('that is stale as soon as it comes still serves the tabs that waited for it', async () => {
    const { openTabs, endpoint, server } = createSite()
    const eager = field('eager', query({ fetch: endpoint('eager', () => 1), staleTime: 0 }))
    const tabs = await openTabs(3)
    const loads = tabs.map((tab) => tab.get(eager).load())
    await settle()
    expect([await Promise.all(loads), server.requests]).toEqual([[1, 1, 1], ['eager']])
  })
})

describe('a tab that waits for another to fetch', () => {
  test.each([
    ['fails', (_, call) => call.reject(statusError(404)), 500],
    ['stops', (tab) => tab.stop(), 500],
    ['hangs', () => {}, 5000],
  ])('fetches itself if that one %s', async (_, end, wait) => {
    const { openTabs } = createSite()
    const fetcher = manual()
    const slow = field('slow', query({ fetch: fetcher }))
    const [first, second] = await openTabs(2, slow)
    expect(fetcher.calls).toHaveLength(1)
    end(first, fetcher.last)
    await advance(wait)
    fetcher.last.resolve('own')
    await settle()
    expect([second.get(slow).value, fetcher.calls.length]).toEqual(['own', 2])
  })

  test('does not wait if its user asks, and the older reply undoes nothing', async () => {
    const { openTabs } = createSite()
    const fetcher = manual()
    const slow = field('slow', query({ fetch: fetcher }))
    const tabs = await openTabs(2, slow)
    tabs[1].get(slow).trigger()
    await advance(0)
    fetcher.calls[1].resolve('new')
    fetcher.calls[0].resolve('old')
    await settle()
    expect(valuesOf(tabs, slow)).toEqual(['new', 'new'])
  })
})

describe('an edit', () => {
  test.each(['setValue', 'update'])(
    'by %s reaches the others in one message, and nothing is fetched',
    async (method) => {
      const { openTabs, count, server, messages } = createSite()
      const tabs = await openTabs(3, count)
      tabs[1].get(count)[method]((value) => value + 5)
      await settle()
      expect([valuesOf(tabs, count), server.requests, messages().length]).toEqual([[7, 7, 7], [], 1])
    },
  )

  test('made in each of three tabs at once ends with the value that one of them then fetches', async () => {
    const { openTabs, count, server } = createSite()
    const tabs = await openTabs(3, count)
    for (const [index, tab] of tabs.entries()) tab.get(count).update(() => 10 + index)
    await settle()
    expect([valuesOf(tabs, count), server.requests]).toEqual([[2, 2, 2], ['count']])
  })

  test("is not undone by another tab's reply that was on its way", async () => {
    const { openTabs, count, server } = createSite()
    const tabs = await openTabs(2, count)
    tabs[0].get(count).trigger()
    await advance(LATENCY / 2)
    server.dogs.pop()
    tabs[1].get(count).update(() => 1)
    await settle()
    expect(valuesOf(tabs, count)).toEqual([1, 1])
  })
})

describe('a write', () => {
  test('has three tabs that show one list refetch it once', async () => {
    const { openTabs, list, add, server } = createSite()
    const tabs = await openTabs(3, list)
    tabs[2].get(add).trigger('Pip')
    await settle()
    expect([valuesOf(tabs, list).map(names), server.requests]).toEqual([
      Array(3).fill(['Rex', 'Fido', 'Pip']),
      ['add', 'list'],
    ])
  })

  test('refetches a query that lists it, though the writing tab has never bound that', async () => {
    const { openTabs, list, add, server } = createSite()
    const [writer, ...readers] = await openTabs(3)
    for (const tab of readers) tab.get(list).watch()
    await settle()
    writer.get(add).trigger('Pip')
    await settle()
    expect([valuesOf(readers, list).map((dogs) => dogs.length), server.requests]).toEqual([
      [3, 3],
      ['list', 'add', 'list'],
    ])
  })

  test('makes stale a value that waits for its field', async () => {
    const { openTabs, count, server, endpoint } = createSite()
    const drop = field(
      'drop',
      effect(
        endpoint('drop', () => server.dogs.pop()),
        { invalidates: () => [count] },
      ),
    )
    const [first, second] = await openTabs(2)
    first.get(count).load()
    await settle()
    first.get(drop).trigger()
    await settle()
    second.get(count).watch()
    await settle()
    expect(valuesOf([first, second], count)).toEqual([1, 1])
  })

  test('makes stale a waiting value whose query lists it, though no open tab has bound either', async () => {
    const { openTabs, list, add } = createSite()
    const [fetcher, writer, reader] = await openTabs(3)
    fetcher.get(list).load()
    await settle()
    fetcher.stop()
    writer.get(add).trigger('Pip')
    await settle()
    reader.get(list).watch()
    await settle()
    expect(names(reader.get(list).value)).toEqual(['Rex', 'Fido', 'Pip'])
  })

  test('that invalidates one key refetches that key alone', async () => {
    const { openTabs, detail, server } = createSite()
    const touch = field(
      'touch',
      effect(async () => {}, { invalidates: () => [detail.at(2)] }),
    )
    const [writer, reader] = await openTabs(2)
    for (const id of [1, 2]) reader.get(detail.at(id)).watch()
    await settle()
    server.requests.length = 0
    writer.get(touch).trigger()
    await settle()
    expect(server.requests).toEqual(['detail'])
  })

  test.each([
    ['populates', { populate: (total, _, { patch }) => patch(counted, () => total) }],
    ['only has an optimistic change', {}],
  ])('that %s ends with the same value in every tab, and nothing is fetched', async (_, options) => {
    const { openTabs, server, endpoint } = createSite()
    counted = field('counted', query({ fetch: endpoint('counted', () => server.dogs.length) }))
    const grow = field(
      'grow',
      effect(
        endpoint('grow', () => server.dogs.push({})),
        {
          optimistic: (_input, { patch }) => patch(counted, (total) => total + 1),
          ...options,
        },
      ),
    )
    const tabs = await openTabs(2, counted)
    tabs[0].get(grow).trigger()
    await settle()
    expect([valuesOf(tabs, counted), server.requests]).toEqual([[3, 3], ['grow']])
  })
  let counted = null

  test("never shows twice, though another tab's reply already has it", async () => {
    const { openTabs, count, server, endpoint } = createSite()
    const grow = field(
      'grow',
      effect(
        async () => {
          await endpoint('grow', () => server.dogs.push({}))()
          await endpoint('more', () => {})()
        },
        { optimistic: (_, { patch }) => patch(count, (total) => total + 1) },
      ),
    )
    const [writer, other] = await openTabs(2, count)
    writer.get(grow).trigger()
    const seen = new Set()
    writer.get(count).watch(({ value }) => seen.add(value))
    other.get(count).trigger()
    await settle()
    expect([[...seen], other.get(count).value]).toEqual([[3], 3])
  })

  test('in an outbox shows in every tab while offline, and then is refetched once', async () => {
    const { openTabs, count, server, endpoint, outbox } = createSite()
    const grow = field(
      'grow',
      effect(
        endpoint('grow', () => server.dogs.push({})),
        {
          outbox,
          optimistic: (_, { patch }) => patch(count, (total) => total + 1),
          invalidates: () => [count],
        },
      ),
    )
    const tabs = await openTabs(3, count)
    for (const tab of tabs) tab.get(grow)
    server.isDown = true
    for (const tab of tabs) tab.get(grow).trigger()
    await settle()
    expect(valuesOf(tabs, count)).toEqual([5, 5, 5])
    server.isDown = false
    await advance(10_000)
    expect([valuesOf(tabs, count), server.requests]).toEqual([
      [5, 5, 5],
      ['grow', 'grow', 'grow', 'count'],
    ])
  })
})

describe('a change that is pending in one tab shows once in each', () => {
  async function withPendingChange(isStored, defaults?) {
    const site = createSite()
    const write = manual()
    const optimistic = (_, { patch }) => patch(site.count, (total) => total + 1)
    const grow = field('grow', effect(write, { optimistic, outbox: isStored ? site.outbox : undefined }))
    const tabs = [site.openTab(undefined, defaults), site.openTab(undefined, defaults)]
    for (const tab of tabs) tab.get(site.count).watch()
    for (const tab of tabs) tab.get(grow)
    await settle()
    tabs[0].get(grow).trigger()
    await settle()
    site.server.dogs.push({ id: 3 })
    const seen = new Set()
    for (const tab of tabs) tab.get(site.count).watch(({ value }) => seen.add(value))
    return { ...site, tabs, write, seen }
  }

  test('when the other is handed a value that has it', async () => {
    const { tabs, count, write, seen } = await withPendingChange(false)
    hydrate(tabs[1].store, {
      count: { doggedQuery: 1, entries: [{ key: '[]', value: 3, updatedAt: Date.now() }] },
    })
    await settle()
    write.last.resolve()
    await settle()
    expect([valuesOf(tabs, count), Math.max(...seen)]).toEqual([[3, 3], 3])
  })

  test.each([0, 1])('when tab %i sets a value just as the stored call succeeds', async (index) => {
    const { tabs, count, write, seen } = await withPendingChange(true)
    write.last.resolve()
    tabs[index].get(count).setValue((total) => total)
    await settle()
    expect([valuesOf(tabs, count), [...seen]]).toEqual([[3, 3], [3]])
  })

  test('when a push comes over a value that the app has set, and nothing is cached for long', async () => {
    const { tabs, count, write, seen } = await withPendingChange(true, { gcTime: 0 })
    tabs[1].get(count).setValue(2)
    await advance(1000)
    tabs[1].get(count).update(() => 3)
    await settle()
    write.last.resolve()
    await settle()
    expect([valuesOf(tabs, count), [...seen]]).toEqual([[3, 3], [3]])
  })
})

test('marking stale in every tab at once is one request, and then the tabs fall silent', async () => {
  const { openTabs, count, server, messages } = createSite()
  const tabs = await openTabs(3, count)
  for (const tab of tabs) markQueriesStale(tab.store)
  await settle()
  const posted = messages().length
  await advance(60_000)
  expect([server.requests, messages().length]).toEqual([['count'], posted])
})

test('marking everything stale reaches a field that only another tab has bound', async () => {
  const { openTabs, count, server } = createSite()
  const [idle] = await openTabs(1)
  await openTabs(1, count)
  markQueriesStale(idle.store)
  await settle()
  expect(server.requests).toEqual(['count'])
})
