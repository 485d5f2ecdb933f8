import { expect, test } from 'vitest'
import { advance, flush, START, withFakeClock } from '../support/clock'
import { dogStore } from '../support/dogs'
import { failing, scripted, statusError } from '../support/fetchers'

withFakeClock()

const busy = (retryAfter) => statusError(429, { 'Retry-After': retryAfter })
const httpDate = (ms) => new Date(START + ms).toUTCString()

async function timesFor(fetcher, options?) {
  dogStore(fetcher, options).dogs().watch()
  await advance(3_600_000)
  return fetcher.times
}

test('Retry-After in seconds sets the wait', async () => {
  expect(await timesFor(scripted(busy('20'), 'Rex'))).toEqual([0, 20_000])
})

test('Retry-After as an HTTP date sets when the next call is made', async () => {
  expect(await timesFor(scripted(busy(httpDate(42_000)), 'Rex'))).toEqual([0, 42_000])
})

test.each(['soon', '', '-5', '20 seconds', '0', httpDate(-60_000)])(
  'Retry-After "%s" leaves the normal schedule',
  async (header) => {
    expect(await timesFor(failing(busy(header)))).toEqual([0, 0, 1000, 3000, 7000, 15_000])
  },
)

test('Retry-After is the least wait, so a longer backoff wins', async () => {
  expect(await timesFor(failing(busy('3')))).toEqual([0, 3000, 6000, 9000, 13_000, 21_000])
})

test.each([
  ['error.response.headers', { response: { status: 503, headers: new Headers({ 'Retry-After': '7' }) } }],
  ['a plain object of headers', { response: { status: 503, headers: { 'retry-after': '7' } } }],
])('Retry-After is read from %s', async (_, fields) => {
  expect(await timesFor(scripted(Object.assign(new Error('busy'), fields), 'Rex'))).toEqual([0, 7000])
})

test('Retry-After also holds under a retry function', async () => {
  expect(await timesFor(scripted(busy('20'), 'Rex'), { retry: () => true })).toEqual([0, 20_000])
})

test('Retry-After does not make a 404 worth retrying', async () => {
  expect(await timesFor(failing(statusError(404, { 'Retry-After': '1' })))).toEqual([0])
})

test('a Retry-After of five minutes is waited out', async () => {
  expect(await timesFor(scripted(busy('300'), 'Rex'))).toEqual([0, 300_000])
})

test('past five minutes the run gives up at once with the failure', async () => {
  const error = busy('301')
  const { dogs } = dogStore(failing(error))
  dogs().watch()
  await flush()
  expect(dogs().status).toBe('error')
  expect(dogs().error).toBe(error)
})

test('nextRetryAt tells the wait that the server asked for', async () => {
  const { dogs } = dogStore(failing(busy('20')))
  dogs().watch()
  await flush()
  expect(dogs()).toMatchObject({ status: 'retrying', attempt: 1, nextRetryAt: START + 20_000 })
})
