import { checkValue, FUNCTION } from '../platform/check-options.js'
import { responseError } from './http-error.js'
import { type StandardSchema, validate } from './schema.js'
import { unexpectedReply } from './unexpected-reply.js'

type Address = string | URL | Request

const textOf = (url: Address): string => `${(url as Request).url ?? url}`

export interface FetchJsonInit extends RequestInit {
  /** Sent as the body, in JSON. */
  json?: unknown
  /** Sent as the `Idempotency-Key` header. */
  idempotencyKey?: string
}

/**
 * `fetch` for JSON. An empty body gives `undefined`, and so does plain text in reply to a write.
 * Throws `HttpError` for a reply that is not 2xx, and an error that counts as an outage for any other 2xx
 * that is not JSON. With a `schema`, any Standard Schema, it gives that one's output or throws `SchemaError`.
 */
export function fetchJson<Value>(
  url: Address,
  init: FetchJsonInit & { schema: StandardSchema<Value> },
): Promise<Value>
/** The same without a `schema`. The type of the result is then yours to claim, and is not checked. */
export function fetchJson<Value = unknown>(url: Address, init?: FetchJsonInit): Promise<Value>
export async function fetchJson(
  url: Address,
  { schema, ...init }: FetchJsonInit & { schema?: StandardSchema<unknown> } = {},
): Promise<unknown> {
  if (schema !== undefined)
    checkValue("the validate of fetchJson's schema", schema?.['~standard']?.validate, FUNCTION)
  const value = await request(url, init)
  return schema ? validate(schema, value, textOf(url)) : value
}

async function request(url: Address, { json, idempotencyKey, ...init }: FetchJsonInit): Promise<unknown> {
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
    return text ? JSON.parse(text) : undefined
  } catch {
    // Servers answer a write with "OK" or "Created". A captive portal answers with a page.
    const isWrite = !/^(GET|HEAD)$/i.test(init.method ?? (url as Request).method ?? 'GET')
    if (isWrite && /^text\/plain\b/i.test(`${response.headers.get('content-type')}`)) return undefined
    throw unexpectedReply(textOf(url), 'JSON', response)
  }
}
