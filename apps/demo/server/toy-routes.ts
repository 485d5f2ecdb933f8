import { Hono } from 'hono'
import { z } from 'zod'
import { check } from './input'
import type { Kennel } from './kennel'
import { imagineToy } from './residents'

const toysRequest = z.object({
  dogs: z.string().regex(/^\d+(,\d+)*$/, 'must be numbers with commas between'),
})

/** Answers for many dogs at once, and leaves out any that it does not know. */
export function toyRoutes(kennel: Kennel): Hono {
  return new Hono().get('/', (context) => {
    const ids = check(toysRequest, context.req.query()).dogs.split(',').map(Number)
    return context.json(ids.filter((id) => kennel.find(id)).map(imagineToy))
  })
}
