import { responseError } from './http-error.js'
import { unexpectedReply } from './unexpected-reply.js'

export interface FetchJsonInit extends RequestInit {
  /** Sent as the body, in JSON. */
  json?: unknown
  /** Sent as the `Idempotency-Key` header. */
  idempotencyKey?: string
}

/**
 * `fetch` for JSON. An empty body gives `undefined`, and so does plain text in reply to a write.
 * Throws `HttpError` for a reply that is not 2xx, and an error that counts as an outage for any other 2xx
 * that is not JSON.
 */
export async function fetchJson<Value = unknown>(
  url: string | URL | Request,
  { json, idempotencyKey, ...init }: FetchJsonInit = {},
): Promise<Value> {
  const headers = new Headers(init.headers ?? (url as Request).headers)
  if (!headers.has('accept')) headers.set('accept', 'application/json')
  if (idempotencyKey !== undefined) headers.set('idempotency-key', idempotencyKey)
  if (json !== undefined) {
    init.body = JSON.stringify(json)
    if (!headers.has('content-type')) headers.set('content-type', 'application/json')
  }
  const response = await fetch(url, { ...init, headers })
  if (!response.ok) throw await responseError(response)
  const text = await response.text()
  try {
    return text ? JSON.parse(text) : (undefined as Value)
  } catch {
    // Servers answer a write with "OK" or "Created". A captive portal answers with a page.
    const isWrite = !/^(GET|HEAD)$/i.test(init.method ?? (url as Request).method ?? 'GET')
    if (isWrite && /^text\/plain\b/i.test(`${response.headers.get('content-type')}`))
      return undefined as Value
    throw unexpectedReply(`${(url as Request).url ?? url}`, 'JSON', response)
  }
}
