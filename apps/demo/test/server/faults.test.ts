import { once } from 'node:events'
import { connect } from 'node:net'
import { expect, test } from 'vitest'
import { HOST } from '../../server/addresses'
import { runServer } from './running-server'

const socketError = (request) => request.then(({ status }) => status).catch((error) => error.cause.code)

test.each([
  ['error', 500],
  ['not-found', 404],
  ['rate-limit', 429],
  ['unavailable', 503],
])('the fault "%s" answers %i until it is switched off', async (kind, status) => {
  const server = await runServer()
  await server.putFault({ kind })
  expect(await server.statuses(2)).toEqual([status, status])
  await server.putFault({ kind: 'none' })
  expect(await server.statuses(1)).toEqual([200])
})

test('a fault on the next three requests heals by itself, and preflights do not use it up', async () => {
  const server = await runServer()
  await server.putFault({ kind: 'error', reach: { type: 'next', count: 3 } })
  expect((await server.get('/dogs', { method: 'OPTIONS' })).status).toBe(204)
  expect(await server.statuses(4)).toEqual([500, 500, 500, 200])
  expect(await server.report()).toMatchObject({ fault: { kind: 'none' }, requests: 4 })
})

test('a fault on a share hits the requests whose draw falls under it', async () => {
  const draws = [0.1, 0.9, 0.29, 0.31]
  const server = await runServer(() => draws.shift())
  await server.putFault({ kind: 'error', reach: { type: 'share', percent: 30 } })
  expect(await server.statuses(4)).toEqual([500, 200, 500, 200])
})

test('a page on loopback may read Retry-After, and a page from elsewhere may read nothing', async () => {
  const server = await runServer()
  await server.putFault({ kind: 'rate-limit' })
  const headersFor = async (Origin) =>
    Object.fromEntries((await server.get('/dogs', { headers: { Origin } })).headers)
  expect(await headersFor('http://127.0.0.1:5173')).toMatchObject({
    'retry-after': '4',
    'access-control-allow-origin': 'http://127.0.0.1:5173',
    'access-control-expose-headers': 'Retry-After',
  })
  expect(await headersFor('http://elsewhere.test')).not.toHaveProperty('access-control-allow-origin')
})

test('the captive portal answers 200 with a web page', async () => {
  const server = await runServer()
  await server.putFault({ kind: 'portal' })
  const reply = await server.get('/dogs')
  expect([reply.status, reply.headers.get('Content-Type')]).toEqual([200, 'text/html; charset=UTF-8'])
})

test('a reset reaches the client as a reset socket, and the write is not applied', async () => {
  const server = await runServer()
  await server.putFault({ kind: 'reset' })
  expect(await socketError(server.post('/dogs/1/changes', { type: 'treat' }))).toBe('ECONNRESET')
  expect((await server.report()).writesApplied).toBe(0)
})

test('a slow request is answered after a later one, and a hung request not even then', async () => {
  const server = await runServer()
  const settled = []
  const client = new AbortController()
  const send = async (kind) => {
    await server.putFault({ kind, reach: { type: 'next', count: 1 } })
    const reply = server.get('/health', { signal: client.signal }).then(
      ({ status }) => settled.push(`${kind} ${status}`),
      ({ name }) => settled.push(`${kind} ${name}`),
    )
    await expect.poll(async () => (await server.report()).fault.kind, { timeout: 20_000 }).toBe('none')
    return { reply }
  }
  const hung = await send('hang')
  const slow = await send('slow')
  await (await send('none')).reply
  await slow.reply
  client.abort()
  await hung.reply
  expect(settled).toEqual(['none 200', 'slow 200', 'hang AbortError'])
})

test('a server that is down refuses connections, and has its data when it is back', async () => {
  const server = await runServer()
  await server.post('/dogs/1/changes', { type: 'treat' })
  await server.putFault({ kind: 'down' })
  expect(await socketError(server.get('/health'))).toBe('ECONNREFUSED')
  await server.putFault({ kind: 'none' })
  expect((await server.read('/dogs/1')).treats).toBe(1)
})

test('a lost reply spares reads, applies the write, and lets its repeat fetch the answer', async () => {
  const server = await runServer()
  await server.putFault({ kind: 'lose-reply', reach: { type: 'next', count: 1 } })
  const send = () => server.post('/dogs/1/changes', { type: 'treat' }, 'one')
  expect((await server.read('/dogs/1')).treats).toBe(0)
  expect(await socketError(send())).toBe('ECONNRESET')
  expect((await server.read('/dogs/1')).treats).toBe(1)
  expect((await (await send()).json()).treats).toBe(1)
})

test('a fault that makes no sense is refused by field, and the old one stays', async () => {
  const server = await runServer()
  const reply = await server.putFault({ kind: 'error', reach: { type: 'next', count: 0 } })
  expect(reply.status).toBe(422)
  expect((await reply.json()).message).toMatch(/^reach\.count: /)
  expect(await server.statuses(1)).toEqual([200])
})

test('a fault on the next few requests counts down, and keeps its reach as it was picked', async () => {
  const server = await runServer()
  const reach = { type: 'next', count: 2 }
  await server.putFault({ kind: 'error', reach })
  await server.statuses(1)
  expect(await server.report()).toMatchObject({ fault: { kind: 'error', reach }, remaining: 1 })
  await server.statuses(1)
  expect((await server.report()).fault).toEqual({ kind: 'none', reach })
})

test('the pulse meets a fault on every request, but uses up none on the next few', async () => {
  const server = await runServer()
  await server.putFault({ kind: 'unavailable' })
  expect((await server.get('/pulse')).status).toBe(503)
  await server.putFault({ kind: 'unavailable', reach: { type: 'next', count: 1 } })
  expect((await server.get('/pulse')).status).toBe(200)
  expect(await server.report()).toMatchObject({ remaining: 1, requests: 0 })
})

test('a slow write whose client leaves is applied, and its repeat gets the answer', async () => {
  const server = await runServer()
  const client = new AbortController()
  await server.putFault({ kind: 'slow' })
  const request = { method: 'POST', body: '{"type":"treat"}', headers: { 'Idempotency-Key': 'one' } }
  const abandoned = server.get('/dogs/1/changes', { ...request, signal: client.signal })
  await expect.poll(server.report, { timeout: 20_000 }).toMatchObject({ requests: 1 })
  client.abort()
  await expect(abandoned).rejects.toThrow()
  expect(await (await server.get('/dogs/1/changes', request)).json()).toMatchObject({ treats: 1 })
  expect(await server.report()).toMatchObject({ writesApplied: 1, repeatsIgnored: 1 })
})

test('a write that is cut short leaves its key free', async () => {
  const server = await runServer()
  const socket = connect(server.ports.api, HOST).resume()
  socket.end(
    'POST /dogs/1/changes HTTP/1.1\r\nHost: kennel\r\nIdempotency-Key: one\r\nContent-Length: 16\r\n\r\n{"ty',
  )
  await once(socket, 'close')
  expect((await server.post('/dogs/1/changes', { type: 'treat' }, 'one')).status).toBe(200)
})
