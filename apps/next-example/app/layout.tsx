import type { Metadata } from 'next'
import Link from 'next/link'
import { type ReactNode, Suspense } from 'react'
import { Devtools } from '@/components/devtools'
import { Notices } from '@/components/notices'
import { UserSwitch } from '@/components/user-switch'
import { KennelProvider } from '@/kennel/provider'
import { currentUser } from '@/server/user'
import './style.css'

export const metadata: Metadata = { title: 'Kennel: dogged-query with Next.js' }

export default function Layout({ children }: LayoutProps<'/'>): ReactNode {
  const user = currentUser()
  return (
    <html lang="en">
      <body>
        <header>
          <nav>
            <Link href="/">Home</Link>
            <Link href="/checkups">Checkups</Link>
            <Link href="/hours">Hours</Link>
          </nav>
          <Suspense>
            <UserSwitch current={user} />
          </Suspense>
        </header>
        <main>
          <KennelProvider user={user}>
            {children}
            <Notices />
            <Devtools />
          </KennelProvider>
        </main>
      </body>
    </html>
  )
}
