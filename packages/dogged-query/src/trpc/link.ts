import { addKey, type Outgoing, refuseRedirect, revalidate } from '../http/exchange.js'
import { responseError } from '../http/http-error.js'
import { unexpectedReply } from '../http/unexpected-reply.js'
import { checkValue, FUNCTION } from '../platform/check-options.js'

/** A tRPC link, as far as it matters here. */
type UntypedLink = (runtime: unknown) => (call: { op: { context: { idempotencyKey?: unknown } } }) => unknown

/** A `fetch` by the rules of `fetchJson`. With an `idempotencyKey` it serves one write. */
const fetchFor =
  (idempotencyKey?: string): typeof fetch =>
  async (address, given) => {
    const init: Outgoing = { ...given, headers: new Headers(given?.headers) }
    if (idempotencyKey !== undefined) addKey(init, idempotencyKey)
    else if (init.method === 'GET') revalidate(init)
    const response = await fetch(address, init)
    if (idempotencyKey !== undefined) refuseRedirect(response, init, `${address}`)
    // tRPC would throw a bare `SyntaxError`, with no status, at the page of a gateway or a captive portal.
    const type = `${response.headers.get('content-type')}`
    if (!response.ok && !/json/i.test(type)) throw await responseError(response)
    if (/^text\/html\b/i.test(type)) throw unexpectedReply(`${address}`, 'JSON', response)
    return response
  }

/**
 * Wraps the last link of a tRPC client: `doggedLink((fetch) => httpBatchLink({ url, fetch }))`. Each call of an
 * effect then goes in a request of its own, with its `Idempotency-Key`, and queries are batched as before.
 */
export function doggedLink<Link extends (runtime: never) => unknown>(
  makeLink: (fetch: typeof globalThis.fetch) => Link,
): Link
export function doggedLink(makeLink: (fetch: typeof globalThis.fetch) => UntypedLink): UntypedLink {
  checkValue('the argument of doggedLink', makeLink, FUNCTION)
  const shared = makeLink(fetchFor())
  return (runtime) => {
    const sendShared = shared(runtime)
    return (call) => {
      const { idempotencyKey } = call.op.context
      if (typeof idempotencyKey !== 'string') return sendShared(call)
      // A key belongs to one call, and a link that has only this call cannot batch it with another.
      return makeLink(fetchFor(idempotencyKey))(runtime)(call)
    }
  }
}
