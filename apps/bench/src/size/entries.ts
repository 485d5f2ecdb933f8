import type { Library } from '../libraries'

export interface SizeEntry {
  library: Library
  /** What the bundle holds, as the report names it. */
  holds: string
  source: string
  /** The most gzipped bytes that a bundle of ours may have: just over what it has, so that it cannot grow unnoticed. */
  limit?: number
}

/** What each library needs for one query, one write and the hook. */
export const smallApps: SizeEntry[] = [
  {
    library: 'dogged',
    holds: '`queries`, `query`, `effect`, `useQuery`',
    source: `export { queries, query, effect } from 'dogged-query'
             export { useQuery } from 'dogged-query/react'`,
    limit: 25_950,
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

/** What an app needs for saving, offline writes, records and batches. */
export const fullApps: SizeEntry[] = [
  {
    library: 'dogged',
    holds:
      '`queries`, `query`, `queryFamily`, `effect`, `connection`, `records`, `batched`, `createOutbox`, `saveQueries`, `useQuery`, `useMutation`, `persist`',
    // By its path, so that Zustand's `persist` is counted, as the peer's persister is.
    source: `export { queries, query, queryFamily, effect, connection, records, batched } from 'dogged-query'
             export { createOutbox } from 'dogged-query/outbox'
             export { saveQueries } from 'dogged-query/saving'
             export { useQuery, useMutation } from 'dogged-query/react'
             export { persist } from '../node_modules/zustand/esm/middleware.mjs'`,
    limit: 61_950,
  },
  {
    library: 'tanstack',
    holds:
      '`QueryClient`, `useQuery`, `useMutation`, `PersistQueryClientProvider`, `createAsyncStoragePersister`, normy, batshit',
    source: `export { QueryClient, useQuery, useMutation } from '@tanstack/react-query'
             export { PersistQueryClientProvider } from '@tanstack/react-query-persist-client'
             export { createAsyncStoragePersister } from '@tanstack/query-async-storage-persister'
             export { QueryNormalizerProvider, useQueryNormalizer } from '@normy/react-query'
             export { create, keyResolver, windowedFiniteBatchScheduler } from '@yornaath/batshit'`,
  },
]

export const wholeLibrary: SizeEntry = {
  library: 'dogged',
  holds: 'all of `dogged-query` and `dogged-query/react`',
  source: `export * from 'dogged-query'
           export * from 'dogged-query/react'`,
  limit: 53_900,
}

export const sizeEntries: SizeEntry[] = [...smallApps, ...fullApps, wholeLibrary]
