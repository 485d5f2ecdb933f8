import { connection, query } from 'dogged-query'
import { expect, it, vi } from 'vitest'
import { advance, createBackend, httpError, makeStore, viaApi, withFakeClock } from './harness.js'

withFakeClock()

async function probeTimes(options, random, failure?) {
  vi.spyOn(Math, 'random').mockReturnValue(random)
  const backend = createBackend()
  backend.goDown(failure)
  const store = makeStore(() => ({ api: connection(options), dogs: query(backend.endpoint('dogs')) }), viaApi)
  store.now.dogs.watch()
  await advance(10_000)
  return backend.times()
}

it.each([
  [undefined, 0.5, [0, 1000, 4000, 7000, 10_000]],
  [0.2, 0, [0, 1000, 4000, 7000, 10_000]],
  [0.2, 0.5, [0, 900, 3600, 6300, 9000]],
  [0.5, 0.9, [0, 550, 2200, 3850, 5500, 7150, 8800]],
])(
  'a jitter of %s cuts each wait by that fraction of the random number %s',
  async (jitter, random, times) => {
    expect(await probeTimes({ jitter }, random)).toEqual(times)
  },
)

it('jitter never cuts a Retry-After', async () => {
  expect(await probeTimes({ jitter: 1 }, 0.9, () => httpError(503, { 'retry-after': '4' }))).toEqual([
    0, 4000, 8000,
  ])
})

it.each([-0.1, 1.5, Number.NaN, '0.2'])('a jitter of %s is refused', (jitter) => {
  expect(() => connection({ jitter })).toThrow('jitter')
})
