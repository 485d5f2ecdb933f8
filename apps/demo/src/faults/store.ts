import {
  type Connection,
  connection,
  type Effect,
  effect,
  fetchJson,
  type Query,
  queries,
  query,
} from 'dogged-query'
import { create } from 'zustand'
import type { Fault, ServerReport } from '../../protocol/faults'
import { CONTROL_URL } from '../addresses'

interface Faults {
  control: Connection
  report: Query<Faults, ServerReport>
  setFault: Effect<Faults, Fault>
}

/** A store apart from the kennel's, so that the panel's own requests stay out of the timeline. */
export const useFaults = create<Faults>()(
  queries(
    () => ({
      control: connection({ retryIntervals: [500, 2000] }),
      report: query(
        ({ signal }) => fetchJson<ServerReport>(`${CONTROL_URL}/report`, { signal }),
        (state) => [state.setFault],
        { refetchInterval: 1000 },
      ),
      setFault: effect(
        (fault, { signal }) => fetchJson(`${CONTROL_URL}/fault`, { method: 'PUT', json: fault, signal }),
        {
          serial: true,
          optimistic: (fault, { state, patch }) => patch(state.report, (report) => ({ ...report, fault })),
        },
      ),
    }),
    { connection: (state) => state.control },
  ),
)
