import type { HttpBindings } from '@hono/node-server'
import { Hono } from 'hono'
import { clockRoutes } from './clock-routes'
import { dogRoutes } from './dog-routes'
import type { FaultSwitch } from './fault-switch'
import type { Idempotency } from './idempotency'
import { injectFaults } from './inject-faults'
import type { Kennel } from './kennel'
import { loopbackCors } from './loopback-cors'

export interface ServerParts {
  kennel: Kennel
  faults: FaultSwitch
  idempotency: Idempotency
}

export function createApi({ kennel, faults, idempotency }: ServerParts): Hono<{ Bindings: HttpBindings }> {
  return new Hono<{ Bindings: HttpBindings }>()
    .use(async (context, next) => {
      await next()
      // Browsers quietly resend a request whose reused socket is reset, which would hide that fault.
      context.header('Connection', 'close')
      context.header('Cache-Control', 'no-store')
    })
    .use(loopbackCors(), injectFaults(faults))
    .post('*', idempotency.middleware)
    .get('/health', (context) => context.json({ ok: true }))
    .route('/dogs', dogRoutes(kennel))
    .route('/clock', clockRoutes(faults))
}
