import { connection, fetchJson, query } from 'dogged-query'
import { expect, it, vi } from 'vitest'
import { PATIENTLY, serve } from '../sse/serve.js'
import { makeStore, viaApi } from './harness.js'

vi.setConfig({ testTimeout: 30_000 })

const JSON_TYPE = { 'Content-Type': 'application/json' }

it.each([
  [
    'a captive portal',
    (response) => response.writeHead(200, { 'Content-Type': 'text/html' }).end('<h1>Sign in</h1>'),
  ],
  ['a reset socket', (response) => response.destroy()],
  [
    'a body cut short',
    (response) => response.writeHead(200, JSON_TYPE).write('["Re', () => response.destroy()),
  ],
  ['a 503', (response) => response.writeHead(503).end()],
])('treats %s as an outage, keeps the last good value and recovers', async (_name, fault) => {
  let dogs = ['Rex']
  const { url } = await serve((response) =>
    dogs ? response.writeHead(200, JSON_TYPE).end(JSON.stringify(dogs)) : fault(response),
  )
  const store = makeStore(
    () => ({
      api: connection({ retryIntervals: [10, 10] }),
      dogs: query(({ signal }) => fetchJson(url, { signal }), undefined, { retry: false }),
    }),
    viaApi,
  )
  await store.now.dogs.load()
  dogs = undefined
  const refresh = store.now.dogs.trigger()
  await vi.waitUntil(() => store.now.api.status === 'offline', PATIENTLY)
  expect(store.now.dogs).toMatchObject({ value: ['Rex'], error: undefined, isFetching: true })
  dogs = ['Rex', 'Bo']
  await expect(refresh).resolves.toEqual(['Rex', 'Bo'])
  expect(store.now.api.status).toBe('online')
})
