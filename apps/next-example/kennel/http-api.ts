import { fetchJson } from 'dogged-query'
import { type Attempt, type KennelApi, PAGE_USER_HEADER } from './api'

/** The API as the page of one user calls it. */
export function createHttpApi(user: Promise<string>): KennelApi {
  async function request<Value>(
    path: string,
    attempt?: Attempt,
    write?: { method: string; json: unknown },
  ): Promise<Value> {
    const { signal, idempotencyKey } = attempt ?? {}
    const headers = { [PAGE_USER_HEADER]: await user }
    return fetchJson(`/api/${path}`, { ...write, headers, signal, idempotencyKey })
  }
  const dogPath = (id: string): string => `dogs/${encodeURIComponent(id)}`

  return {
    listDogs: (attempt) => request('dogs', attempt),
    findDog: (id, attempt) => request(dogPath(id), attempt),
    addDog: (name, attempt) => request('dogs', attempt, { method: 'POST', json: { name } }),
    renameDog: (id, name, attempt) => request(dogPath(id), attempt, { method: 'PATCH', json: { name } }),
    listCheckups: (attempt) => request('checkups', attempt),
    readHours: (attempt) => request('hours', attempt),
  }
}
