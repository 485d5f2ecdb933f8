import { fetchJson, markQueriesStale, queries, query } from 'dogged-query'
import { useQuery } from 'dogged-query/react'
import { useEffect, useRef } from 'react'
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
  // The last arrival is gone too, with all that the last server had.
  admitDog(useApp.getState()).reset()
}

/**
 * A connection learns of an outage from a request that fails, and an idle page makes none. This makes a small one
 * every few seconds, which also tells when the server has been restarted, and so has other dogs.
 */
export function usePulse(): void {
  const { value, status } = useQuery(pulseStore, (state) => state.pulse)
  const startedAt = value?.startedAt
  const hasFailed = useRef(false)

  useEffect(() => {
    if (startedAt !== undefined) noteServerStart(startedAt)
  }, [startedAt])

  // A 404 or a 500 is no outage, so nothing else would ask again for what gave up while the server was unwell.
  useEffect(() => {
    if (status === 'error') hasFailed.current = true
    if (status !== 'success' || !hasFailed.current) return
    hasFailed.current = false
    markQueriesStale(useApp)
  }, [status])
}
