import { connection, field, queries } from 'dogged-query'
import { createStore, type StoreApi } from 'zustand/vanilla'
import type { KennelApi } from './api'

/** The store's plain state. Its queries are declared beside their pages, and join it on first use. */
export interface Kennel {
  api: KennelApi
}

declare module 'dogged-query' {
  interface Register {
    state: Kennel
  }
}

const backend = field('backend', connection())

/** The browser sits out an outage. A server has a page to send, so it tries once. */
const onFailure = typeof window === 'undefined' ? { retry: 0 } : { connection: backend }

/** A function and not a store, since a store at module level would be shared by every user of the server. */
export function createKennelStore(api: KennelApi): StoreApi<Kennel> {
  // While what the server handed over is fresh, the browser does not fetch it again.
  return createStore<Kennel>()(queries(() => ({ api }), { ...onFailure, staleTime: 300_000 }))
}
