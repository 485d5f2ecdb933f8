import { namedError } from '../platform/errors.js'
import { isServer } from '../platform/host.js'
import { REDIRECTED } from '../retry/failure.js'

const REDIRECT_STATUSES = [301, 302, 303, 307, 308]

/** The settings of a request, with headers that may still be added to. */
export type Outgoing = RequestInit & { headers: Headers }

/** Has a read ask the server, which may still answer 304, whatever the HTTP cache holds. */
export function revalidate(init: Outgoing): void {
  // A server's `fetch` has no such cache, and its framework gives `cache` a meaning of its own.
  if (init.cache || isServer()) return
  // React Native answers `cache` by adding a parameter to the URL, which a signed URL does not survive.
  if (navigator.product !== 'ReactNative') init.cache = 'no-cache'
  else if (!init.headers.has('cache-control')) init.headers.set('cache-control', 'no-cache')
}

/** Gives a write its idempotency key, and stops it at a redirect unless the app has asked to follow those. */
export function addKey(init: Outgoing, idempotencyKey: string): void {
  init.headers.set('idempotency-key', idempotencyKey)
  if (init.redirect !== 'follow') init.redirect = 'manual'
}

/** A redirect may turn a write into a GET with no body, and the reply to that says nothing of the write. */
export function refuseRedirect(response: Response, init: RequestInit, url: string): void {
  // A browser hides the status, and a host that lacks `manual` has followed the redirect already.
  const isRedirect =
    response.type === 'opaqueredirect' || response.redirected || REDIRECT_STATUSES.includes(response.status)
  if (!isRedirect || init.redirect === 'follow') return
  throw namedError(
    REDIRECTED,
    `The write to ${url} was redirected, and may not have been applied. Use the final URL, or sign in again.`,
  )
}
