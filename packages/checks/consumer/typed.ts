// Type-checked as ESM, as CJS and as a bundler sees it. Each expected error shows that a type is not `any`.
import type { Connection, Effect, Query, QueryFamily } from 'dogged-query'
import {
  connection,
  constantBackoff,
  dehydrate,
  effect,
  fetchJson,
  queries,
  query,
  queryFamily,
  withJitter,
} from 'dogged-query'
import { fromOpenApi } from 'dogged-query/openapi'
import { createOutbox } from 'dogged-query/outbox'
import { useMutation, useQueries, useQuery, useSuspenseQuery } from 'dogged-query/react'
import { saveQueries } from 'dogged-query/saving'
import { acrossTabs } from 'dogged-query/tabs'
import createClient from 'openapi-fetch'
import { create } from 'zustand'
import { devtools, persist } from 'zustand/middleware'

export * as devtoolsEntry from 'dogged-query/devtools'
export * as leoEntry from 'dogged-query/leo'
export * as sseEntry from 'dogged-query/sse'
export * as trpcEntry from 'dogged-query/trpc'

interface Dog {
  name: string
}

interface Kennel {
  breed: string
  api: Connection
  addDog: Effect<Kennel, Dog>
  dogs: Query<Kennel, Dog[]>
  dog: QueryFamily<Kennel, number, Dog>
}

export const useKennel = create<Kennel>()(
  queries(
    devtools(
      persist(
        () => ({
          breed: 'collie',
          api: connection(),
          addDog: effect((dog, { signal }) => fetchJson('/dogs', { method: 'POST', json: dog, signal })),
          dogs: query(
            ({ state, signal }) => fetchJson(`/dogs/${state.breed.trim()}`, { signal }),
            (state) => [state.breed, state.addDog],
            { retry: 3 },
          ),
          dog: queryFamily((id, { signal }) => fetchJson(`/dog/${id.toFixed()}`, { signal })),
        }),
        { name: 'kennel' },
      ),
    ),
    { connection: (state) => state.api, owner: (state) => state.breed },
  ),
)

export const restored: Promise<void> = saveQueries(useKennel, { name: 'kennel', version: 2 }).restored
// @ts-expect-error
saveQueries(useKennel, { name: 'kennel', maxAge: '7d' })

export function useNames(): string[] {
  const dogs = useQuery(useKennel, (state) => state.dogs)
  const [first] = useQueries(useKennel, (state) => [state.dog.at(1), state.dogs])
  const second = useSuspenseQuery(useKennel, (state) => state.dog.at(2))
  const addDog = useMutation(useKennel, (state) => state.addDog)

  // @ts-expect-error The input is a dog.
  addDog.trigger('Rex')
  // @ts-expect-error There may be no value yet.
  dogs.value.length
  // @ts-expect-error The key is a number.
  useKennel.getState().dog.at('one')

  if (dogs.status !== 'success') return []
  return [first.value?.name ?? '', second.value.name, ...dogs.value.map((dog) => dog.name)]
}

// @ts-expect-error Only `createOutbox` makes an outbox.
effect(() => {}, { outbox: 'writes' })

// A library that emits declarations must be able to name each of these inferred types.
export const useDogs = () => useQuery(useKennel, (state) => state.dogs)
export const useDog = (id: number) => useSuspenseQuery(useKennel, (state) => state.dog.at(id))
export const useAddDog = () => useMutation(useKennel, (state) => state.addDog)
export const dogsStatus = () => useKennel.getState().dogs.status
export const apiStatus = () => useKennel.getState().api.status
export const saved = () => dehydrate(useKennel)
export const backoff = withJitter(constantBackoff(100))
export const outbox = createOutbox({ name: 'writes' })
export const share = acrossTabs('clock')

export interface KennelPaths {
  '/dogs/{id}': {
    get: {
      parameters: { path: { id: number } }
      responses: { 200: { content: { 'application/json': Dog } } }
    }
  }
}

export const api = fromOpenApi('api', createClient<KennelPaths>({ baseUrl: 'http://kennel.test' }))
export const dogById = api.query('/dogs/{id}')
export const firstDog: Dog | undefined = dogById.at({ path: { id: 1 } })(useKennel.getState()).value
// @ts-expect-error: an id is a number
dogById.at({ path: { id: 'one' } })
