import { type Context, Hono } from 'hono'
import { z } from 'zod'
import { BREEDS, type Dog, MAX_NAME_LENGTH, MAX_NOTE_LENGTH, NO_SUCH_DOG } from '../protocol/dogs'
import { objectionTo } from '../protocol/photos'
import { isBlank } from '../protocol/text'
import { check, checkBody, refuse } from './input'
import type { Kennel } from './kennel'

function text(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .refine((given) => !isBlank(given), 'must not be blank')
    .max(maxLength, `must be at most ${maxLength} characters`)
}

const pageRequest = z.object({ search: z.string().default(''), cursor: z.coerce.number().int().optional() })
const newDog = z.object({ name: text(MAX_NAME_LENGTH), breed: z.enum(BREEDS), look: z.int().default(0) })
const change = z.discriminatedUnion('type', [
  z.object({ type: z.literal('treat') }),
  z.object({ type: z.literal('rename'), name: text(MAX_NAME_LENGTH) }),
  z.object({ type: z.literal('note'), text: text(MAX_NOTE_LENGTH) }),
])

export function dogRoutes(kennel: Kennel): Hono {
  function dogInPath(context: Context): Dog {
    const id = context.req.param('id')
    return kennel.find(Number(id)) ?? refuse(404, `No dog has the number ${id}`, NO_SUCH_DOG)
  }

  return new Hono()
    .get('/', (context) => {
      const { search, cursor } = check(pageRequest, context.req.query())
      return context.json(kennel.page(search, cursor))
    })
    .post('/', async (context) => context.json(kennel.admit(await checkBody(newDog, context)), 201))
    .get('/:id', (context) => context.json(dogInPath(context)))
    .get('/:id/playmates', (context) => context.json(kennel.playmates(dogInPath(context))))
    .post('/:id/changes', async (context) => {
      const wanted = await checkBody(change, context)
      return context.json(kennel.change(dogInPath(context), wanted))
    })
    .post('/:id/photo', async (context) => {
      const photo = new Blob([await context.req.arrayBuffer()], { type: context.req.header('Content-Type') })
      const objection = objectionTo(photo)
      if (objection) refuse(422, `photo: ${objection}`)
      return context.json(kennel.setPhoto(dogInPath(context), photo))
    })
    .delete('/:id', (context) => {
      kennel.remove(dogInPath(context))
      return context.body(null, 204)
    })
}
