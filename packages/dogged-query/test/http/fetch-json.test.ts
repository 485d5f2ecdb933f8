import { fetchJson, HttpError } from 'dogged-query'
import { expect, test } from 'vitest'
import { sendJson, serve } from '../support/server'

const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable('it resolved'),
    (error) => error,
  )

test('a 2xx reply gives its parsed JSON', async () => {
  const { url } = await serve((response) => sendJson(response, [{ name: 'Röschen 🐕' }], 201))
  expect(await fetchJson(url)).toEqual([{ name: 'Röschen 🐕' }])
})

test.each([null, false, 0, ''])('a JSON body of %j is a value', async (body) => {
  const { url } = await serve((response) => sendJson(response, body))
  expect(await fetchJson(new URL(url))).toBe(body)
})

test.each([
  [204, 'GET'],
  [200, 'HEAD'],
  [200, 'DELETE'],
])('an empty %i in reply to a %s gives undefined', async (status, method) => {
  const { url } = await serve((response) => response.writeHead(status).end())
  expect(await fetchJson(url, { method })).toBeUndefined()
})

test.each([{ name: 'Rex' }, null, false, 0])('json: %j is sent as a JSON body', async (json) => {
  const { url, requests } = await serve((response) => sendJson(response, 'ok'))
  await fetchJson(url, { method: 'POST', json })
  expect(requests[0]).toMatchObject({ method: 'POST', body: JSON.stringify(json) })
  expect(requests[0].headers['content-type']).toMatch(/^application\/json/)
})

test('idempotencyKey is sent as a header, and only when given', async () => {
  const { url, requests } = await serve((response) => sendJson(response, 'ok'))
  await fetchJson(url, { method: 'POST', idempotencyKey: 'call-1' })
  await fetchJson(url, { method: 'POST' })
  expect(requests[0].headers['idempotency-key']).toContain('call-1')
  expect(requests[1].headers).not.toHaveProperty('idempotency-key')
})

test.each([
  ['an object', (pairs) => Object.fromEntries(pairs)],
  ['a list', (pairs) => pairs],
  ['Headers', (pairs) => new Headers(pairs)],
])("the caller's headers given as %s are sent, and win over ours", async (_, shape) => {
  const { url, requests } = await serve((response) => sendJson(response, 'ok'))
  const headers = shape([
    ['X-Kennel', 'north'],
    ['Content-Type', 'application/merge-patch+json'],
  ])
  await fetchJson(url, { method: 'PATCH', json: {}, idempotencyKey: 'call-1', headers })
  expect(requests[0].headers).toMatchObject({
    'x-kennel': 'north',
    'content-type': 'application/merge-patch+json',
  })
  expect(new Headers(headers).has('idempotency-key')).toBe(false)
})

test('a body that is not JSON goes out as fetch would send it', async () => {
  const { url, requests } = await serve((response) => sendJson(response, 'ok'))
  await fetchJson(url, { method: 'POST', body: new URLSearchParams({ name: 'Rex' }) })
  expect(requests[0].body).toBe('name=Rex')
  expect(requests[0].headers['content-type']).toContain('x-www-form-urlencoded')
})

test('a reply that is not 2xx throws an HttpError with its status, headers and parsed body', async () => {
  const { url } = await serve((response) => sendJson(response, { field: 'name' }, 422, { 'x-trace': 'abc' }))
  const error = await failureOf(fetchJson(url))
  expect(error).toBeInstanceOf(HttpError)
  expect(error).toBeInstanceOf(Error)
  expect(error).toMatchObject({ name: 'HttpError', status: 422, body: { field: 'name' } })
  expect(error.message).toContain('422')
  expect(error.headers.get('x-trace')).toBe('abc')
})

test('an error page that is not JSON is kept as text', async () => {
  const { url } = await serve((response) => response.writeHead(502).end('<h1>Bad gateway</h1>'))
  expect(await failureOf(fetchJson(url))).toMatchObject({ status: 502, body: '<h1>Bad gateway</h1>' })
})

test("a captive portal's page throws an error that says it is not JSON", async () => {
  const { url } = await serve((response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<html>Sign in</html>'),
  )
  expect((await failureOf(fetchJson(url))).message).toMatch(/JSON/)
})

test('aborting the signal rejects with its reason', async () => {
  const controller = new AbortController()
  const reason = new Error('left the page')
  const { url } = await serve(() => controller.abort(reason))
  expect(await failureOf(fetchJson(url, { signal: controller.signal }))).toBe(reason)
})

test('a socket that is reset rejects with the network error', async () => {
  const { url } = await serve((response) => response.destroy())
  expect(await failureOf(fetchJson(url))).toBeInstanceOf(TypeError)
})
