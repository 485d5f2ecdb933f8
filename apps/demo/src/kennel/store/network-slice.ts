import { type Connection, connection, fetchJson } from 'dogged-query'
import type { StateCreator } from 'zustand'
import { API_URL } from '../../addresses'
import type { Kennel } from '.'

export interface NetworkSlice {
  api: Connection
}

// A heartbeat may take 30 s by default, which is long to watch a server that hangs.
const HEARTBEAT_TIMEOUT = 2000

export const createNetworkSlice: StateCreator<Kennel, [], [], NetworkSlice> = () => ({
  api: connection({
    heartbeat: ({ signal }) =>
      fetchJson(`${API_URL}/health`, {
        signal: AbortSignal.any([signal, AbortSignal.timeout(HEARTBEAT_TIMEOUT)]),
      }),
  }),
})
