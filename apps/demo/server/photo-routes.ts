import { Hono } from 'hono'
import { refuse } from './input'
import type { Kennel } from './kennel'

/** Each photo has a path of its own, so the browser may keep it, and show it during an outage. */
export function photoRoutes(kennel: Kennel): Hono {
  return new Hono().get('/:name', async (context) => {
    const photo = kennel.findPhoto(context.req.path) ?? refuse(404, 'There is no such photo')
    return context.body(await photo.arrayBuffer(), 200, {
      'Content-Type': photo.type,
      'Cache-Control': 'max-age=31536000, immutable',
    })
  })
}
