import { connection, field, queries } from 'dogged-query'
import { createStore, type StoreApi } from 'zustand/vanilla'
import type { KennelApi } from './api'

/** A write that has failed. */
export interface Failure {
  /** Names what was to be saved, as the start of a sentence. */
  what: string
  error: Error
}

/** The store's plain state. Its queries are declared beside their pages, and join it on first use. */
export interface Kennel {
  api: KennelApi
  /** Whose page this is. The browser's store is made before that is known. */
  user: string | undefined
  /** When this page found that someone else has signed in, in epoch ms, for as long as that lasts. */
  userChangedAt: number | undefined
  /** By the form that they came from. They are kept here, since the user may have left that form's page. */
  failures: Record<string, Failure | undefined>
  noteUserChange(): void
  setFailure(form: string, failure: Failure | undefined): void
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
export function createKennelStore(api: KennelApi, user?: string): StoreApi<Kennel> {
  return createStore<Kennel>()(
    queries(
      (set): Kennel => ({
        api,
        user,
        userChangedAt: undefined,
        failures: {},
        noteUserChange: () => set((state) => ({ userChangedAt: state.userChangedAt ?? Date.now() })),
        setFailure: (form, failure) => set((state) => ({ failures: { ...state.failures, [form]: failure } })),
      }),
      {
        ...onFailure,
        // Values, hand-overs and messages between tabs all belong to this user, and reach nobody else.
        owner: (state) => state.user,
        // While what the server handed over is fresh, the browser does not fetch it again.
        staleTime: 300_000,
      },
    ),
  )
}
