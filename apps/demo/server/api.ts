import type { HttpBindings } from '@hono/node-server'
import { Hono } from 'hono'
import { PULSE_PATH, type Pulse } from '../protocol/pulse'
import { clockRoutes } from './clock-routes'
import { dogRoutes } from './dog-routes'
import type { FaultSwitch } from './fault-switch'
import type { Idempotency } from './idempotency'
import { injectFaults } from './inject-faults'
import type { Kennel } from './kennel'
import { loopbackCors } from './loopback-cors'
import { photoRoutes } from './photo-routes'
import { toyRoutes } from './toy-routes'
import { wholeRequest } from './whole-request'

const WRITES = ['POST', 'DELETE']

export interface ServerParts {
  kennel: Kennel
  faults: FaultSwitch
  idempotency: Idempotency
}

export function createApi({ kennel, faults, idempotency }: ServerParts): Hono<{ Bindings: HttpBindings }> {
  const pulse: Pulse = { startedAt: Date.now() }

  return new Hono<{ Bindings: HttpBindings }>()
    .use(async (context, next) => {
      await next()
      // Browsers quietly resend a request whose reused socket is reset, which would hide that fault.
      context.header('Connection', 'close')
      if (!context.res.headers.has('Cache-Control')) context.header('Cache-Control', 'no-store')
    })
    .use(loopbackCors())
    .on(WRITES, '*', wholeRequest())
    .use(injectFaults(faults))
    .on(WRITES, '*', idempotency.middleware)
    .get('/health', (context) => context.json({ ok: true }))
    .get(PULSE_PATH, (context) => context.json(pulse))
    .route('/dogs', dogRoutes(kennel))
    .route('/photos', photoRoutes(kennel))
    .route('/toys', toyRoutes(kennel))
    .route('/clock', clockRoutes(faults))
}
