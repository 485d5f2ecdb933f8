import type { MiddlewareHandler } from 'hono'
import { cors } from 'hono/cors'

const LOOPBACK_ORIGIN = /^http:\/\/(127\.0\.0\.1|localhost):\d+$/

/** The page calls the server directly, because a proxy would turn a reset socket into a tidy 502. */
export function loopbackCors(): MiddlewareHandler {
  return cors({
    origin: (origin) => (LOOPBACK_ORIGIN.test(origin) ? origin : null),
    exposeHeaders: ['Retry-After'],
    maxAge: 600,
  })
}
