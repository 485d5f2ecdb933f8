import { connection, effect, fetchJson } from 'dogged-query'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { sendJson, serve } from '../support/server.js'
import { storeOf } from '../support/store.js'

const KEYED = { method: 'POST', json: { name: 'Rex' }, idempotencyKey: 'call-1' }

const redirecting = (status: number) =>
  serve((response, { url }) =>
    url === '/' ? response.writeHead(status, { location: '/moved' }).end() : sendJson(response, 'moved'),
  )

describe('a redirect', () => {
  it.each([301, 302, 303, 307, 308])(
    'by %i fails a write that has a key, and is not followed',
    async (status) => {
      const { url, requests } = await redirecting(status)
      await expect(fetchJson(url, KEYED)).rejects.toMatchObject({
        name: 'RedirectError',
        message: expect.stringContaining(url),
      })
      expect(requests).toHaveLength(1)
    },
  )

  it("is followed with redirect: 'follow', and by a request with no key", async () => {
    const { url } = await redirecting(307)
    expect(await fetchJson(url, { ...KEYED, redirect: 'follow' })).toBe('moved')
    expect(await fetchJson(url, { method: 'POST' })).toBe('moved')
  })

  it.each([undefined, 'error'] as const)(
    'is neither retried nor an outage, with redirect: %s',
    async (redirect) => {
      const { url, requests } = await redirecting(302)
      const { getState } = storeOf(
        () => ({
          api: connection(),
          add: effect(() => fetchJson(url, { ...KEYED, redirect }), { retry: 3 }),
        }),
        { connection: (state) => state.api },
      )
      await expect(getState().add.trigger()).rejects.toMatchObject({ name: 'RedirectError' })
      expect([requests.length, getState().api.status]).toEqual([1, 'online'])
    },
  )

  it('fails the write on a host that follows it all the same', async () => {
    const { url } = await redirecting(302)
    const realFetch = fetch
    vi.stubGlobal('fetch', (address, init) => realFetch(address, { ...init, redirect: 'follow' }))
    onTestFinished(() => void vi.unstubAllGlobals())
    await expect(fetchJson(url, KEYED)).rejects.toMatchObject({ name: 'RedirectError' })
  })
})

describe('a 201', () => {
  it.each([
    ['text/html; charset=utf-8', 'Created'],
    ['application/xml', '<dog/>'],
    ['application/json', '{"id":'],
  ])('of the type %s that holds %s is a success with no result', async (type, body) => {
    const { url } = await serve((response) => response.writeHead(201, { 'content-type': type }).end(body))
    expect(await fetchJson(url, KEYED)).toBeUndefined()
  })

  it('whose body is cut short is a success, where a 200 is not', async () => {
    const { url } = await serve((response, _request, index) => {
      const headers = { 'content-length': 99, 'content-type': 'text/plain' }
      response.writeHead(index ? 200 : 201, headers).write('{', () => response.socket?.end())
    })
    expect(await fetchJson(url, KEYED)).toBeUndefined()
    await expect(fetchJson(url, KEYED)).rejects.toThrow(TypeError)
  })
})
