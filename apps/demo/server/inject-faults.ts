import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import type { HttpBindings } from '@hono/node-server'
import type { MiddlewareHandler } from 'hono'
import { RETRY_AFTER_SECONDS, SLOW_MS } from '../protocol/faults'
import { PULSE_PATH } from '../protocol/pulse'
import type { FaultSwitch } from './fault-switch'

const PORTAL_PAGE =
  '<!doctype html><title>Airport Wi-Fi</title><h1>Welcome aboard</h1><p>Accept the terms to go online.</p>'

export function injectFaults(faults: FaultSwitch): MiddlewareHandler<{ Bindings: HttpBindings }> {
  return async (context, next) => {
    const { incoming, outgoing } = context.env
    // The page takes the pulse by itself, which must not use up a fault that is meant for what the visitor does next.
    const kind = context.req.path === PULSE_PATH ? faults.peek() : faults.draw(context.req.method !== 'GET')
    switch (kind) {
      case 'none':
        return next()
      case 'error':
        return context.json({ message: 'The server tripped over its lead' }, 500)
      case 'not-found':
        return context.json({ message: 'Somebody buried this page' }, 404)
      case 'rate-limit':
        return context.json({ message: 'Too many requests. Sit' }, 429, {
          'Retry-After': String(RETRY_AFTER_SECONDS),
        })
      case 'unavailable':
        return context.json({ message: 'Out for a walk' }, 503)
      case 'portal':
        return context.html(PORTAL_PAGE)
      case 'slow':
        await sleep(SLOW_MS)
        return next()
      case 'hang':
        await once(outgoing, 'close')
        return context.body(null)
      case 'lose-reply':
        await next()
        incoming.socket.resetAndDestroy()
        return
      case 'reset':
      case 'down':
        incoming.socket.resetAndDestroy()
        return context.body(null)
    }
  }
}
