'use client'

import { QueryDevtools } from 'dogged-query/devtools'
import type { ReactNode } from 'react'
import { useKennelStore } from '@/kennel/provider'

/** The check leaves the devtools out of the production build. */
export function Devtools(): ReactNode {
  const store = useKennelStore()
  return process.env.NODE_ENV !== 'production' && <QueryDevtools store={store} floating />
}
