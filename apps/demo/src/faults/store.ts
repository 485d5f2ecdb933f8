import { connection, effect, fetchJson, field, queries, query } from 'dogged-query'
import { create } from 'zustand'
import { type Fault, remainingAtFirst, type ServerReport } from '../../protocol/faults'
import { CONTROL_URL } from '../addresses'

/** A store apart from the kennel's, so that the panel's own requests stay out of the timeline. */
export const useFaults = create(
  queries(() => ({ control: connection({ retryIntervals: [500, 2000] }) }), {
    connection: (state) => state.control,
  }),
)

export const serverReport = field(
  'report',
  query({
    fetch: ({ signal }) => fetchJson<ServerReport>(`${CONTROL_URL}/report`, { signal }),
    refetchInterval: 1000,
    staleTime: 0,
  }),
)

export const faultSetter = field(
  'setFault',
  effect(
    (fault: Fault, { signal }) =>
      fetchJson<ServerReport>(`${CONTROL_URL}/fault`, { method: 'PUT', json: fault, signal }),
    {
      serial: true,
      optimistic: (fault, { patch }) =>
        patch(serverReport, (report) => ({ ...report, fault, remaining: remainingAtFirst(fault) })),
      populate: (report, _fault, { patch }) => patch(serverReport, () => report),
    },
  ),
)
