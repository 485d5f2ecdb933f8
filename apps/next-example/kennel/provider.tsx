'use client'

import type { dehydrate } from 'dogged-query'
import { useHydrate } from 'dogged-query/react'
import { createContext, type ReactNode, useContext, useState } from 'react'
import type { StoreApi } from 'zustand/vanilla'
import { httpApi } from './http-api'
import { createKennelStore, type Kennel } from './store'

const KennelContext = createContext<StoreApi<Kennel> | undefined>(undefined)

/** Makes a store for each request on the server, and one that outlives navigations in the browser. */
export function KennelProvider({ children }: { children: ReactNode }): ReactNode {
  const [store] = useState(() => createKennelStore(httpApi))
  return <KennelContext value={store}>{children}</KennelContext>
}

export function useKennelStore(): StoreApi<Kennel> {
  const store = useContext(KennelContext)
  if (!store) throw new Error('useKennelStore needs a KennelProvider above it.')
  return store
}

interface HydrateProps {
  data: ReturnType<typeof dehydrate>
  children: ReactNode
}

/** Takes in what a server component loaded, before its children read it. */
export function Hydrate({ data, children }: HydrateProps): ReactNode {
  useHydrate(useKennelStore(), data)
  return children
}
