import { connection, disposeQueries, poll, stream } from 'dogged-query'
import { acrossTabs } from 'dogged-query/tabs'
import { beforeEach, describe, expect, it, vi } from 'vitest'
import {
  advance,
  byHand,
  captureReports,
  createBackend,
  httpError,
  makeStore,
  networkError,
  track,
  viaApi,
  withFakeClock,
} from '../connection/harness.js'
import { handFed } from '../live/hand-fed.js'
import { installBrowser } from '../support/browser'
import { captureConsole } from '../support/console'

withFakeClock()

let browser = null
beforeEach(() => {
  browser = installBrowser()
})

/** Long enough for messages to cross, and for the interval of a poll. */
const settle = () => advance(200)

async function openTab({ room = 'a', name = 'feed', make = poll, source = byHand() } = {}) {
  const store = makeStore(
    () => ({
      api: connection(),
      room,
      feed: make(source, (state) => [state.room], { share: acrossTabs(name) }),
    }),
    viaApi,
  )
  const stop = store.now.feed.watch()
  await settle()
  return { store, source, stop }
}

async function openTabs(count, options?) {
  const tabs = []
  while (tabs.length < count) tabs.push(await openTab(options))
  return tabs
}

async function reply(tab, value) {
  await tab.source.last().resolve(value)
  await settle()
}

const field = (tabs, name) => tabs.map((tab) => tab.store.now.feed[name])
const requestCounts = (tabs) => tabs.map((tab) => tab.source.calls.length)

describe('tabs that need the same key', () => {
  it('make one request between eight, and all get its values', async () => {
    const tabs = await openTabs(8)
    expect(field(tabs, 'status')).toEqual(Array(8).fill('loading'))
    await reply(tabs[0], { tick: new Date(5) })
    expect(requestCounts(tabs)).toEqual([2, 0, 0, 0, 0, 0, 0, 0])
    expect(field(tabs, 'value')).toEqual(Array(8).fill({ tick: new Date(5) }))
    expect(field(tabs, 'status')).toEqual(Array(8).fill('success'))
  })

  it('share a stream too', async () => {
    const source = handFed()
    const tabs = await openTabs(3, { make: stream, source })
    await source.last().send('one')
    await settle()
    expect(source.opened).toHaveLength(1)
    expect(field(tabs, 'value')).toEqual(['one', 'one', 'one'])
  })

  it('give a newcomer the present value without waiting for the next', async () => {
    const holder = await openTab()
    await reply(holder, 'one')
    const late = await openTab()
    expect(late.store.now.feed).toMatchObject({ status: 'success', value: 'one' })
    expect(late.source.calls).toEqual([])
  })

  it('settle a load in a tab that does not hold the request', async () => {
    const [holder, other] = await openTabs(2)
    const load = track(other.store.now.feed.load())
    await reply(holder, 'one')
    expect(load.value).toBe('one')
  })

  it('leave the request with a holder that is alive but has no news', async () => {
    const tabs = await openTabs(2)
    await advance(80_000)
    expect(requestCounts(tabs)).toEqual([1, 0])
    expect(field(tabs, 'status')).toEqual(['loading', 'loading'])
  })

  it('all see an outage and the recovery, with one heartbeat between them', async () => {
    const backend = createBackend()
    const tabs = await openTabs(3, { source: backend.endpoint('feed') })
    backend.goDown()
    backend.requests.length = 0
    await advance(11_000)
    expect(backend.requests).toHaveLength(5)
    expect(field(tabs, 'status')).toEqual(['paused', 'paused', 'paused'])
    backend.comeBack()
    await advance(3000)
    expect(field(tabs, 'status')).toEqual(['success', 'success', 'success'])
  })

  it('tell a newcomer of an outage', async () => {
    const holder = await openTab()
    await holder.source.last().reject(networkError())
    expect((await openTab()).store.now.feed.status).toBe('paused')
  })

  it('all end in error, with its HTTP status, when the server refuses', async () => {
    const tabs = await openTabs(3, {
      source: async () => {
        await new Promise((resolve) => setTimeout(resolve, 1000))
        throw httpError(403)
      },
    })
    await advance(10_000)
    expect(field(tabs, 'error').map((error) => error?.status)).toEqual([403, 403, 403])
  })

  it('each make their own request for a value that would arrive different, with one warning', async () => {
    const warnings = captureConsole('warn')
    const tabs = await openTabs(2)
    for (const tab of [...tabs, ...tabs]) await reply(tab, new URL('https://example.test'))
    expect(field(tabs, 'value').map((url) => url.host)).toEqual(['example.test', 'example.test'])
    expect(warnings).toEqual([expect.stringContaining('the value of "feed" holds an instance of URL')])
  })

  it('get each item of a burst, in order', async () => {
    const source = async function* () {
      await new Promise((resolve) => setTimeout(resolve, 1000))
      yield* [1, 2, 3]
      await new Promise(() => {})
    }
    const [, other] = await openTabs(2, { make: stream, source })
    const seen = new Set()
    other.store.now.feed.watch(({ value }) => seen.add(value))
    await advance(1000)
    expect([...seen]).toEqual([1, 2, 3])
  })

  it('have the holder ask again when another marks the value stale', async () => {
    const tabs = await openTabs(2)
    await reply(tabs[0], 'one')
    const outdated = tabs[0].source.last()
    tabs[1].store.now.feed.markStale()
    await settle()
    expect([outdated.signal.aborted, requestCounts(tabs)]).toEqual([true, [3, 0]])
  })

  it.each([0, 1])('all start again after a 404 when tab %i calls retryNow()', async (index) => {
    const backend = createBackend({ latency: 50 })
    const tabs = await openTabs(3, { source: backend.endpoint('feed') })
    backend.goDown(() => httpError(404))
    await advance(1000)
    backend.requests.length = 0
    tabs[index].store.now.feed.retryNow()
    await advance(60_000)
    expect(field(tabs, 'status')).toEqual(['error', 'error', 'error'])
    expect(backend.requests.length).toBeLessThanOrEqual(3)
    backend.comeBack()
    tabs[index].store.now.feed.retryNow()
    await settle()
    expect(field(tabs, 'status')).toEqual(['success', 'success', 'success'])
    expect(new Set(field(tabs, 'value')).size).toBe(1)
  })
})

describe('another tab takes over from the last value', () => {
  it.each([
    ['is disposed of', (tab) => disposeQueries(tab.store)],
    ['loses its last reader', (tab) => tab.stop()],
    ['moves to another key', (tab) => tab.store.setState({ room: 'b' })],
    ['dies without a word', () => browser.locks.releaseAll()],
  ])('when the holder %s', async (_name, leave) => {
    const [holder, ...others] = await openTabs(3)
    await reply(holder, 'one')
    leave(holder)
    await settle()
    expect(requestCounts(others)).toEqual([1, 0])
    expect(others[0].source.last().previous).toBe('one')
    expect(field(others, 'status')).toEqual(['success', 'success'])
    await reply(others[0], 'two')
    expect(field(others, 'value')).toEqual(['two', 'two'])
  })

  it('when the holder freezes, which follows once it thaws', async () => {
    const page = browser.newPage()
    const holder = await openTab()
    browser.newPage()
    const other = await openTab()
    await reply(holder, 'one')
    page.freeze()
    await settle()
    expect([holder.source.last().signal.aborted, other.source.last().previous]).toEqual([true, 'one'])
    await reply(other, 'two')
    page.thaw()
    await settle()
    expect([holder.store.now.feed.value, holder.source.calls.length]).toEqual(['two', 2])
  })

  it('but not one that has stopped needing it', async () => {
    const tabs = await openTabs(3)
    tabs[1].stop()
    await settle()
    tabs[0].stop()
    await settle()
    expect(requestCounts(tabs)).toEqual([1, 0, 1])
  })
})

describe('each tab runs its own request', () => {
  it.each([
    ['keys', { room: 'b' }],
    ['names', { name: 'other' }],
  ])('when their %s differ', async (_name, options) => {
    const tabs = [await openTab(), await openTab(options)]
    await reply(tabs[0], 'one')
    expect(requestCounts(tabs)).toEqual([2, 1])
    expect(field(tabs, 'value')).toEqual(['one', undefined])
  })

  it.each([
    ['Web Locks', {}],
    ['navigator', undefined],
  ])('where there is no %s', async (_name, navigator) => {
    vi.stubGlobal('navigator', navigator)
    const tabs = await openTabs(2)
    await reply(tabs[1], 'two')
    expect(requestCounts(tabs)).toEqual([1, 2])
    expect(field(tabs, 'value')).toEqual([undefined, 'two'])
  })

  it('where the browser refuses locks, as in a sandboxed frame', async () => {
    captureReports()
    browser.locks.request = () => Promise.reject(new DOMException('Access is denied', 'SecurityError'))
    expect(requestCounts(await openTabs(2))).toEqual([1, 1])
  })
})

it('leaves no lock, channel or timer when every tab has been disposed of', async () => {
  const tabs = await openTabs(3)
  await reply(tabs[0], 'one')
  for (const tab of tabs) disposeQueries(tab.store)
  await settle()
  expect(await browser.locks.query()).toEqual({ held: [], pending: [] })
  expect([browser.channels.size, vi.getTimerCount()]).toEqual([0, 0])
})

it.each(['', undefined, 7])('refuses %o as a name', (name) => {
  expect(() => acrossTabs(name)).toThrow(/name/)
})
