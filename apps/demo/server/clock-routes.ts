import { setTimeout as sleep } from 'node:timers/promises'
import { Hono } from 'hono'
import { streamSSE } from 'hono/streaming'
import { z } from 'zod'
import type { Tick } from '../protocol/clock'
import type { FaultSwitch } from './fault-switch'
import { check } from './input'

const tickId = z.coerce.number().int().optional()
const pollRequest = z.object({ after: tickId })
const streamRequest = z.object({ 'last-event-id': tickId })

function currentSecond(): number {
  return Math.floor(Date.now() / 1000)
}

/** Answers at once for a caller who is behind, and else when the second turns. */
async function secondAfter(seen: number | undefined): Promise<number> {
  while (currentSecond() === seen) await sleep(1000 - (Date.now() % 1000))
  return currentSecond()
}

export function clockRoutes(faults: FaultSwitch): Hono {
  return new Hono()
    .get('/next', async (context) => {
      const { after } = check(pollRequest, context.req.query())
      return context.json({ id: await secondAfter(after) } satisfies Tick)
    })
    .get('/events', (context) => {
      const { 'last-event-id': resumedAfter } = check(streamRequest, context.req.header())
      const openedAt = faults.timesSwitchedOn()
      return streamSSE(context, async (stream) => {
        let id = await secondAfter(resumedAfter)
        // Faults hit requests as they arrive, so an open stream ends to let its successor meet a new one.
        while (!stream.aborted && faults.timesSwitchedOn() === openedAt) {
          const tick: Tick = { id, resumedAfter }
          await stream.writeSSE({ event: 'tick', id: String(id), data: JSON.stringify(tick) })
          id = await secondAfter(id)
        }
      })
    })
}
