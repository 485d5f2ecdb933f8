import { connection, fetchJson, field, queries } from 'dogged-query'
import { saveQueries } from 'dogged-query/saving'
import { syncTabs } from 'dogged-query/tabs'
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import { API_URL } from './addresses'
import { type Route, readRoute } from './route'
import type { RequestError } from './ui/describe-error'

/** Only the plain state. Each query and effect is a field that lives with its feature, and joins on first use. */
export interface AppState extends Route {
  search: string
  /** When the server that the dogs came from was started. */
  serverStartedAt: number | undefined
}

declare module 'dogged-query' {
  interface Register {
    state: AppState
    error: RequestError
  }
}

export const REQUEST_TIMEOUT = 5000

export const api = field(
  'api',
  connection({
    // As patient as any other request: with less, a server that is only slow would never count as back.
    heartbeat: ({ signal }) =>
      fetchJson(`${API_URL}/health`, {
        signal: AbortSignal.any([signal, AbortSignal.timeout(REQUEST_TIMEOUT)]),
      }),
  }),
)

export const useApp = create<AppState>()(
  queries(
    persist((): AppState => ({ ...readRoute(), search: '', serverStartedAt: undefined }), {
      // Each tab keeps its own search through a reload. The address keeps the route.
      name: 'kennel-search',
      storage: createJSONStorage(() => sessionStorage),
      partialize: ({ search }) => ({ search }),
    }),
    // Nobody signs in here, so all that is saved and queued has one owner.
    { connection: api, timeout: REQUEST_TIMEOUT, owner: () => 'everyone' },
  ),
)

/** Saved dogs give a page that is reloaded during an outage something to show its queued edits on. */
export const saving = saveQueries(useApp, { name: 'kennel' })

syncTabs(useApp, { name: 'kennel' })
addEventListener('hashchange', () => useApp.setState(readRoute()))
