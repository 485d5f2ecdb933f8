import { connection, fetchJson, poll, query } from 'dogged-query'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { sendJson, serve } from '../support/server.js'
import { storeOf } from '../support/store.js'

afterEach(() => {
  vi.unstubAllGlobals()
})

it('an empty 200 is retried, is no outage, and leaves the value as it was', async () => {
  const { url, requests } = await serve((response, _request, index) =>
    index ? response.end() : sendJson(response, ['Rex']),
  )
  const { getState } = storeOf(
    () => ({ api: connection(), dogs: query({ fetch: () => fetchJson(url), retry: 1 }) }),
    { connection: (state) => state.api },
  )
  await getState().dogs.load()
  await expect(getState().dogs.trigger()).rejects.toMatchObject({ name: 'EmptyReplyError' })
  expect([getState().dogs.value, getState().api.status, requests.length]).toEqual([['Rex'], 'online', 3])
})

it('an empty 200 is no news to a poll, and no failure', async () => {
  const { url, requests } = await serve((response, _request, index) =>
    index ? response.end() : sendJson(response, ['Rex']),
  )
  const { getState } = storeOf(() => ({
    dogs: poll({ fetch: () => fetchJson(url), interval: 1, retry: false }),
  }))
  getState().dogs.watch()
  await vi.waitUntil(() => requests.length > 3, { timeout: 30_000 })
  expect(getState().dogs).toMatchObject({ status: 'success', value: ['Rex'], lastFailure: undefined })
})

describe('the HTTP cache', () => {
  const BROWSER = { userAgent: 'Mozilla/5.0', product: 'Gecko' }
  const DOGS = 'http://kennel.test/dogs'

  /** The request that `fetchJson` makes on a host. */
  async function requestOn(host: object, ...args: Parameters<typeof fetchJson>) {
    const send = vi.fn(async (_address: RequestInfo, _init: RequestInit) => Response.json([]))
    vi.stubGlobal('navigator', host)
    vi.stubGlobal('fetch', send)
    await fetchJson(...args)
    return new Request(...send.mock.calls[0])
  }

  it('of a browser is asked to check with the server, by no header that would need a preflight', async () => {
    const { cache, headers } = await requestOn(BROWSER, DOGS)
    expect([cache, [...headers.keys()]]).toEqual(['no-cache', ['accept']])
  })

  it('is used as the app says', async () => {
    expect((await requestOn(BROWSER, DOGS, { cache: 'default' })).cache).toBe('default')
    expect((await requestOn(BROWSER, new Request(DOGS, { cache: 'force-cache' }))).cache).toBe('force-cache')
  })

  it('of React Native is asked by a header', async () => {
    const { cache, headers } = await requestOn({ product: 'ReactNative' }, DOGS)
    expect([cache, headers.get('cache-control')]).toEqual(['default', 'no-cache'])
  })

  it("of a server is left to that server's framework", async () => {
    expect((await requestOn({ userAgent: 'Cloudflare-Workers' }, DOGS)).cache).toBe('default')
  })
})
