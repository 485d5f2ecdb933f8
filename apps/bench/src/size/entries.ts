import type { Library } from '../libraries'

export interface SizeEntry {
  library: Library
  /** What the bundle holds, as the report names it. */
  holds: string
  source: string
  /** The gzipped bytes that we aim at for a bundle of ours. */
  target?: number
  /** The most that it may have: just over what it has, so that it cannot grow unnoticed. */
  limit?: number
}

/** What each library needs for one query, one write and the hook. */
export const smallApps: SizeEntry[] = [
  {
    library: 'dogged',
    holds: '`queries`, `query`, `effect`, `useQuery`',
    source: `export { queries, query, effect } from 'dogged-query'
             export { useQuery } from 'dogged-query/react'`,
    target: 6_500,
    limit: 20_500,
  },
  {
    library: 'tanstack',
    holds: '`QueryClient`, `QueryClientProvider`, `useQuery`, `useMutation`',
    source: `export { QueryClient, QueryClientProvider, useQuery, useMutation } from '@tanstack/react-query'`,
  },
  {
    library: 'swr',
    holds: '`useSWR`, `useSWRMutation`',
    source: `export { default as useSWR } from 'swr'
             export { default as useSWRMutation } from 'swr/mutation'`,
  },
  {
    library: 'rtk',
    holds: '`createApi`, `configureStore`, `Provider`',
    source: `export { createApi } from '@reduxjs/toolkit/query/react'
             export { configureStore } from '@reduxjs/toolkit'
             export { Provider } from 'react-redux'`,
  },
  {
    library: 'leo',
    holds: '`query`, `effect`, `hook`',
    source: `export { query, effect, hook } from 'leo-query'`,
  },
]

export const wholeLibrary: SizeEntry = {
  library: 'dogged',
  holds: 'all of `dogged-query` and `dogged-query/react`',
  source: `export * from 'dogged-query'
           export * from 'dogged-query/react'`,
  target: 13_000,
  limit: 37_000,
}

export const sizeEntries: SizeEntry[] = [...smallApps, wholeLibrary]
