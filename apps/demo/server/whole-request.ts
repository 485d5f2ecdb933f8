import type { HttpBindings } from '@hono/node-server'
import type { MiddlewareHandler } from 'hono'
import { refuse } from './input'

/**
 * Reads a write's body as it arrives, since it can no longer be read once the client has left. One that is cut short
 * goes no further, so that nothing is remembered under its `Idempotency-Key`.
 */
export function wholeRequest(): MiddlewareHandler<{ Bindings: HttpBindings }> {
  return async (context, next) => {
    const body = await context.req.arrayBuffer().catch(() => undefined)
    if (body === undefined || !context.env.incoming.complete) refuse(400, 'body: was cut short')
    return next()
  }
}
