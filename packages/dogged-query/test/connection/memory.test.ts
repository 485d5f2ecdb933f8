import { connection, poll, query, stream } from 'dogged-query'
import { expect, it } from 'vitest'
import { advance, makeStore, networkError, viaApi, withFakeClock } from './harness.js'

withFakeClock()

const HOUR = 3_600_000

async function heapUsed() {
  await advance()
  gc()
  gc()
  return process.memoryUsage().heapUsed
}

// The runs below make over 25,000 requests each, so a leak of one closure or promise a request shows.
const ALLOWANCE = 1_000_000

it('holds no more memory after a day of outage than after an hour', async () => {
  const fail = async () => {
    throw networkError()
  }
  const store = makeStore(
    () => ({
      api: connection(),
      dogs: query(fail),
      feed: poll(fail),
      ticks: stream(async function* () {
        yield await fail()
      }),
    }),
    viaApi,
  )
  for (const name of ['dogs', 'feed', 'ticks']) store.now[name].watch()
  await advance(HOUR)
  const early = await heapUsed()
  await advance(23 * HOUR)
  expect(store.now.api.retries).toBeGreaterThan(28_000)
  expect((await heapUsed()) - early).toBeLessThan(ALLOWANCE)
}, 120_000)

it.each([
  ['poll', () => poll(async ({ previous = 0 }) => previous + 1)],
  [
    'stream',
    () =>
      stream(async function* () {
        for (let count = 1; ; count++) yield await new Promise((resolve) => setTimeout(resolve, 100, count))
      }),
  ],
])(
  'holds no more memory after an hour of a busy %s than after five minutes',
  async (_name, make) => {
    const store = makeStore(() => ({ live: make() }))
    store.now.live.watch()
    await advance(HOUR / 12)
    const early = await heapUsed()
    await advance(HOUR)
    expect(store.now.live.value).toBeGreaterThan(36_000)
    expect((await heapUsed()) - early).toBeLessThan(ALLOWANCE)
  },
  120_000,
)
