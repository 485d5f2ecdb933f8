import 'fake-indexeddb/auto'
import { disposeQueries } from 'dogged-query'
import { afterEach, expect, it, vi } from 'vitest'
import { captureReports } from '../connection/harness.js'
import { PATIENTLY } from '../sse/serve.js'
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

it('lets a store be made where there is no IndexedDB, and rejects its calls unsent', async () => {
  captureReports()
  vi.stubGlobal('indexedDB', undefined)
  const server = createServer()
  const { store } = openPage(server, undefined, { name: 'on a server' })
  await expect(store.now.add.trigger('Bo')).rejects.toThrow()
  expect(server.received).toEqual([])
})
