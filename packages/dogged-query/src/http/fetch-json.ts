import { responseError } from './http-error.js'
import { unexpectedReply } from './unexpected-reply.js'

export interface FetchJsonInit extends RequestInit {
  /** Sent as the body, in JSON. */
  json?: unknown
  /** Sent as the `Idempotency-Key` header. */
  idempotencyKey?: string
}

/**
 * `fetch` for JSON. An empty body gives `undefined`.
 * Throws `HttpError` for a reply that is not 2xx, and an error that counts as an outage for a 2xx that is not JSON.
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
    throw unexpectedReply(`${(url as Request).url ?? url}`, 'JSON', response)
  }
}
