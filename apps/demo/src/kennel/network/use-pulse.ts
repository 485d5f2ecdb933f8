import { fetchJson, markQueriesStale, queries, query } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import { useEffect } from 'react'
import { createStore } from 'zustand'
import { PULSE_PATH, type Pulse } from '../../../protocol/pulse'
import { API_URL } from '../../addresses'
import { api, REQUEST_TIMEOUT, useApp } from '../../store'
import { admitDog } from '../admit/data'

/** On the kennel's connection, but a store apart, so that it is neither saved, synced nor drawn on the timeline. */
const pulseStore = createStore(
  queries(() => ({
    pulse: query({
      fetch: ({ signal }) => fetchJson<Pulse>(API_URL + PULSE_PATH, { signal }),
      connection: () => api(useApp.getState()),
      refetchInterval: 3000,
      staleTime: 0,
      retry: false,
      timeout: REQUEST_TIMEOUT,
    }),
  })),
)

function noteServerStart(startedAt: number): void {
  const known = useApp.getState().serverStartedAt
  useApp.setState({ serverStartedAt: startedAt })
  if (known === undefined || known === startedAt) return
  markQueriesStale(useApp)
  // The last arrival is gone too, and the next dog will get its number.
  admitDog(useApp.getState()).reset()
}

/**
 * A connection learns of an outage from a request that fails, and an idle page makes none. This makes a small one
 * every few seconds, which also tells when the server has been restarted, and so has other dogs.
 */
export function usePulse(): void {
  const startedAt = useQuery(pulseStore, (state) => state.pulse).value?.startedAt

  useEffect(() => {
    if (startedAt !== undefined) noteServerStart(startedAt)
  }, [startedAt])
}
