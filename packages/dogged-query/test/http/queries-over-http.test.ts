import { once } from 'node:events'
import { effect, fetchJson, query } from 'dogged-query'
import { expect, onTestFinished, test, vi } from 'vitest'
import { sendJson, serve } from '../support/server'
import { storeOf } from '../support/store'

vi.setConfig({ testTimeout: 60_000 })
const eventually = (check) => vi.waitFor(check, { timeout: 30_000 })

function dogsAt(url) {
  const store = storeOf(() => ({
    dogs: query(
      ({ signal }) => fetchJson(url, { signal }),
      () => [],
      { retryDelay: () => 0 },
    ),
  }))
  return () => store.getState().dogs
}

test('a query gets through a reset socket, a 503 and a captive portal', async () => {
  const faults = [
    (response) => response.destroy(),
    (response) => sendJson(response, 'busy', 503),
    (response) => response.end('<html>Sign in</html>'),
  ]
  const { url, requests } = await serve((response, _, index) =>
    faults[index] ? faults[index](response) : sendJson(response, ['Rex']),
  )
  expect(await dogsAt(url)().load()).toEqual(['Rex'])
  expect(requests).toHaveLength(4)
})

test.each([404, 422])('a %i from the server is one request and then an error', async (status) => {
  const { url, requests } = await serve((response) => sendJson(response, 'no', status))
  const dogs = dogsAt(url)
  await expect(dogs().load()).rejects.toMatchObject({ status })
  expect(dogs().status).toBe('error')
  expect(requests).toHaveLength(1)
})

test("the server's Retry-After header reaches the schedule", async () => {
  const { url } = await serve((response) => sendJson(response, 'busy', 429, { 'retry-after': '200' }))
  const dogs = dogsAt(url)
  const before = Date.now()
  dogs().watch()
  await eventually(() => expect(dogs().status).toBe('retrying'))
  expect(dogs().nextRetryAt).toBeGreaterThanOrEqual(before + 200_000)
})

test('an outdated request is closed on the wire', async () => {
  let closed: Promise<unknown>
  const { url, requests } = await serve((response, _, index) => {
    if (index === 0) closed = once(response, 'close')
    else sendJson(response, 'second')
  })
  const dogs = dogsAt(url)
  dogs().watch()
  await eventually(() => expect(requests).toHaveLength(1))
  expect(await dogs().trigger()).toBe('second')
  await closed
})

test('requests go out and succeed while navigator.onLine is false', async () => {
  vi.stubGlobal('navigator', { onLine: false })
  onTestFinished(() => vi.unstubAllGlobals())
  const { url } = await serve((response) => sendJson(response, ['Rex']))
  expect(await dogsAt(url)().load()).toEqual(['Rex'])
})

test('a retried write reaches the server under one Idempotency-Key', async () => {
  const { url, requests } = await serve((response, _, index) =>
    index === 0 ? response.destroy() : sendJson(response, 'saved'),
  )
  const store = storeOf(() => ({
    addDog: effect((json, { idempotencyKey }) => fetchJson(url, { method: 'POST', json, idempotencyKey }), {
      retry: 1,
    }),
  }))
  expect(await store.getState().addDog.trigger({ name: 'Rex' })).toBe('saved')
  const [first, second] = requests.map((request) => request.headers['idempotency-key'])
  expect(first).toBeTruthy()
  expect(second).toBe(first)
})
