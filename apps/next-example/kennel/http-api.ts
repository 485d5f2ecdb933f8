import { fetchJson, HttpError } from 'dogged-query'
import { type Attempt, type KennelApi, PAGE_USER_HEADER, USER_CHANGED } from './api'

export function hasUserChanged(error: unknown): boolean {
  return error instanceof HttpError && error.status === USER_CHANGED
}

/** The API as the page of one user calls it. */
export function createHttpApi(user: Promise<string>, onUserChange: () => void): KennelApi {
  async function request<Value>(
    path: string,
    attempt?: Attempt,
    write?: { method: string; json: unknown },
  ): Promise<Value> {
    const { signal, idempotencyKey } = attempt ?? {}
    const headers = { [PAGE_USER_HEADER]: await user }
    try {
      return await fetchJson(`/api/${path}`, { ...write, headers, signal, idempotencyKey })
    } catch (error) {
      if (hasUserChanged(error)) onUserChange()
      throw error
    }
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
