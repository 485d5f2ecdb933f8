import { Hono } from 'hono'
import { z } from 'zod'
import { FAULT_KINDS, type ServerReport } from '../protocol/faults'
import type { ServerParts } from './api'
import { checkBody } from './input'
import { loopbackCors } from './loopback-cors'

const fault = z.object({
  kind: z.enum(FAULT_KINDS),
  reach: z
    .discriminatedUnion('type', [
      z.object({ type: z.literal('all') }),
      z.object({ type: z.literal('next'), count: z.int().min(1) }),
      z.object({ type: z.literal('share'), percent: z.number().min(0).max(100) }),
    ])
    .default({ type: 'all' }),
})

/** What the fault panel talks to. No fault touches it. */
export function createControl(
  { kennel, faults, idempotency }: ServerParts,
  setApiListening: (isListening: boolean) => Promise<void>,
): Hono {
  function report(): ServerReport {
    return {
      fault: faults.current(),
      remaining: faults.remaining(),
      requests: faults.requests(),
      writesApplied: kennel.writesApplied(),
      repeatsIgnored: idempotency.repeatsIgnored(),
    }
  }

  return new Hono()
    .use(loopbackCors())
    .get('/report', (context) => context.json(report()))
    .put('/fault', async (context) => {
      const wanted = await checkBody(fault, context)
      faults.set(wanted)
      await setApiListening(wanted.kind !== 'down')
      return context.json(report())
    })
}
