import { type Connection, connection, fetchJson } from 'dogged-query'
import type { StateCreator } from 'zustand'
import { API_URL } from '../../addresses'
import type { Kennel } from '.'

export interface NetworkSlice {
  api: Connection
}

export const createNetworkSlice: StateCreator<Kennel, [], [], NetworkSlice> = () => ({
  api: connection({ heartbeat: ({ signal }) => fetchJson(`${API_URL}/health`, { signal }) }),
})
