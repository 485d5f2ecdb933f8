import { connection, effect, fetchJson, query, SchemaError } from 'dogged-query'
import { createOutbox } from 'dogged-query/outbox'
import { describe, expect, it, vi } from 'vitest'
import { makeStore, viaApi } from '../connection/harness.js'
import { createStorage } from '../outbox/kennel.js'
import { sendJson, serve } from '../support/server.js'

const PATIENTLY = { timeout: 30_000, interval: 5 }

const answering = (type, body) =>
  serve((response) => response.writeHead(200, { 'content-type': type }).end(body))

describe('a 2xx in plain text', () => {
  it.each(['POST', 'put', 'PATCH', 'DELETE'])('to a %s is a success with no result', async (method) => {
    const { url } = await answering('Text/Plain; charset=utf-8', 'Created')
    expect(await fetchJson(url, { method })).toBeUndefined()
    expect(await fetchJson(new Request(url, { method }))).toBeUndefined()
  })

  it('to a write gives its value if that is JSON', async () => {
    const { url } = await answering('text/plain', '{"id":7}')
    expect(await fetchJson(url, { method: 'POST' })).toEqual({ id: 7 })
  })

  it("to a read is taken for a captive portal's, as is a page in reply to a write", async () => {
    const [text, page] = await Promise.all([
      answering('text/plain', 'Sign in'),
      answering('text/html', '<h1>Sign in</h1>'),
    ])
    await expect(fetchJson(text.url)).rejects.toThrow('captive portal')
    await expect(fetchJson(page.url, { method: 'POST' })).rejects.toThrow('captive portal')
  })
})

describe('a schema', () => {
  const schemaOf = (validate) => ({ '~standard': { version: 1, vendor: 'kennel', validate } })
  const issues = [{ message: 'Expected text', path: ['dogs', { key: 0 }, 'name'] }, { message: 'Too many' }]

  it.each([
    ['at once', (name) => ({ value: name.toUpperCase() })],
    ['later', async (name) => ({ value: name.toUpperCase() })],
  ])('that answers %s gives its output', async (_name, validate) => {
    const { url } = await serve((response) => sendJson(response, 'Rex'))
    expect(await fetchJson(url, { schema: schemaOf(validate) })).toBe('REX')
    expect(await fetchJson(url, { schema: Object.assign(() => {}, schemaOf(validate)) })).toBe('REX')
  })

  it('that finds issues throws a SchemaError, which names the address and the first of them', async () => {
    const { url } = await serve((response) => sendJson(response, {}))
    const error = await fetchJson(url, { schema: schemaOf(() => ({ issues })) }).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(SchemaError)
    expect([error.name, error.issues]).toEqual(['SchemaError', issues])
    expect(error.message).toBe(
      `The reply from ${url} does not fit its schema: dogs.0.name: Expected text (and 1 more)`,
    )
  })

  it('is given an empty reply as undefined, and never the body of a failure', async () => {
    const { url } = await serve((response, _request, index) =>
      index ? sendJson(response, {}, 404) : response.end(),
    )
    const validate = vi.fn((value) => ({ value }))
    await fetchJson(url, { schema: schemaOf(validate) })
    await expect(fetchJson(url, { schema: schemaOf(validate) })).rejects.toMatchObject({ status: 404 })
    expect(validate.mock.calls).toEqual([[undefined]])
  })

  it.each([null, {}, { parse() {} }])('that is %o is refused before any request', async (schema) => {
    const { url, requests } = await serve((response) => response.end())
    await expect(fetchJson(url, { schema })).rejects.toThrow('schema')
    expect(requests).toEqual([])
  })

  it('that fails is neither retried nor an outage, and the error names the field that asked', async () => {
    const { url, requests } = await serve((response) => sendJson(response, {}))
    const ask = () => fetchJson(url, { schema: schemaOf(() => ({ issues })) })
    const store = makeStore(
      () => ({
        api: connection(),
        dogs: query(ask),
        count: query(
          async () => 0,
          (state) => [state.dogs],
        ),
        add: effect(ask, { retry: 3 }),
      }),
      viaApi,
    )
    await expect(store.now.count.load()).rejects.toThrow(/^"dogs" failed\. The reply/)
    await expect(store.now.add.trigger()).rejects.toThrow(/^"add" failed\. The reply/)
    expect([requests.length, store.now.api.status]).toEqual([2, 'online'])
  })
})

it('a stored write gets through all that a real server does, with one idempotency key', async () => {
  const anHourAgo = new Date(Date.now() - 3_600_000).toUTCString()
  const replies = [
    (response) => response.destroy(),
    (response) => response.writeHead(409).end(),
    (response) => response.writeHead(522, { 'content-type': 'text/html' }).end('<h1>Timed out</h1>'),
    (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<h1>Sign in</h1>'),
    (response) => response.writeHead(200, { 'content-length': 99 }).write('{', () => response.destroy()),
    (response) => response.writeHead(403, { date: anHourAgo, 'retry-after': anHourAgo }).end(),
    (response) => response.writeHead(429, { 'retry-after': '86400' }).end(),
    (response) => response.writeHead(401).end(),
    (response) => response.writeHead(201, { 'content-type': 'text/plain' }).end('Created'),
  ]
  const { url, requests } = await serve((response, _request, index) => replies[index](response))
  const storage = createStorage()
  const store = makeStore(
    () => ({
      api: connection({ retryIntervals: [10] }),
      add: effect(
        (json, { signal, idempotencyKey }) =>
          fetchJson(url, { method: 'POST', json, signal, idempotencyKey }),
        {
          outbox: createOutbox({ name: 'kennel', storage, owner: () => 'ann' }),
          retryDelay: () => 1,
        },
      ),
    }),
    viaApi,
  )
  const call = store.now.add.trigger('Bo')
  for (const status of [429, 401]) {
    await vi.waitUntil(() => store.now.add.lastFailure?.status === status, PATIENTLY)
    expect(storage.inputs()).toEqual(['Bo'])
    store.now.add.retryNow()
  }
  expect(await call).toBeUndefined()
  expect(new Set(requests.map(({ headers }) => headers['idempotency-key'])).size).toBe(1)
  expect([requests.length, storage.inputs()]).toEqual([replies.length, []])
})
