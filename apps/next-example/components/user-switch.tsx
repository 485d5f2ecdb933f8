import type { ReactNode } from 'react'
import { USERS, type User } from '@/server/user'

/** A plain form loads a new page, so the next user starts with a new store. */
export async function UserSwitch({ current }: { current: Promise<User> }): Promise<ReactNode> {
  const signedIn = await current
  return (
    <form method="post" action="/session">
      Signed in as
      {USERS.map((user) => (
        <button key={user} type="submit" name="user" value={user} aria-pressed={user === signedIn}>
          {user}
        </button>
      ))}
    </form>
  )
}
