import { fetchJson, HttpError } from 'dogged-query'

/**
 * What a request can meet, other than success and hanging. `lost` does the work and loses the reply; `lingers` loses
 * the socket while the work goes on. `text` is a 200 in plain text, and `portal` one in HTML.
 */
export const FAILURES = [
  'network',
  '500',
  'lost',
  'lingers',
  '503',
  '522',
  '503+wait',
  '429+wait',
  '503+long',
  '429+long',
  '404',
  '401',
  '403',
  '408',
  '409',
  'portal',
  'text',
  'null',
  'string',
  'object',
] as const

/** `overlap` is the 409 for a key whose first try is still running. */
export type Failure = (typeof FAILURES)[number] | 'timeout' | 'overlap'

export const isOutage = (failure?: Failure) =>
  /^(network|lost|lingers|503|522|portal|text|timeout)/.test(failure)

export const isRefusal = (failure?: Failure) => failure === '404' || failure === '409'

/** The server has said that it did not do the work. */
export const isTurnedAway = (failure?: Failure) => /^(4|503|overlap)/.test(failure)

export const asksToWait = (failure?: Failure) => /\+/.test(failure)

const SHAPELESS = { null: null, string: 'boom', object: { code: 'P0001' } }

/** The errors above, also as they are after crossing to another tab or through storage. */
const MODEL_ERROR =
  /^(HttpError|TimeoutError|UnexpectedReplyError|QuotaExceededError)|(Failed to fetch|ailed with null|boom|^Error: Failed)$/

export const isModelError = (error: unknown) => error === SHAPELESS.object || MODEL_ERROR.test(`${error}`)

export function errorOf(failure: Failure): unknown {
  if (failure in SHAPELESS) return SHAPELESS[failure]
  if (/^(network|lost|lingers)/.test(failure)) return new TypeError('Failed to fetch')
  const headers = new Map(
    asksToWait(failure) ? [['retry-after', failure.endsWith('long') ? '400' : '8']] : [],
  )
  const status = failure === 'overlap' ? 409 : Number.parseInt(failure, 10)
  return new HttpError({ status, statusText: '', headers: headers as never })
}

/** Has `fetchJson` read a 200 that is not JSON. */
export function readPage(type: 'text/plain' | 'text/html', method: 'GET' | 'POST'): Promise<unknown> {
  const response = { ok: true, headers: new Map([['content-type', type]]), text: async () => 'OK' }
  return fetchJson('https://kennel.invalid/', { method, response } as never)
}
