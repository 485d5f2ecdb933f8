import type { Progress } from './engine/progress.js'
import { printValue } from './print-value.js'

const LINE_LENGTH = 160

/** `1 key`, `10,000 keys`. */
export const countOf = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`

/** A value, short enough for one line. */
export const preview = (value: unknown): string => printValue(value, LINE_LENGTH)

/** `40 ms`, `1.5 s`, `12 s`, `3 min`, `2 h`. */
export function duration(ms: number): string {
  if (ms < 950) return `${Math.max(Math.round(ms), 0)} ms`
  if (ms < 10_000) return `${Math.round(ms / 100) / 10} s`
  if (ms < 120_000) return `${Math.round(ms / 1000)} s`
  return ms < 7_200_000 ? `${Math.round(ms / 60_000)} min` : `${Math.round(ms / 3_600_000)} h`
}

/** In whole seconds, so that it does not flicker. */
export const age = (since: number, now: number): string =>
  now - since < 1000 ? '0 s' : duration(Math.floor((now - since) / 1000) * 1000)

/** `in 2 s`, or `now` once the moment has come. */
export const countdown = (to: number, now: number): string =>
  to > now ? `in ${duration(Math.ceil((to - now) / 1000) * 1000)}` : 'now'

/** The local time of day, as `14:05:09`. */
export const timeOfDay = (at: number): string => new Date(at).toTimeString().slice(0, 8)

/** How many optimistic changes a value includes; `false` for none. */
export const optimisticText = (layers: number): string | false =>
  layers > 0 && `${countOf(layers, 'change')} over the server’s value`

/** The status, or for a retry its number and countdown. */
export function progressText({ status, attempt, nextRetryAt }: Progress, now: number): string {
  if (status !== 'retrying') return status
  // A stored call that the server has asked to wait spends no retry.
  return `retry ${attempt ? `${attempt} ` : ''}${countdown(nextRetryAt ?? now, now)}`
}
