import { createHash } from 'node:crypto'
import type { MiddlewareHandler } from 'hono'
import { refuse } from './input'

interface FirstCall {
  request: string
  reply: Promise<{ status: number; body: string }>
}

export interface Idempotency {
  /** Runs a write once for each `Idempotency-Key`, and gives every repeat the first reply. */
  middleware: MiddlewareHandler
  repeatsIgnored(): number
}

export function createIdempotency(): Idempotency {
  const firstCalls = new Map<string, FirstCall>()
  let repeats = 0

  return {
    async middleware(context, next) {
      const key = context.req.header('Idempotency-Key')
      if (!key) return next()

      const digest = createHash('sha256')
        .update(new Uint8Array(await context.req.arrayBuffer()))
        .digest('hex')
      const request = `${context.req.method} ${context.req.path} ${digest}`
      const first = firstCalls.get(key)
      if (!first) {
        // Kept as a promise, so that a repeat which overlaps the first call waits for it.
        const reply = next().then(async () => ({
          status: context.res.status,
          body: await context.res.clone().text(),
        }))
        firstCalls.set(key, { request, reply })
        await reply
        return
      }

      if (first.request !== request) refuse(422, 'Idempotency-Key: was already used for a different request')
      repeats += 1
      const { status, body } = await first.reply
      return new Response(body || null, { status, headers: { 'Content-Type': 'application/json' } })
    },
    repeatsIgnored: () => repeats,
  }
}
