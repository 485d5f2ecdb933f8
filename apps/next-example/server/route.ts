import { type KennelApi, PAGE_USER_HEADER, USER_CHANGED } from '@/kennel/api'
import { openDatabase } from './database'
import { currentUser } from './user'

export const refuse = (status: number, error: string): Response => Response.json({ error }, { status })

/** Answers from the signed-in user's data, unless the request comes from a page that was made for someone else. */
export async function withDatabase(
  request: Request,
  answer: (database: KennelApi) => Promise<Response>,
): Promise<Response> {
  const user = await currentUser()
  const pageUser = request.headers.get(PAGE_USER_HEADER) ?? user
  return pageUser === user ? answer(openDatabase(user)) : refuse(USER_CHANGED, 'another user was signed in')
}

/** The name in a request's body, or the reply that refuses it. */
export async function readName(request: Request): Promise<string | Response> {
  const body: { name?: unknown } | null = await request.json().catch(() => null)
  const name = typeof body?.name === 'string' ? body.name.trim() : ''
  const isVisible = /[^\s\p{Cc}\p{Default_Ignorable_Code_Point}]/u.test(name)
  return isVisible ? name : refuse(422, 'name must be text that is not blank')
}
