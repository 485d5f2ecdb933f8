import { fetchJson } from 'dogged-query'
import type { KennelApi } from './store'

export const httpApi: KennelApi = {
  listDogs: (signal) => fetchJson('/api/dogs', { signal }),
  findDog: (id, signal) => fetchJson(`/api/dogs/${encodeURIComponent(id)}`, { signal }),
  addDog: (name, signal) => fetchJson('/api/dogs', { method: 'POST', json: { name }, signal }),
}
