import { connection, field, HttpError } from 'dogged-query'
import { fromOpenApi } from 'dogged-query/openapi'
import createClient from 'openapi-fetch'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { sendJson, serve } from '../support/server'
import { storeOf } from '../support/store'
import type { Paths } from './paths'

const REX = { id: 1, name: 'Rex' }
const PATIENTLY = { timeout: 30_000, interval: 5 }

async function kennel(respond: Parameters<typeof serve>[0], options?, backendOptions?) {
  const { url, requests } = await serve(respond)
  const client = createClient<Paths>({ baseUrl: url, headers: { 'x-kennel': 'north' } })
  const backend = field('backend', connection({ retryIntervals: [60_000], ...backendOptions }))
  const store = storeOf(() => ({ town: 'Ayr' }), { connection: backend, retryDelay: () => 1 })
  const read = (selector) => selector(store.getState())
  return { api: fromOpenApi('api', client, options), client, backend, store, read, requests }
}

const sendPage = (response, status: number) =>
  response.writeHead(status, { 'content-type': 'text/html' }).end('<h1>Hello</h1>')

describe('a query', () => {
  test("sends its key as parameters, through the client's headers and middleware", async () => {
    const { api, client, read, requests } = await kennel((response) => sendJson(response, REX))
    client.use({ onRequest: ({ request }) => request.headers.set('authorization', 'Bearer 7') })
    expect(await read(api.query('/dogs/{id}').at({ path: { id: 1 } })).load()).toEqual(REX)
    await read(api.query('/dogs').at({ query: { breed: 'pug' } })).load()
    expect(requests.map(({ method, url }) => `${method} ${url}`)).toEqual([
      'GET /dogs/1',
      'GET /dogs?breed=pug',
    ])
    expect(requests[0].headers).toMatchObject({ 'x-kennel': 'north', authorization: 'Bearer 7' })
    expect(requests[0].headers).not.toHaveProperty('idempotency-key')
  })

  test('is one field for each path, whose at() and at({}) are one entry', async () => {
    const { api, read, store } = await kennel((response) => sendJson(response, [REX]))
    expect(api.query('/dogs')).toBe(api.query('/dogs'))
    await read(api.query('/dogs').at()).load()
    expect(read(api.query('/dogs').at({})).value).toEqual([REX])
    expect(store.getState()).toHaveProperty(['api GET /dogs'])
  })

  test('takes the options of its own path', async () => {
    const options = { '/dogs': { deps: (state) => [state.town], init: { headers: { 'x-view': 'short' } } } }
    const { api, read, store, requests } = await kennel((response) => sendJson(response, []), options)
    const [list, dog] = [api.query('/dogs').at(), api.query('/dogs/{id}').at({ path: { id: 1 } })]
    await read(list).load()
    await read(dog).load()
    store.setState({ town: 'Oban' })
    expect([read(list).value, read(dog).value]).toEqual([undefined, []])
    expect(requests.map(({ headers }) => headers['x-view'])).toEqual(['short', undefined])
  })

  test('closes its request when it is cancelled', async () => {
    const onClose = vi.fn()
    const { api, read, requests } = await kennel((response) => response.on('close', onClose))
    read(api.query('/dogs').at()).watch()
    await vi.waitUntil(() => requests.length, PATIENTLY)
    read(api.query('/dogs').at()).cancel()
    await vi.waitFor(() => expect(onClose).toHaveBeenCalled(), PATIENTLY)
  })

  test.each([{ message: 'No such dog' }, undefined])(
    'fails at once on a 404 with the body %j',
    async (body) => {
      const { api, read, requests } = await kennel((response) => sendJson(response, body, 404))
      const error = await read(api.query('/dogs').at())
        .load()
        .catch((thrown) => thrown)
      expect(error).toBeInstanceOf(HttpError)
      expect([error.status, error.body, requests.length]).toEqual([404, body, 1])
    },
  )

  test('renews the session on a 401, and retries a 500 and an empty 200', async () => {
    const statuses = [401, 500, 200]
    const authenticate = vi.fn()
    const { api, read } = await kennel(
      (response, _request, index) =>
        statuses[index] ? response.writeHead(statuses[index]).end() : sendJson(response, [REX]),
      {},
      { authenticate },
    )
    expect(await read(api.query('/dogs').at()).load()).toEqual([REX])
    expect(authenticate).toHaveBeenCalledOnce()
  })

  test.each([
    ['a reset socket', (response) => response.destroy()],
    ["a gateway's page", (response) => sendPage(response, 502)],
    ["a captive portal's page", (response) => sendPage(response, 200)],
  ])('takes %s for an outage', async (_name, respond) => {
    const { api, read, backend } = await kennel(respond)
    await expect(read(api.query('/dogs').at()).load()).rejects.toThrow()
    expect(read(backend).status).toBe('offline')
  })

  test("gives the reply as it is with parseAs: 'text'", async () => {
    const options = { '/dogs': { init: { parseAs: 'text' } } }
    const { api, read } = await kennel((response) => response.end('1,Rex'), options)
    expect(await read(api.query('/dogs').at()).load()).toBe('1,Rex')
  })

  test('in a browser, asks the server whatever the HTTP cache holds', async () => {
    const { api, read, requests } = await kennel((response) => sendJson(response, []))
    vi.stubGlobal('navigator', { userAgent: 'Mozilla/5.0' })
    onTestFinished(() => void vi.unstubAllGlobals())
    await read(api.query('/dogs').at()).load()
    expect(requests[0].headers['cache-control']).toBe('max-age=0')
  })
})

describe('an effect', () => {
  test('sends its body, with one idempotency key for all the attempts of a call', async () => {
    const { api, read, requests } = await kennel((response, _request, index) =>
      sendJson(response, REX, index ? 201 : 500),
    )
    const add = api.effect('post', '/dogs', { retry: 1 })
    expect(await read(add).trigger({ body: { name: 'Rex' } })).toEqual(REX)
    await read(add).trigger({ body: { name: 'Bo' } })
    const keys = requests.map(({ headers }) => headers['idempotency-key'])
    expect(requests[0]).toMatchObject({ method: 'POST', url: '/dogs', body: '{"name":"Rex"}' })
    expect(keys).toEqual([expect.any(String), keys[0], expect.not.stringContaining(`${keys[0]}`)])
  })

  test("patches and invalidates the adapter's queries", async () => {
    const { api, read, requests } = await kennel((response, { method }, index) =>
      method === 'GET' ? sendJson(response, index ? [] : [REX]) : response.writeHead(204).end(),
    )
    const list = api.query('/dogs').at()
    const remove = api.effect('delete', '/dogs/{id}', {
      optimistic: ({ path }, { patch }) => patch(list, (dogs) => dogs.filter(({ id }) => id !== path.id)),
      invalidates: () => [api.query('/dogs')],
    })
    read(list).watch()
    await read(list).load()
    const removing = read(remove).trigger({ path: { id: 1 } })
    expect(read(list).value).toEqual([])
    expect(await removing).toBeUndefined()
    await vi.waitFor(
      () => expect(requests.map(({ url }) => url)).toEqual(['/dogs', '/dogs/1', '/dogs']),
      PATIENTLY,
    )
  })

  test('succeeds on a 201 that is a page', async () => {
    const { api, read } = await kennel((response) => sendPage(response, 201))
    expect(await read(api.effect('post', '/bell')).trigger()).toBeUndefined()
  })

  test('fails at a redirect with no retry, unless it is told to follow', async () => {
    const { api, read, requests } = await kennel((response, { url }) =>
      url === '/bell' ? response.writeHead(307, { location: '/gong' }).end() : sendJson(response, 'rung'),
    )
    const careful = api.effect('post', '/bell', { retry: 3 })
    const trusting = api.effect('post', '/bell', { name: 'ring', init: { redirect: 'follow' } })
    await expect(read(careful).trigger()).rejects.toMatchObject({ name: 'RedirectError' })
    expect(requests).toHaveLength(1)
    expect(await read(trusting).trigger()).toBe('rung')
  })

  test('needs a name of its own if it is the second of its endpoint', async () => {
    const { api, read } = await kennel((response) => response.end())
    const [first, second] = [api.effect('post', '/bell'), api.effect('post', '/bell')]
    read(first)
    expect(() => read(second)).toThrow('"api POST /bell" is taken')
  })
})

test('an adapter that is declared again, as by a hot reload, keeps the cache', async () => {
  const { api, client, read } = await kennel((response) => sendJson(response, [REX]))
  await read(api.query('/dogs').at()).load()
  expect(read(fromOpenApi('api', client).query('/dogs').at()).value).toEqual([REX])
})

test('a missing name or client is refused', () => {
  expect(() => fromOpenApi(createClient())).toThrow('name must be a string')
  expect(() => fromOpenApi('api', {})).toThrow(
    `the client of "api" must come from openapi-fetch's createClient()`,
  )
})
