import { elapsed } from './clock'

// biome-ignore lint/suspicious/noExplicitAny: one stand-in serves as query fetcher, family fetcher and effect
type Loose = any

export interface Call {
  args: Loose[]
  /** The last argument: `{ state, signal, attempt, ... }`. */
  context: Loose
  /** When it was called, in ms since the test began. */
  at: number
  /** Settle a call of a `manual()` fetcher. */
  resolve(value?: unknown): void
  reject(error: unknown): void
}

export interface Fetcher {
  (...args: Loose[]): Loose
  calls: Call[]
  /** When each call was made, in ms since the test began. */
  times: number[]
  last: Call
}

/** A fetcher that records its calls and answers with `answer`. Without one, each call waits to be settled. */
export function recorded(answer?: (...args: Loose[]) => unknown): Fetcher {
  const fetcher = ((...args) => {
    const call = { args, context: args.at(-1), at: elapsed() } as Call
    fetcher.calls.push(call)
    fetcher.times.push(call.at)
    fetcher.last = call
    if (answer) return answer(...args)
    return new Promise((resolve, reject) => Object.assign(call, { resolve, reject }))
  }) as Fetcher
  fetcher.calls = []
  fetcher.times = []
  return fetcher
}

/** Each call hangs, ignoring its signal, until the test settles it: `fetcher.last.resolve('Rex')`. */
export const manual = () => recorded()

/** Answers 1, then 2, then 3... */
export function counting() {
  let count = 0
  return recorded(async () => ++count)
}

export const failing = (error: unknown = new Error('down')) => recorded(() => Promise.reject(error))

/** Plays `outcomes` in order and repeats the last. An `Error` is thrown, anything else is returned. */
export function scripted(...outcomes: unknown[]) {
  let index = 0
  return recorded(async () => {
    const outcome = outcomes[Math.min(index++, outcomes.length - 1)]
    if (outcome instanceof Error) throw outcome
    return outcome
  })
}

export const statusError = (status: number, headers?: Record<string, string>) =>
  Object.assign(new Error(`HTTP ${status}`), { status, headers: new Headers(headers) })
