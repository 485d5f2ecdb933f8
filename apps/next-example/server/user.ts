import { cookies } from 'next/headers'

export const USERS = ['hillside', 'harbour'] as const
export const USER_COOKIE = 'user'

export type User = (typeof USERS)[number]

/** Stands in for signing in: the cookie is taken at its word. */
export async function currentUser(): Promise<User> {
  const claimed = (await cookies()).get(USER_COOKIE)?.value
  return USERS.find((user) => user === claimed) ?? USERS[0]
}
