import { disposeQueries, queries, query } from 'dogged-query'
import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { createStore } from 'zustand/vanilla'
import { flush, START, withFakeClock } from '../support/clock.js'

withFakeClock()

const RUNS = { seed: 1, numRuns: 200 }
const OWN_DELAY = 1500
const LONGEST = 300_000

/** Where `fetchJson`, ky and axios each put the header. */
const carrier = fc.constantFrom(
  (text) => ({ status: 429, headers: new Map([['retry-after', text]]) }),
  (text) => ({ response: { status: 503, headers: new Map([['retry-after', text]]) } }),
  (text) => ({ response: { status: 429, headers: { 'retry-after': text } } }),
)

/** The wait in ms that follows a failure with these fields. */
async function waitAfter(fields: object): Promise<number | 'gave up'> {
  const fail = () => Promise.reject(Object.assign(new Error('Slow down'), fields))
  const store = createStore(
    queries(() => ({ dogs: query(fail, undefined, { retryDelay: () => OWN_DELAY }) })),
  )
  store.getState().dogs.watch()
  await flush()
  const { status, nextRetryAt } = store.getState().dogs
  disposeQueries(store)
  return status === 'error' ? 'gave up' : nextRetryAt - START
}

const expected = (seconds: number) =>
  seconds * 1000 > LONGEST ? 'gave up' : Math.max(seconds * 1000, OWN_DELAY)

/** The three forms of an HTTP date. All are in GMT, though the last does not say so. */
function httpDates(time: number): string[] {
  const date = new Date(time)
  const [weekday, day, month, year, clock] = date.toUTCString().replace(',', '').split(' ')
  const longWeekday = date.toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' })
  return [
    date.toUTCString(),
    `${longWeekday}, ${day}-${month}-${year.slice(2)} ${clock} GMT`,
    `${weekday} ${month} ${`${+day}`.padStart(2)} ${clock} ${year}`,
  ]
}

test('a number of seconds is the least wait, and past five minutes the run gives up', async () => {
  const seconds = fc.oneof(fc.nat(310), fc.integer({ min: 299, max: 301 }), fc.maxSafeNat())
  const padding = fc.constantFrom('', ' ', '0', '\t')
  const property = fc.asyncProperty(seconds, padding, carrier, async (count, pad, carry) => {
    expect(await waitAfter(carry(`${pad}${count}`))).toBe(expected(count))
  })
  await fc.assert(property, RUNS)
})

test.each(['UTC', 'Asia/Tokyo', 'America/Los_Angeles'])(
  'each form of HTTP date names the same moment in %s',
  async (zone) => {
    vi.stubEnv('TZ', zone)
    const seconds = fc.oneof(fc.integer({ min: -10, max: 310 }), fc.integer({ min: -1e8, max: 1e8 }))
    const property = fc.asyncProperty(seconds, fc.nat(2), carrier, async (count, form, carry) => {
      expect(await waitAfter(carry(httpDates(START + count * 1000)[form]))).toBe(expected(count))
    })
    await fc.assert(property, RUNS).finally(vi.unstubAllEnvs)
  },
)

test('anything else leaves the normal schedule', async () => {
  const nonsense = fc.oneof(
    fc.string({ unit: 'binary' }).filter((text) => !/^\s*\d+(\.\d+)?\s*$/.test(text)),
    // `Number` or `Date.parse` would make something of each of these.
    fc
      .tuple(
        fc.constantFrom('-#', '+#', '#e2', '0x#', '# s', '#, #', 'soon #', 'May #', '#/1/2031'),
        fc.nat(2040),
      )
      .map(([form, number]) => form.replaceAll('#', `${number}`)),
    fc.constantFrom(undefined, null, '', 'Infinity', 'NaN', 'Tue, 99 Jan 2030 00:01:00 GMT'),
  )
  const property = fc.asyncProperty(nonsense, carrier, async (text, carry) => {
    expect(await waitAfter(carry(text))).toBe(OWN_DELAY)
  })
  await fc.assert(property, { ...RUNS, numRuns: 500 })
})
