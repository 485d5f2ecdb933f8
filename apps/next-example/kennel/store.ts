import type { Effect, Query, QueryFamily } from 'dogged-query'
import { effect, queries, query, queryFamily } from 'dogged-query'
import { createStore, type StoreApi } from 'zustand/vanilla'

export interface Dog {
  id: string
  name: string
  admittedAt: string
}

/** The server reads its database directly; the browser goes through HTTP. */
export interface KennelApi {
  listDogs(signal?: AbortSignal): Promise<Dog[]>
  /** Resolves with `null` when this user has no such dog. */
  findDog(id: string, signal?: AbortSignal): Promise<Dog | null>
  addDog(name: string, signal?: AbortSignal): Promise<Dog>
}

export interface Kennel {
  addDog: Effect<Kennel, string, Dog>
  dogs: Query<Kennel, Dog[]>
  dog: QueryFamily<Kennel, string, Dog | null>
}

/** A function and not a store, since a store at module level would be shared by every user of the server. */
export function createKennelStore(api: KennelApi): StoreApi<Kennel> {
  return createStore<Kennel>()(
    queries(
      () => ({
        addDog: effect((name, { signal }) => api.addDog(name, signal)),
        dogs: query(
          ({ signal }) => api.listDogs(signal),
          (state) => [state.addDog],
        ),
        dog: queryFamily((id, { signal }) => api.findDog(id, signal)),
      }),
      // While what the server handed over is fresh, the browser does not fetch it again.
      { staleTime: 300_000 },
    ),
  )
}
