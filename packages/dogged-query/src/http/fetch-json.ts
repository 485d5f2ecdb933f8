import { checkValue, FUNCTION } from '../platform/check-options.js'
import { addKey, type Outgoing, refuseRedirect, revalidate } from './exchange.js'
import { responseError } from './http-error.js'
import { readResult, readValue } from './read-reply.js'
import { type StandardSchema, validate } from './schema.js'

type Address = string | URL | Request

export interface FetchJsonInit extends RequestInit {
  /** Sent as the body, in JSON. */
  json?: unknown
  /** Sent as the `Idempotency-Key` header. A redirect then fails, unless `redirect` is `'follow'`. */
  idempotencyKey?: string
}

/**
 * `fetch` for JSON. A read asks the server, whatever the HTTP cache holds, unless it is given a `cache`.
 * Throws `HttpError` for a reply that is not 2xx. A 204 gives `undefined`, and so does a write that is answered with
 * no body, plain text or a 201 that is not JSON. Any other 2xx that is not JSON throws.
 * With a `schema`, any Standard Schema, it gives that one's output or throws `SchemaError`.
 */
export function fetchJson<Value>(
  url: Address,
  init: FetchJsonInit & { schema: StandardSchema<Value> },
): Promise<Value>
/** The same without a `schema`. The type of the result is then yours to claim, and is not checked. */
export function fetchJson<Value = unknown>(url: Address, init?: FetchJsonInit): Promise<Value>
export async function fetchJson(
  address: Address,
  { schema, json, idempotencyKey, ...given }: FetchJsonInit & { schema?: StandardSchema<unknown> } = {},
): Promise<unknown> {
  if (schema !== undefined)
    checkValue("the validate of fetchJson's schema", schema?.['~standard']?.validate, FUNCTION)
  const request = address as Partial<Request>
  const url = `${request.url ?? address}`
  const method = (given.method ?? request.method ?? 'GET').toUpperCase()
  const isRead = method === 'GET' || method === 'HEAD'
  const init = withJson({ ...given, headers: new Headers(given.headers ?? request.headers) }, json)
  if (isRead && (request.cache ?? 'default') === 'default') revalidate(init)
  if (idempotencyKey !== undefined) addKey(init, idempotencyKey)

  const response = await fetch(address, init)
  if (idempotencyKey !== undefined) refuseRedirect(response, init, url)
  if (!response.ok) throw await responseError(response)
  // A schema says for itself whether no value will do.
  const mayBeEmpty = method === 'HEAD' || !!schema
  const value = await (isRead ? readValue(response, url, mayBeEmpty) : readResult(response, url))
  return schema ? validate(schema, value, url) : value
}

function withJson(init: Outgoing, json: unknown): Outgoing {
  const { headers } = init
  if (!headers.has('accept')) headers.set('accept', 'application/json')
  if (json === undefined) return init
  if (!headers.has('content-type')) headers.set('content-type', 'application/json')
  return { ...init, body: JSON.stringify(json) }
}
