import { disposeQueries, queries } from 'dogged-query'
import { afterEach, beforeEach, onTestFinished, vi } from 'vitest'
import { createStore } from 'zustand/vanilla'

export const START = Date.UTC(2030, 0, 1)

/** Runs every test of the file on fake timers that begin at `START`. */
export function withFakeClock() {
  beforeEach(() => {
    vi.useFakeTimers({ now: START })
  })
  afterEach(() => {
    vi.useRealTimers()
    vi.restoreAllMocks()
    vi.unstubAllGlobals()
  })
}

export const elapsed = () => Date.now() - START
export const advance = (ms = 0) => vi.advanceTimersByTimeAsync(ms)
export const advanceTo = (time) => advance(time - elapsed())
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

export const networkError = () => new TypeError('Failed to fetch')
export const httpError = (status, headers = {}) =>
  Object.assign(new Error(`HTTP ${status}`), { status, headers: new Headers(headers) })

/** A store that is disposed of when the test ends. `now` is its present state. */
export function makeStore(creator, defaults?) {
  const store = createStore(queries(creator, defaults))
  onTestFinished(() => disposeQueries(store))
  return Object.defineProperty(store, 'now', { get: store.getState })
}

/** The store-wide default that sends every node through the `api` field. */
export const viaApi = { connection: (state) => state.api }

/** `{ q0: make('q0'), q1: make('q1'), ... }` */
export const many = (count, make) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`q${index}`, make(`q${index}`)]))

/** A model server. It fails with `failure(name)` whenever that gives an error, and logs each request. */
export function createBackend({ latency = 0, down = false } = {}) {
  const backend = {
    latency,
    failure: down ? networkError : undefined,
    requests: [],
    inFlight: 0,
    peak: 0,
    goDown(failure = networkError) {
      backend.failure = failure
    },
    comeBack() {
      backend.failure = undefined
    },
    times: (name?) =>
      backend.requests.filter((request) => !name || request.name === name).map((request) => request.at),
    endpoint: (name) => async () => {
      const number = backend.requests.push({ name, at: elapsed() })
      const error = backend.failure?.(name)
      backend.peak = Math.max(backend.peak, ++backend.inFlight)
      if (backend.latency) await sleep(backend.latency)
      backend.inFlight--
      if (error) throw error
      return `${name} ${number}`
    },
  }
  return backend
}

/** A fetcher or a write whose calls the test settles by hand. */
export function byHand() {
  const calls = []
  const fn = (...args) =>
    new Promise((resolve, reject) => {
      const settle = (how) => (outcome?) => {
        how(outcome)
        return advance()
      }
      calls.push({
        ...args.at(-1),
        input: args.length > 1 ? args[0] : undefined,
        at: elapsed(),
        resolve: settle(resolve),
        reject: settle(reject),
      })
    })
  return Object.assign(fn, {
    calls,
    last: () => calls.at(-1),
    times: () => calls.map((call) => call.at),
    inputs: () => calls.map((call) => call.input),
  })
}

/** Lets a test look at a promise without waiting for it. */
export function track(promise) {
  const outcome = { state: 'pending' }
  promise.then(
    (value) => Object.assign(outcome, { state: 'resolved', value }),
    (error) => Object.assign(outcome, { state: 'rejected', error }),
  )
  return outcome
}

/** Each different thing that `select` gives, from now on. */
export function history(store, select) {
  const seen = [select(store.getState())]
  store.subscribe((state) => {
    const next = select(state)
    if (JSON.stringify(next) !== JSON.stringify(seen.at(-1))) seen.push(next)
  })
  return seen
}

/** Collects what is written with `console.warn` and `console.error`, one string a call. */
export function captureReports() {
  const reports = []
  const collect = (...parts) => reports.push(parts.map(String).join(' '))
  vi.spyOn(console, 'warn').mockImplementation(collect)
  vi.spyOn(console, 'error').mockImplementation(collect)
  return reports
}
