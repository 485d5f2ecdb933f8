import 'fake-indexeddb/auto'
import { disposeQueries, resetQueries } from 'dogged-query'
import { IDBFactory } from 'fake-indexeddb'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { captureReports, httpError } from '../connection/harness.js'
import { PATIENTLY } from '../sse/serve.js'
import { createLocalStorage } from '../support/storage'
import { createServer, openPage } from './kennel.js'

vi.setConfig({ testTimeout: 30_000 })
afterEach(() => {
  vi.unstubAllGlobals()
  vi.restoreAllMocks()
})

it('keeps calls in IndexedDB by default, and sends them after a reload', async () => {
  const neverAnswers = vi.fn(() => new Promise(() => {}))
  const before = openPage({ ...createServer(), add: neverAnswers })
  before.store.now.add.trigger('Bo')
  await vi.waitUntil(() => neverAnswers.mock.calls.length, PATIENTLY)
  disposeQueries(before.store)

  const server = createServer()
  await openPage(server).store.now.add.trigger('Cy')
  expect(server.names()).toEqual(['Bo', 'Cy'])
  expect(server.received[0].idempotencyKey).toBe(neverAnswers.mock.calls[0][1].idempotencyKey)
})

it.each([
  ['there is no IndexedDB', undefined],
  [
    'IndexedDB is denied',
    {
      open() {
        throw new DOMException('The page is sandboxed', 'SecurityError')
      },
    },
  ],
])('sends calls from memory where %s, with one warning', async (_name, indexedDB) => {
  const reports = captureReports()
  vi.stubGlobal('indexedDB', indexedDB)
  const server = createServer()
  const { store } = openPage(server, undefined, { name: 'unstored' })
  const calls = ['Bo', 'Cy'].map((name) => store.now.add.trigger(name))
  expect(await Promise.all(calls)).toEqual(['saved Bo', 'saved Cy'])
  expect(await Promise.all(calls.map((call) => call.stored))).toEqual([false, false])
  expect(reports).toEqual([expect.stringContaining('the outbox "unstored"')])
})

describe('on a database of its own', () => {
  beforeEach(() => {
    vi.stubGlobal('indexedDB', new IDBFactory())
  })

  const offline = () => ({ ...createServer(), add: () => new Promise(() => {}) })

  it('stores each call with strict durability', async () => {
    const transaction = vi.spyOn(IDBDatabase.prototype, 'transaction')
    await openPage(offline()).store.now.add.trigger('Bo').stored
    expect(transaction).toHaveBeenCalledWith('outbox', 'readwrite', { durability: 'strict' })
  })

  it('opens a connection again that the browser has closed', async () => {
    const transaction = vi.spyOn(IDBDatabase.prototype, 'transaction')
    const { store } = openPage(createServer())
    await store.now.add.trigger('Bo')
    transaction.mock.contexts.at(-1).close()
    expect(await store.now.add.trigger('Cy').stored).toBe(true)
  })

  it('lets the app delete the database, and then makes a new one', async () => {
    const { store } = openPage(createServer())
    await store.now.add.trigger('Bo')
    await new Promise((resolve, reject) => {
      Object.assign(indexedDB.deleteDatabase('dogged-query'), { onsuccess: resolve, onblocked: reject })
    })
    expect(await store.now.add.trigger('Cy').stored).toBe(true)
  })

  describe('that is full once it has a call', () => {
    /** Gives a page whose call is in flight. */
    async function sendFromFullDatabase() {
      vi.stubGlobal('localStorage', createLocalStorage())
      const { put } = IDBObjectStore.prototype
      vi.spyOn(IDBObjectStore.prototype, 'put')
        .mockImplementation(() => {
          throw new DOMException('The quota is used up', 'QuotaExceededError')
        })
        .mockImplementationOnce(put)
      const neverAnswers = vi.fn(() => new Promise(() => {}))
      const { store } = openPage({ ...createServer(), add: neverAnswers })
      expect(await store.now.add.trigger('Bo').stored).toBe(true)
      await vi.waitUntil(() => neverAnswers.mock.calls.length, PATIENTLY)
      return store
    }

    it('still tells the next page that the call has been sent, so a 409 is no refusal', async () => {
      disposeQueries(await sendFromFullDatabase())
      const server = createServer()
      const add = vi.fn(server.add).mockRejectedValueOnce(httpError(409))
      const onSettled = vi.fn()
      openPage({ ...server, add }, undefined, { onSuccess: onSettled, onError: onSettled })
      await vi.waitUntil(() => onSettled.mock.calls.length, PATIENTLY)
      expect([server.names(), localStorage.texts.size]).toEqual([['Bo'], 0])
    })

    it('leaves nothing of the call in localStorage after a logout', async () => {
      const store = await sendFromFullDatabase()
      const hasNote = () => [...localStorage.texts.values()].some((text) => text.includes('sentAt'))
      expect(hasNote()).toBe(true)
      captureReports()
      resetQueries(store)
      expect(hasNote()).toBe(false)
    })
  })

  it('gives a blob, a form, a date, a map and a set back after a reload', async () => {
    const form = new FormData()
    form.append('tag', 'good')
    form.append('tag', 'dog')
    const rest = { born: new Date(5), toys: new Set(['ball']), walks: new Map([[1n, 'park']]) }
    const before = openPage(offline())
    await before.store.now.add.trigger({ photo: new Blob(['pixels'], { type: 'image/png' }), form, ...rest })
      .stored
    disposeQueries(before.store)

    const server = createServer()
    openPage(server)
    const { name: input } = await vi.waitUntil(() => server.received[0], PATIENTLY)
    expect(input).toMatchObject(rest)
    expect([input.photo.type, await input.photo.text()]).toEqual(['image/png', 'pixels'])
    expect(input.form.getAll('tag')).toEqual(['good', 'dog'])
  })
})
