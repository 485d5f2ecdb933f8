'use client'

import { useQuery } from 'dogged-query/react'
import type { ReactNode } from 'react'
import { LoadTrouble } from '@/components/trouble'
import { useKennelStore } from '@/kennel/provider'
import { hours } from './data'

/** Nothing is preloaded and nothing suspends: the build prerenders this as loading, and the browser fetches. */
export default function HoursPage(): ReactNode {
  const { value, status, error, isLoading } = useQuery(useKennelStore(), hours)
  return (
    <>
      <h1>Visiting hours</h1>
      {isLoading && <p>Loading…</p>}
      {value && <p>Come by {value}.</p>}
      <LoadTrouble status={status} error={error} />
    </>
  )
}
