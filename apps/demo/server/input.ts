import type { Context } from 'hono'
import { HTTPException } from 'hono/http-exception'
import type { ContentfulStatusCode } from 'hono/utils/http-status'
import type { ZodType } from 'zod'

/** The `code` tells the page that the kennel itself has refused, and not something in front of it. */
export function refuse(status: ContentfulStatusCode, message: string, code = 'refused'): never {
  throw new HTTPException(status, { res: Response.json({ message, code }) })
}

/** Answers 422, naming the first field that is wrong. */
export function check<Input>(schema: ZodType<Input>, given: unknown): Input {
  const result = schema.safeParse(given)
  if (result.success) return result.data
  const [issue] = result.error.issues
  return refuse(422, `${issue?.path.join('.') || 'body'}: ${issue?.message}`)
}

export async function checkBody<Input>(schema: ZodType<Input>, context: Context): Promise<Input> {
  return check(schema, await context.req.json().catch(() => refuse(400, 'body: is not JSON')))
}
