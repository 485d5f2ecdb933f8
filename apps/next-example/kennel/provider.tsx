'use client'

import type { DehydratedQueries } from 'dogged-query'
import { useHydrate } from 'dogged-query/react'
import { syncTabs } from 'dogged-query/tabs'
import { createContext, type ReactNode, use, useEffect, useState } from 'react'
import type { StoreApi } from 'zustand/vanilla'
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

function createSession(user: Promise<string>): Session {
  const store = createKennelStore(createHttpApi(user, () => store.getState().noteUserChange()))
  user.then(
    (name) => store.setState({ user: name }),
    // A prerender ends with no user.
    () => {},
  )
  return { user, store }
}

/** Makes a store for each request on the server, and one that outlives navigations in the browser. */
export function KennelProvider({
  user,
  children,
}: {
  user: Promise<string>
  children: ReactNode
}): ReactNode {
  const [session] = useState(() => createSession(user))

  useEffect(() => syncTabs(session.store, { name: 'kennel' }), [session])

  return <SessionContext value={session}>{children}</SessionContext>
}

/** Shows what the server rendered for `user`, unless this page belongs to someone else. */
export function ForUser({ user, children }: { user: string; children: ReactNode }): ReactNode {
  const session = useSession()
  const isOwn = user === use(session.user)

  useEffect(() => {
    if (!isOwn) session.store.getState().noteUserChange()
  }, [isOwn, session])

  return isOwn && children
}

/** Takes in what a server component loaded, before its children read it. */
export function Hydrate({ data, children }: { data: DehydratedQueries; children: ReactNode }): ReactNode {
  useHydrate(useKennelStore(), data)
  return children
}
