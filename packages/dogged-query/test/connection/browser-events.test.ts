// @vitest-environment happy-dom
import { connection, disposeQueries, poll, query } from 'dogged-query'
import { expect, it, vi } from 'vitest'
import { advance, advanceTo, createBackend, makeStore, many, viaApi, withFakeClock } from './harness.js'

withFakeClock()

const goOnline = () => window.dispatchEvent(new Event('online'))

function setVisibility(state) {
  vi.spyOn(document, 'visibilityState', 'get').mockReturnValue(state)
  vi.spyOn(document, 'hidden', 'get').mockReturnValue(state === 'hidden')
  document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))
}

function outage(count = 1) {
  const backend = createBackend({ down: true })
  const store = makeStore(
    () => ({
      api: connection(),
      ...many(count, (name) => query(backend.endpoint(name), undefined, { lazy: false })),
    }),
    viaApi,
  )
  return { backend, store }
}

it.each([
  ['the browser reports online', goOnline],
  ['the tab becomes visible', () => setVisibility('visible')],
])('probes at once, and only once, when %s', async (_name, happen) => {
  const { backend } = outage(10)
  await advanceTo(5000)
  happen()
  await advanceTo(8000)
  expect(backend.times().slice(10)).toEqual([1000, 4000, 5000, 8000])
})

it('keeps its schedule when the tab is hidden', async () => {
  const { backend } = outage()
  await advanceTo(500)
  setVisibility('hidden')
  await advanceTo(10_000)
  expect(backend.times()).toEqual([0, 1000, 4000, 7000, 10_000])
})

it('lets requests out though navigator.onLine is false', async () => {
  vi.spyOn(navigator, 'onLine', 'get').mockReturnValue(false)
  const { backend, store } = outage()
  backend.comeBack()
  window.dispatchEvent(new Event('offline'))
  await advance()
  expect([store.now.api.status, store.now.q0.status]).toEqual(['online', 'success'])
})

it('probes the private connection of a poll too', async () => {
  const backend = createBackend({ down: true })
  makeStore(() => ({ feed: poll(backend.endpoint('feed')) })).now.feed.watch()
  await advanceTo(5000)
  goOnline()
  await advance()
  expect(backend.times()).toEqual([0, 1000, 4000, 5000])
})

it('does not restart a healthy long poll when the tab becomes visible', async () => {
  const backend = createBackend({ latency: 50_000 })
  makeStore(() => ({ feed: poll(backend.endpoint('feed')) })).now.feed.watch()
  await advanceTo(90_000)
  setVisibility('visible')
  goOnline()
  await advanceTo(100_000)
  expect(backend.times()).toEqual([0, 50_000, 100_000])
})

it('has no more timers or listeners after a day of outage than after a minute, and none once disposed of', async () => {
  const listeners = new Set()
  for (const target of [window, document]) {
    vi.spyOn(target, 'addEventListener').mockImplementation((_type, listener, options) => {
      listeners.add(listener)
      options?.signal?.addEventListener('abort', () => listeners.delete(listener))
    })
    vi.spyOn(target, 'removeEventListener').mockImplementation((_type, listener) =>
      listeners.delete(listener),
    )
  }
  const { store } = outage(5)
  await advance(60_000)
  const early = [vi.getTimerCount(), listeners.size]
  expect(listeners.size).toBeGreaterThan(0)
  await advance(86_400_000)
  expect([vi.getTimerCount(), listeners.size]).toEqual(early)
  disposeQueries(store)
  expect([vi.getTimerCount(), listeners.size]).toEqual([0, 0])
}, 120_000)
