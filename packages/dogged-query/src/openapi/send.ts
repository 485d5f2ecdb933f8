import { addKey, type Outgoing, refuseRedirect, revalidate } from '../http/exchange.js'
import { HttpError } from '../http/http-error.js'
import { readResult, readValue } from '../http/read-reply.js'

/** More settings for each request of one endpoint. */
export interface EndpointInit extends Omit<RequestInit, 'method' | 'body' | 'signal'> {
  /** For a reply that is not JSON. Default: it is read as `fetchJson` reads one. */
  parseAs?: 'text'
  /** Makes the body from the input's `body`, such as a `FormData`. Default: the client's. */
  // biome-ignore lint/suspicious/noExplicitAny: only the app knows the body of each endpoint
  bodySerializer?: (body: any) => unknown
}

/** As much of an openapi-fetch client as is called here. */
export interface UntypedClient {
  request(
    method: string,
    path: string,
    init: object,
  ): Promise<{ data?: unknown; error?: unknown; response: Response }>
}

export interface Endpoint {
  readonly _client: UntypedClient
  readonly _method: string
  readonly _path: string
  readonly _init: EndpointInit | undefined
}

/** A family's key, or an effect's input. */
export interface Input {
  path?: unknown
  query?: unknown
  header?: unknown
  body?: unknown
}

/** Makes one request, by the rules of `fetchJson`. With an `idempotencyKey` it is a write. */
export async function send(
  endpoint: Endpoint,
  input: Input | undefined,
  { signal, idempotencyKey }: { signal: AbortSignal; idempotencyKey?: string },
): Promise<unknown> {
  const { _client: client, _method: method, _path: template, _init: given } = endpoint
  const { path, query, header, body } = input ?? {}
  const isWrite = idempotencyKey !== undefined
  const init: Outgoing = { ...given, signal, headers: new Headers(given?.headers) }
  if (isWrite) addKey(init, idempotencyKey)
  else revalidate(init)

  // `stream` leaves the body unread. The client would throw a bare `SyntaxError` at a captive portal's page.
  const request = { ...init, params: { path, query, header }, body, parseAs: 'stream' }
  const { error, response } = await client.request(method, template, request)
  const url = response.url || template
  if (isWrite) refuseRedirect(response, init, url)
  if (!response.ok) throw new HttpError(response, error === '' ? undefined : error)
  if (given?.parseAs === 'text') return response.text()
  return isWrite ? readResult(response, url) : readValue(response, url)
}
