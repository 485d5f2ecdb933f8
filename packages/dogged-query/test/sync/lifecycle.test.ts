import { disposeQueries, query, resetQueries } from 'dogged-query'
import { syncTabs } from 'dogged-query/tabs'
import { describe, expect, test, vi } from 'vitest'
import { persist } from 'zustand/middleware'
import { advance } from '../support/clock'
import { captureConsole } from '../support/console'
import { storeOf } from '../support/store'
import { createSite, LATENCY, names, renamed, settle, withTabs } from './site'

withTabs()

describe('a logout', () => {
  test('in one tab empties the others, and calls their `onLogout` once', async () => {
    const { openTab, list, search, dogs } = createSite()
    const calls = [vi.fn(), vi.fn(), vi.fn()]
    const tabs = calls.map((onLogout) => openTab({ onLogout }))
    for (const tab of tabs) tab.get(list).load()
    tabs[0].get(search).load()
    await settle()
    resetQueries(tabs[0].store)
    await settle()
    expect(tabs.flatMap((tab) => [list, search, dogs.at(1)].map((one) => tab.get(one).value))).toEqual(
      Array(9).fill(undefined),
    )
    expect(calls.map((call) => call.mock.calls.length)).toEqual([0, 1, 1])
  })

  test.each([
    ['at once', (logOut) => logOut()],
    ['after a request', (logOut) => new Promise((done) => setTimeout(done, 50)).then(logOut)],
  ])('that `onLogout` makes again %s does not come back', async (_, when) => {
    const { openTab, messages } = createSite()
    const tabs = [0, 1].map((index) =>
      openTab({ onLogout: () => when(() => resetQueries(tabs[index].store)) }),
    )
    await settle()
    resetQueries(tabs[0].store)
    await settle()
    expect(messages('sync').filter(({ type }) => type === 'logout')).toHaveLength(1)
  })

  test('is not undone by what another tab has posted, or is fetching, before it hears', async () => {
    const { openTabs, list, count, dogs } = createSite()
    const [first, second] = await openTabs(2)
    for (const tab of [first, second]) tab.get(list).load()
    await settle()
    second.get(count).load()
    await advance(LATENCY / 2)
    resetQueries(first.store)
    second.get(list).update((all) => all.slice(1))
    second.get(dogs.at(2)).update(renamed('Spot'))
    second.get(count).cancel()
    await settle()
    expect(
      [first, second].flatMap((tab) => [list, count, dogs.at(2)].map((one) => tab.get(one).value)),
    ).toEqual(Array(6).fill(undefined))
  })

  test('drops the queued writes of every tab', async () => {
    const { openTabs, queueLike, server } = createSite()
    const tabs = await openTabs(2)
    server.isDown = true
    for (const tab of tabs) tab.get(queueLike).trigger()
    await settle()
    resetQueries(tabs[1].store)
    await settle()
    server.isDown = false
    await advance(10_000)
    expect([tabs[0].get(queueLike).pending, server.requests]).toEqual([[], []])
  })

  test('leaves the tabs in step, with one that opens in the same instant too', async () => {
    const { openTabs, openTab, count } = createSite()
    const tabs = await openTabs(2, count)
    resetQueries(tabs[0].store)
    resetQueries(tabs[0].store)
    tabs.push(openTab())
    await settle()
    for (const [index, tab] of tabs.entries()) {
      tab.get(count).setValue(index)
      await settle()
      expect(tabs.map((one) => one.get(count).value)).toEqual([index, index, index])
    }
  })

  test('from before a page opened leaves its values, if a tab that had not heard has only greeted it', async () => {
    const { count, holdMessages } = createSite()
    const open = () => {
      const store = storeOf(() => ({}))
      syncTabs(store, { name: 'kennel' })
      return store
    }
    resetQueries(open())
    await settle()
    const release = holdMessages()
    const store = open()
    await settle()
    count(store.getState()).setValue(5)
    open()
    await settle()
    release()
    await settle()
    expect(count(store.getState()).value).toBe(5)
  })

  test('that a tab first finds in the storage calls its `onLogout` once', async () => {
    createSite()
    let saved = null
    const storage = {
      getItem: () => saved,
      setItem: (_, next) => {
        saved = structuredClone(next)
      },
      removeItem() {},
    }
    const stores = [0, 1].map(() =>
      storeOf(persist(() => ({ count: query(async () => 1) }), { name: 'kennel', storage })),
    )
    const onLogout = vi.fn()
    for (const store of stores) syncTabs(store, { name: 'kennel', onLogout })
    await settle()
    resetQueries(stores[0])
    stores[1].persist.rehydrate()
    await settle()
    expect(onLogout).toHaveBeenCalledTimes(1)
  })

  test('goes on if `onLogout` throws, which is reported', async () => {
    const errors = captureConsole('error')
    const { openTab, count } = createSite()
    const tabs = [openTab(), openTab({ onLogout: () => Promise.reject(new Error('no route')) })]
    await settle()
    resetQueries(tabs[0].store)
    await settle()
    tabs[0].get(count).setValue(1)
    await settle()
    resetQueries(tabs[1].store)
    await settle()
    expect([errors, tabs[0].get(count).value]).toEqual([[expect.stringContaining('no route')], undefined])
  })
})

test('tabs under different names share nothing', async () => {
  const { openTab, count } = createSite()
  const [ann, bob] = [openTab({ name: 'ann' }), openTab({ name: 'bob' })]
  ann.get(count).setValue(1)
  resetQueries(bob.store)
  await settle()
  expect([ann.get(count).value, bob.get(count).value]).toEqual([1, undefined])
})

test('`fields` takes fields and names, and the other queries are neither shared nor made stale', async () => {
  const { openTab, count, list, search, add, server } = createSite()
  const tabs = [openTab({ fields: [count, 'search'] }), openTab({ fields: [count, 'search'] })]
  for (const tab of tabs) for (const one of [count, search, list]) tab.get(one).watch()
  await settle()
  expect(server.requests.toSorted()).toEqual(['count', 'list', 'list', 'search'])
  tabs[0].get(add).trigger('Pip')
  await settle()
  expect(tabs.map((tab) => tab.get(list).value.length)).toEqual([3, 2])
})

test('a store that starts syncing late gives what it has to the others', async () => {
  const { openTabs, count } = createSite()
  const [open] = await openTabs(1)
  const store = storeOf(() => ({}))
  count(store.getState()).setValue(9)
  syncTabs(store, { name: 'kennel' })
  await settle()
  expect(open.get(count).value).toBe(9)
})

describe.each([
  ['stopped', (tab) => tab.stop()],
  ['disposed of', (tab) => disposeQueries(tab.store)],
])('a tab that is %s', (_, end) => {
  test('neither hears nor is heard, and leaves no lock or channel', async () => {
    const { openTabs, count, locks, channels } = createSite()
    const tabs = await openTabs(2, count)
    end(tabs[0])
    tabs[0].stop()
    tabs[0].get(count).setValue(1)
    tabs[1].get(count).setValue(7)
    await settle()
    expect(tabs.map((tab) => tab.get(count).value)).toEqual([1, 7])
    tabs[1].get(count).markStale()
    end(tabs[1])
    await settle()
    const { held, pending } = await locks.query()
    expect([...held, ...pending, ...channels].filter(({ name }) => name.includes('sync'))).toEqual([])
  })
})

test('stopping and starting again at once, as an effect in StrictMode does, keeps the tabs in step', async () => {
  const { openTabs, openTab, count, server } = createSite()
  const [first] = await openTabs(1, count)
  const second = openTab()
  second.stop()
  syncTabs(second.store, { name: 'kennel' })
  second.get(count).watch()
  await settle()
  second.get(count).update((value) => value + 1)
  await settle()
  expect([first.get(count).value, server.requests]).toEqual([3, []])
})

test('without Web Locks each tab fetches, and values and logouts still reach the others', async () => {
  const { openTabs, list, dogs } = createSite()
  vi.stubGlobal('navigator', {})
  const tabs = await openTabs(2, list)
  tabs[0].get(dogs.at(1)).update(renamed('Max'))
  await settle()
  expect(names(tabs[1].get(list).value)).toEqual(['Max', 'Fido'])
  resetQueries(tabs[0].store)
  await advance(1)
  expect(tabs[1].get(list).value).toBeUndefined()
})

test('a run that starts as its page freezes takes no lock that another tab would wait for', async () => {
  const { openTab, count, locks, newPage } = createSite()
  const page = newPage()
  const tab = openTab()
  await settle()
  page.freeze()
  tab.get(count).watch()
  await advance(1)
  expect((await locks.query()).held.filter(({ name }) => name.includes('count'))).toEqual([])
  page.thaw()
  await settle()
  expect(tab.get(count).value).toBe(2)
})

test('a page that is refused every lock fetches for itself', async () => {
  const { openTab, count, locks } = createSite()
  locks.request = () => Promise.reject(new DOMException('No locks', 'SecurityError'))
  const tab = openTab()
  tab.get(count).watch()
  await advance(LATENCY)
  expect(tab.get(count).value).toBe(2)
})

test('a server opens no channel and takes no lock, though it has both', async () => {
  const { count, locks, channels } = createSite()
  vi.stubGlobal('navigator', { locks, userAgent: 'Node.js/24' })
  const stores = [storeOf(() => ({})), storeOf(() => ({}))]
  const stops = stores.map((store) => syncTabs(store, { name: 'kennel' }))
  count(stores[0].getState()).setValue(1)
  await settle()
  expect([count(stores[1].getState()).value, channels.size, (await locks.query()).held]).toEqual([
    undefined,
    0,
    [],
  ])
  expect(stops[0]()).toBeUndefined()
})

test('a message of a kind that this release does not know is passed over', async () => {
  const { openTabs, count } = createSite()
  const [tab] = await openTabs(1, count)
  new BroadcastChannel('dogged-query:tabs:sync:kennel').postMessage({
    type: 'future',
    field: 'count',
    since: 0,
    last: Date.now(),
  })
  await settle()
  expect(tab.get(count)).toMatchObject({ value: 2, status: 'success' })
})

test.each([
  [undefined, 'syncTabs needs a name'],
  [{ name: '' }, 'syncTabs needs a name'],
  [{ name: 'kennel', fields: 'count' }, 'the fields of syncTabs'],
  [{ name: 'kennel', fields: [7] }, 'the fields of syncTabs'],
  [{ name: 'kennel', onLogout: true }, 'onLogout must be a function'],
])('the options %j are refused by name', (options, message) => {
  expect(() =>
    syncTabs(
      storeOf(() => ({})),
      options,
    ),
  ).toThrow(message)
})
