import { type Connection, connection, fetchJson, poll, type Query, queries, stream } from 'dogged-query'
import { serverEvents } from 'dogged-query/sse'
import { acrossTabs } from 'dogged-query/tabs'
import { createStore, type StoreApi } from 'zustand'
import type { Tick } from '../../protocol/clock'
import { API_URL } from '../addresses'
import { THIS_TAB } from './this-tab'

/** Only the tab that holds the request runs the fetcher, so its stamp tells every tab who that is. */
export interface HeldTick extends Tick {
  heldBy: string
}

export interface Clock {
  server: Connection
  polled: Query<Clock, HeldTick>
  streamed: Query<Clock, HeldTick>
}

export interface Schedule {
  retryIntervals: number[]
  maxRetries: number
}

export type StatusHandler = (online: boolean, error: Error | undefined, maxRetriesReached: boolean) => void

// A tick is due every second, so a much longer silence means that the socket is dead.
const TIMEOUT = 5000

export function createClockStore(schedule: Schedule, onStatus: StatusHandler): StoreApi<Clock> {
  return createStore<Clock>()(
    queries(
      () => ({
        server: connection({ ...schedule, onStatus }),

        polled: poll(
          async ({ previous, signal }) => {
            const tick = await fetchJson<Tick>(`${API_URL}/clock/next?after=${previous?.id ?? 0}`, { signal })
            return { ...tick, heldBy: THIS_TAB }
          },
          () => [],
          { timeout: TIMEOUT, share: acrossTabs('polled-clock') },
        ),

        streamed: stream(
          async function* ({ previous, signal }) {
            const lastEventId = previous?.id.toString()
            for await (const { data } of serverEvents(`${API_URL}/clock/events`, { signal, lastEventId })) {
              yield { ...(JSON.parse(data) as Tick), heldBy: THIS_TAB }
            }
          },
          () => [],
          { timeout: TIMEOUT, share: acrossTabs('streamed-clock') },
        ),
      }),
      { connection: (state) => state.server },
    ),
  )
}
