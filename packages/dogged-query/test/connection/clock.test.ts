import { connection, query } from 'dogged-query'
import { describe, expect, it, vi } from 'vitest'
import { advance, httpError, makeStore, networkError, viaApi, withFakeClock } from './harness.js'

withFakeClock()

const HOUR = 3_600_000

describe.each([-HOUR, HOUR])("with the device's clock moved by %i ms during an outage", (shift) => {
  /** A second query joins after the shift, so that the next probe is planned again. */
  async function outage(failure: () => Error) {
    const start = performance.now()
    const times: number[] = []
    const fail = () => {
      times.push(performance.now() - start)
      throw failure()
    }
    const store = makeStore(
      () => ({ api: connection({ retryIntervals: [3000] }), dogs: query(fail), cats: query(fail) }),
      viaApi,
    )
    store.now.dogs.watch()
    await advance(500)
    vi.setSystemTime(Date.now() + shift)
    store.now.cats.watch()
    return { store, times }
  }

  it('the probes keep their schedule, and nextRetryAt follows the clock', async () => {
    const { store, times } = await outage(networkError)
    await advance(9500)
    expect(times).toEqual([0, 3000, 6000, 9000])
    expect(store.now.api.nextRetryAt).toBe(Date.now() + 2000)
  })

  it('a Retry-After lasts as long as it said', async () => {
    const { times } = await outage(() => httpError(503, { 'retry-after': '60' }))
    await advance(130_000)
    expect(times).toEqual([0, 60_000, 120_000])
  })
})
