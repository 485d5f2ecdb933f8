import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { KennelProvider } from '@/kennel/provider'
import { currentUser, USERS } from '@/server/user'
import './style.css'

export const metadata: Metadata = { title: 'Kennel: dogged-query with Next.js' }

export default async function Layout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const current = await currentUser()
  return (
    <html lang="en">
      <body>
        {/* A plain form loads a new page, so the next user starts with a new store. */}
        <form method="post" action="/session">
          Signed in as
          {USERS.map((user) => (
            <button key={user} type="submit" name="user" value={user} aria-pressed={user === current}>
              {user}
            </button>
          ))}
        </form>
        <main>
          <KennelProvider>{children}</KennelProvider>
        </main>
      </body>
    </html>
  )
}
