import 'fake-indexeddb/auto'
import { disposeQueries, effect, query, resetQueries } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { IDBFactory } from 'fake-indexeddb'
import { beforeEach, describe, expect, it, vi } from 'vitest'
import {
  advance,
  captureReports,
  makeStore,
  networkError,
  sleep,
  withFakeClock,
} from '../connection/harness.js'
import { installBrowser } from '../support/browser'
import { createLocalStorage } from '../support/storage'
import { createShelter, never, tapChannel } from './shelter.js'

withFakeClock()

let browser = null
beforeEach(() => {
  browser = installBrowser()
})

it("a call that another tab makes as the logout happens is not sent as the next user's", async () => {
  const { server, storage, open } = createShelter()
  server.fault = networkError
  const slowly = { ...storage, entries: () => sleep(300).then(storage.entries) }
  const leaving = open({ outbox: { storage: slowly } })
  const deliver = browser.holdMessages()
  const other = open()
  await advance(1000)
  await other.add('Bo')
  resetQueries(leaving.store)
  await advance(10)
  server.fault = undefined
  deliver()
  await advance(10_000)
  expect([server.dogs, storage.size(), leaving.now.add.pending]).toEqual([['Rex'], 0, []])
})

it.each([
  ['stored', 1000],
  ['being stored', 10],
])('a tab that opens just after a logout does not send a call that was %s by then', async (_name, delay) => {
  const { server, storage, open } = createShelter()
  const { set, del } = storage
  storage.set = (key, text) => set(key, text).then(() => sleep(300))
  storage.del = (key) => sleep(300).then(() => del(key))
  server.fault = networkError
  const leaving = open()
  await leaving.add('Bo')
  await advance(delay)
  resetQueries(leaving.store)
  server.fault = undefined
  const { entries } = storage
  storage.entries = () => entries().then((list) => sleep(5).then(() => list))
  await open().add('Cy')
  await advance(10_000)
  expect([server.dogs, storage.size()]).toEqual([['Rex', 'Cy'], 0])
})

it('a logout reaches the other tabs where there are no Web Locks', async () => {
  vi.stubGlobal('navigator', {})
  const { server, open } = createShelter()
  server.fault = networkError
  const [leaving, other] = [open(), open()]
  await other.add('Bo')
  resetQueries(leaving.store)
  await advance(10)
  server.fault = undefined
  await advance(10_000)
  expect([server.dogs, other.now.add.pending]).toEqual([['Rex'], []])
})

it('a record that cannot be deleted does not keep a logout from deleting the rest', async () => {
  const reports = captureReports()
  const { server, storage, open } = createShelter()
  server.fault = networkError
  const tab = open()
  await tab.add('Al', 'Bo', 'Cy')
  const [first] = storage.texts.keys()
  storage.fault = (method, key) => method === 'del' && key === first && new Error('The disk is busy')
  resetQueries(tab.store)
  await advance(5000)
  expect([storage.inputs(), reports[0]]).toEqual([['Al'], expect.stringContaining('The disk is busy')])
  storage.fault = server.fault = undefined
  open()
  await advance(100)
  expect([storage.size(), server.dogs]).toEqual([0, ['Rex']])
})

it("a tab that learns of a logout only from the storage drops its calls, and not the next user's", async () => {
  const { server, storage, open } = createShelter()
  server.fault = networkError
  const onLogout = vi.fn()
  const idle = open({ defaults: { onLogout } })
  browser.holdMessages()
  const [al] = await idle.add('Al')
  idle.freeze()
  const next = open()
  await advance(1000)
  resetQueries(next.store)
  await next.add('Bo')
  await next.close()
  idle.thaw()
  await advance(5000)
  expect([storage.inputs(), idle.now.add.pending, al.error.name]).toEqual([['Bo'], ['Bo'], 'AbortError'])
  expect(onLogout).toHaveBeenCalledOnce()
})

it("a call that a closing tab stores just after another's logout is deleted by whoever reads it", async () => {
  const { server, storage, open } = createShelter()
  const leaving = open()
  const late = open({
    outbox: {
      storage: {
        ...storage,
        set: (key, text) =>
          sleep(50)
            .then(() => storage.set(key, text))
            .then(never),
      },
    },
  })
  browser.holdMessages()
  await late.add('Bo')
  resetQueries(leaving.store)
  await Promise.all([leaving.close(), late.close()])
  await advance(100)
  expect(storage.inputs()).toEqual(['Bo'])
  open()
  await advance(100)
  expect([server.names(), storage.size()]).toEqual([[], 0])
})

it.each([
  ['an outbox', true],
  ['no outbox', false],
])('dropping 1,000 layers with %s runs no updater again', async (_name, isStored) => {
  const { storage } = createShelter()
  const update = vi.fn((count) => count + 1)
  const open = () =>
    makeStore(() => ({
      add: effect(never, {
        outbox: isStored ? createOutbox({ name: 'kennel', storage, owner: () => 'ann' }) : undefined,
        optimistic: (_input, { state, patch }) => patch(state.count, update),
      }),
      count: query(async () => 0, undefined, { initialValue: 0 }),
    }))
  const tabs = [open(), open()]
  for (let call = 0; call < 1000; call++) tabs[0].now.add.trigger(call)
  await advance(100)
  expect(tabs.map(({ now }) => now.count.value)).toEqual([1000, isStored ? 1000 : 0])
  update.mockClear()
  resetQueries(tabs[0])
  await advance(100)
  expect([update.mock.calls.length, tabs[1].now.count.value, storage.size()]).toEqual([
    0,
    isStored ? undefined : 0,
    0,
  ])
})

describe('with the default storage', () => {
  /** Opens a tab on IndexedDB, which takes turns of the event loop that the fake clock has to give it. */
  async function openTab({ open }) {
    const tab = open({ outbox: { storage: undefined } })
    await advance(100)
    return tab
  }

  beforeEach(() => {
    vi.stubGlobal('indexedDB', new IDBFactory())
    vi.stubGlobal('localStorage', createLocalStorage())
  })

  it('a logout holds though its page is gone before any record has been deleted', async () => {
    const shelter = createShelter()
    shelter.server.fault = networkError
    const leaving = await openTab(shelter)
    await leaving.add('Al', 'Bo')
    await advance(100)
    const frozen = vi.spyOn(IDBDatabase.prototype, 'transaction').mockImplementation(() => {
      throw new Error('The page is gone')
    })
    captureReports()
    resetQueries(leaving.store)
    disposeQueries(leaving.store)
    await advance(100)
    frozen.mockRestore()
    shelter.server.fault = undefined
    const next = await openTab(shelter)
    await next.add('Cy')
    await advance(1000)
    await openTab(shelter)
    expect(shelter.server.dogs).toEqual(['Rex', 'Cy'])
  })

  it('a logout holds though the app clears localStorage and leaves in the same tick', async () => {
    const shelter = createShelter()
    shelter.server.fault = networkError
    const leaving = await openTab(shelter)
    await leaving.add('Al')
    await advance(100)
    resetQueries(leaving.store)
    localStorage.clear()
    const gone = vi.spyOn(IDBDatabase.prototype, 'transaction').mockImplementation(() => {
      throw new Error('The page is gone')
    })
    captureReports()
    await leaving.close()
    gone.mockRestore()
    shelter.server.fault = undefined
    await openTab(shelter)
    expect(shelter.server.dogs).toEqual(['Rex'])
  })

  it('a page that comes back from the back-forward cache, and was never told of a logout, sends nothing', async () => {
    const shelter = createShelter()
    shelter.server.fault = networkError
    const cached = await openTab(shelter)
    const deliver = browser.holdMessages()
    await cached.add('Al')
    await advance(100)
    cached.freeze()
    const other = await openTab(shelter)
    resetQueries(other.store)
    await advance(1000)
    shelter.server.fault = undefined
    deliver({ areLost: true })
    cached.thaw()
    await advance(10_000)
    expect([shelter.server.dogs, cached.now.add.pending]).toEqual([['Rex'], []])
  })
})

it("a call that waits for a slow storage is stamped before another tab's logout, and so is not sent", async () => {
  const { server, storage, open } = createShelter()
  const leaving = open()
  const slowly = {
    ...storage,
    entries: () => sleep(300).then(storage.entries),
    // The tab closes before it can announce the record.
    set: (key, text) => storage.set(key, text).then(never),
  }
  const frozen = open({ outbox: { storage: slowly } })
  browser.holdMessages()
  await frozen.add('Bo')
  frozen.freeze()
  resetQueries(leaving.store)
  await advance(1000)
  await frozen.close()
  // Word of a new tab has the others read the storage again.
  tapChannel().post({ type: 'changed' })
  await advance(10_000)
  expect([server.dogs, storage.size()]).toEqual([['Rex'], 0])
})
