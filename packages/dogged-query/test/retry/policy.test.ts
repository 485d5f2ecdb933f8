import { expect, test, vi } from 'vitest'
import { advance, flush, withFakeClock } from '../support/clock'
import { captureConsole } from '../support/console'
import { dogStore } from '../support/dogs'
import { failing, statusError } from '../support/fetchers'
import { track } from '../support/promises'

withFakeClock()

async function callsFor(error, options?) {
  const fetcher = failing(error)
  const { dogs } = dogStore(fetcher, options)
  dogs().watch()
  await advance(600_000)
  expect(dogs().status).toBe('error')
  return fetcher.calls.length
}

test.each([400, 401, 403, 404, 409, 422, 499])('HTTP %i is not retried', async (status) => {
  expect(await callsFor(statusError(status))).toBe(1)
})

test.each([408, 425, 429, 500, 502, 503, 504])('HTTP %i is retried', async (status) => {
  expect(await callsFor(statusError(status))).toBe(6)
})

test.each([
  ['status', { status: 404 }],
  ['statusCode', { statusCode: 404 }],
  ['response.status', { response: { status: 404 } }],
])('the HTTP status is read from error.%s', async (_, fields) => {
  expect(await callsFor(Object.assign(new Error('gone'), fields))).toBe(1)
})

test.each([
  ['a network error', new TypeError('fetch failed')],
  ['a thrown string', 'down'],
  ['a thrown null', null],
  ['a status of 0', { status: 0 }],
  ['a status that is a word', { status: 'failed' }],
  ['a null response', { response: null }],
  ['an AbortError that is not ours', new DOMException('aborted', 'AbortError')],
])('%s is retried', async (_, error) => {
  expect(await callsFor(error)).toBe(6)
})

test.each([
  [false, 1],
  [0, 1],
  [1, 2],
  [8, 9],
])('retry: %s makes %i calls', async (retry, calls) => {
  expect(await callsFor(new Error('down'), { retry })).toBe(calls)
})

test('retry: Infinity goes on every 30 s', async () => {
  const fetcher = failing()
  const { dogs } = dogStore(fetcher, { retry: Number.POSITIVE_INFINITY })
  dogs().watch()
  await advance(121_000)
  expect(fetcher.times).toEqual([0, 0, 1000, 3000, 7000, 15_000, 31_000, 61_000, 91_000, 121_000])
  expect(dogs().status).toBe('retrying')
})

test('retry: Infinity still gives up on a 404', async () => {
  expect(await callsFor(statusError(404), { retry: Number.POSITIVE_INFINITY })).toBe(1)
})

test('a retry function decides alone, past the default count and for a 404', async () => {
  const error = statusError(404)
  const retry = vi.fn((attempt) => attempt < 7)
  expect(await callsFor(error, { retry })).toBe(8)
  expect(retry.mock.calls).toEqual([0, 1, 2, 3, 4, 5, 6, 7].map((attempt) => [attempt, error]))
})

test.each(['retry', 'retryDelay'])(
  'a %s function that throws ends the run instead of hanging it',
  async (name) => {
    captureConsole('error')
    const { dogs } = dogStore(failing(), {
      [name]() {
        throw new Error('bad policy')
      },
    })
    const run = track(dogs().trigger())
    await flush()
    await advance(600_000)
    expect(run.state).toBe('rejected')
    expect(dogs().status).toBe('error')
  },
)
