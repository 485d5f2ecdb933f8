'use client'

import type { DehydratedQueries } from 'dogged-query'
import { useHydrate } from 'dogged-query/react'
import { syncTabs } from 'dogged-query/tabs'
import { createContext, type ReactNode, use, useEffect, useState } from 'react'
import type { StoreApi } from 'zustand/vanilla'
import { UserChanged } from '@/components/user-changed'
import { createHttpApi } from './http-api'
import { createKennelStore, type Kennel } from './store'

interface Session {
  /** Who was signed in when the page loaded. A promise, so that the prerendered shell does not wait for it. */
  user: Promise<string>
  store: StoreApi<Kennel>
}

const SessionContext = createContext<Session | undefined>(undefined)

function useSession(): Session {
  const session = use(SessionContext)
  if (!session) throw new Error('This component needs a KennelProvider above it.')
  return session
}

export const useKennelStore = (): StoreApi<Kennel> => useSession().store

/** Makes a store for each request on the server, and one that outlives navigations in the browser. */
export function KennelProvider({
  user,
  children,
}: {
  user: Promise<string>
  children: ReactNode
}): ReactNode {
  const [session] = useState(() => ({ user, store: createKennelStore(createHttpApi(user)) }))

  useEffect(() => {
    // Named after the user, so that only that user's tabs hear one another.
    const start = async (): Promise<() => void> => syncTabs(session.store, { name: await session.user })
    const started = start()
    return () => void started.then((stop) => stop())
  }, [session])

  return <SessionContext value={session}>{children}</SessionContext>
}

/** Shows what the server rendered for `user`, unless this page belongs to someone else. */
export function ForUser({ user, children }: { user: string; children: ReactNode }): ReactNode {
  return user === use(useSession().user) ? children : <UserChanged />
}

/** Takes in what a server component loaded, before its children read it. */
export function Hydrate({ data, children }: { data: DehydratedQueries; children: ReactNode }): ReactNode {
  useHydrate(useKennelStore(), data)
  return children
}
