import { createTRPCClient, httpBatchLink, httpLink } from '@trpc/client'
import { fetchRequestHandler } from '@trpc/server/adapters/fetch'
import { connection, field } from 'dogged-query'
import { doggedLink, fromTrpc } from 'dogged-query/trpc'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { serve } from '../support/server'
import { storeOf } from '../support/store'
import { createRouter, type Router } from './router'

const PATIENTLY = { timeout: 30_000, interval: 5 }

/** A tRPC server, whose first requests meet the `faults` in turn. */
async function kennel(link, faults = [], options = {}) {
  const router = createRouter()
  const { url, requests } = await serve(async (response, { method, url: path, headers, body }, index) => {
    if (faults[index]) return faults[index](response)
    const req = new Request(url + path, { method, headers, body: body || undefined })
    const reply = await fetchRequestHandler({ endpoint: '', router, req })
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text())
  })
  const client = createTRPCClient<Router>({
    links: [doggedLink((fetch) => link({ url, fetch, headers: { 'x-kennel': 'north' } }))],
  })
  const backend = field('backend', connection({ retryIntervals: [60_000] }))
  const store = storeOf(() => ({ town: 'Ayr' }), { connection: backend, retryDelay: () => 1 })
  const read = (selector) => selector(store.getState())
  return { trpc: fromTrpc('trpc', client, options), backend, store, read, requests }
}

const page = (status: number) => (response) =>
  response.writeHead(status, { 'content-type': 'text/html' }).end('<h1>Hello</h1>')

describe.each([
  ['httpLink', httpLink],
  ['httpBatchLink', httpBatchLink],
])('through %s', (_name, link) => {
  test('a query loads by its input, and a NOT_FOUND fails alone with no retry', async () => {
    const { trpc, read, requests } = await kennel(link)
    const outcomes = await Promise.allSettled(
      [1, 9].map((id) => read(trpc.dogs.byId.query().at({ id })).load()),
    )
    expect(outcomes).toMatchObject([{ value: { name: 'Rex' } }, { reason: { data: { code: 'NOT_FOUND' } } }])
    expect(requests).toHaveLength(link === httpLink ? 2 : 1)
    expect(requests[0].headers).not.toHaveProperty('idempotency-key')
  })

  test('a query closes its request when it is cancelled', async () => {
    const onClose = vi.fn()
    const { trpc, read, requests } = await kennel(link, [(response) => response.on('close', onClose)])
    read(trpc.dogs.all.query().at()).watch()
    await vi.waitUntil(() => requests.length, PATIENTLY)
    read(trpc.dogs.all.query().at()).cancel()
    await vi.waitFor(() => expect(onClose).toHaveBeenCalled(), PATIENTLY)
  })

  test.each([
    ['a reset socket', (response) => response.destroy()],
    ["a gateway's page", page(502)],
    ["a captive portal's page", page(200)],
  ])('%s is an outage', async (_fault, fault) => {
    const { trpc, read, backend } = await kennel(link, [fault])
    await expect(read(trpc.dogs.all.query().at()).load()).rejects.toThrow()
    expect(read(backend).status).toBe('offline')
  })

  test("calls made together each have a request, their own key and the link's headers", async () => {
    const { trpc, read, requests } = await kennel(link)
    const rename = trpc.dogs.rename.effect()
    const dogs = [1, 2].map((id) => ({ id, name: 'Max' }))
    expect(await Promise.all(dogs.map((dog) => read(rename).trigger(dog)))).toEqual(dogs)
    const sent = { 'idempotency-key': expect.any(String), 'x-kennel': 'north' }
    expect(requests.map(({ headers }) => headers)).toMatchObject([sent, sent])
    expect(requests[0].headers['idempotency-key']).not.toBe(requests[1].headers['idempotency-key'])
  })

  test('a retry has the same key', async () => {
    const { trpc, read, requests } = await kennel(link, [page(500)])
    expect(await read(trpc.ring.effect({ retry: 1 })).trigger()).toBe('rung')
    const [first, second] = requests.map(({ headers }) => headers['idempotency-key'])
    expect([typeof first, second]).toEqual(['string', first])
  })

  test('a redirect fails a call with no retry', async () => {
    const redirect = (response) => response.writeHead(302, { location: '/login' }).end()
    const { trpc, read, requests } = await kennel(link, [redirect])
    await expect(read(trpc.ring.effect({ retry: 3 })).trigger()).rejects.toMatchObject({
      name: 'RedirectError',
    })
    expect(requests).toHaveLength(1)
  })
})

test('an effect invalidates a query, which is the same field each time', async () => {
  const { trpc, read, store } = await kennel(httpLink)
  const rename = trpc.dogs.rename.effect({ invalidates: () => [trpc.dogs.byId.query()], awaitRefetch: true })
  read(trpc.dogs.byId.query().at({ id: 1 })).watch()
  await read(rename).trigger({ id: 1, name: 'Max' })
  expect(read(trpc.dogs.byId.query().at({ id: 1 })).value.name).toBe('Max')
  expect(trpc.dogs.byId.query()).toBe(trpc.dogs.byId.query())
  expect(Object.keys(store.getState())).toEqual(
    expect.arrayContaining(['trpc dogs.byId', 'trpc dogs.rename']),
  )
})

test('a query takes the options of its own path', async () => {
  const { trpc, read, store } = await kennel(httpLink, [], { 'dogs.all': { deps: (state) => [state.town] } })
  const selectors = [trpc.dogs.all.query().at(), trpc.dogs.query.query().at()]
  await Promise.all(selectors.map((selector) => read(selector).load()))
  store.setState({ town: 'Oban' })
  expect(selectors.map((selector) => read(selector).value)).toEqual([undefined, 'named like a method'])
})

test('in a browser, a query asks the server whatever the HTTP cache holds', async () => {
  const { trpc, read, requests } = await kennel(httpLink)
  vi.stubGlobal('navigator', { userAgent: 'Mozilla/5.0' })
  onTestFinished(() => void vi.unstubAllGlobals())
  await read(trpc.dogs.all.query().at()).load()
  expect(requests[0].headers['cache-control']).toBe('max-age=0')
})

test('the adapter is no promise, and refuses what it does not have', async () => {
  const { trpc } = await kennel(httpLink)
  expect((await trpc) === trpc).toBe(true)
  expect(() => trpc.ring.mutate()).toThrow('"trpc" has no ring.mutate()')
  expect(() => fromTrpc('trpc')).toThrow('the client of "trpc" must come from createTRPCClient()')
  expect(() => doggedLink({ url: 'http://kennel.test' })).toThrow('doggedLink must be a function')
})
