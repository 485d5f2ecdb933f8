// An app written for Leo Query. types.test.ts compiles it against either library; it is never run.
import {
  configure,
  createEvents,
  createStoreContext,
  type Dependencies,
  type Effect,
  type ErrorPayload,
  effect,
  events,
  type GlobalOptions,
  hook,
  isEffect,
  isQuery,
  merge,
  partialize,
  type Query,
  type QueryOptions,
  type QueryValue,
  query,
  type StoreHooks,
  type UseBoundAsyncStoreWithoutSuspense,
  type UseBoundAsyncStoreWithSuspense,
} from 'leo-query'
import { useContext } from 'react'
import { expectTypeOf } from 'vitest'
import { create, createStore, type StateCreator } from 'zustand'
import { devtools, persist } from 'zustand/middleware'
import { immer } from 'zustand/middleware/immer'

declare function fetchDogs(): Promise<number>
declare function fetchNames(page?: number): Promise<string[]>
declare function addDog(name: string, age?: number): Promise<void>
declare function removeAll(): Promise<void>

interface Kennel {
  breed: string
  dogs: Query<Kennel, number>
  names: Query<Kennel, string[]>
  addDog: Effect<Kennel, [name: string, age?: number]>
  removeAll: Effect<Kennel>
}

const settings: GlobalOptions = {
  query: { lazy: false, debounce: 1, staleTime: 1, retryDelay: (attempt) => attempt * 1000 },
  uuidv4: () => 'id',
}
configure(settings)
// @ts-expect-error query options belong under `query`
configure({ retry: 3 })

const options: QueryOptions<number> = { initialValue: 1, retry: (attempt, error) => attempt < error.status }
const deps: Dependencies<Kennel> = (s) => [s.breed, s.addDog, s.removeAll, s.names, null, 1n]
// @ts-expect-error an object is no dependency
export const badDeps: Dependencies<Kennel> = (s) => [{ breed: s.breed }]

const creator = (): Kennel => ({
  breed: 'collie',
  dogs: query(fetchDogs, deps, options),
  names: query(fetchNames, (s) => [s.breed], { initialValue: [] }),
  addDog: effect(addDog),
  removeAll: effect(removeAll),
})
// @ts-expect-error the fetcher gives another type
export const badQuery: Query<Kennel, string> = query(fetchDogs)

const useKennel = create<Kennel>(creator)
const useSuspended = hook(useKennel)
const usePlain = hook(useKennel, false)
expectTypeOf(hook(useKennel, true)).toEqualTypeOf<UseBoundAsyncStoreWithSuspense<Kennel>>()
expectTypeOf(usePlain).toEqualTypeOf<UseBoundAsyncStoreWithoutSuspense<Kennel>>()

export function Dogs() {
  expectTypeOf(useSuspended((s) => s.dogs, { initialValue: 1, followDeps: false })).toEqualTypeOf<number>()
  expectTypeOf(usePlain((s) => s.dogs, { value: 1, timestamp: 2 })).toEqualTypeOf<QueryValue<number>>()
  expectTypeOf(usePlain((s) => s.dogs).error).toBeAny()
  expectTypeOf(useSuspended([(s) => s.dogs, (s) => s.names])).toEqualTypeOf<[number, string[]]>()
  const [dogs, names] = usePlain([
    (s) => s.dogs,
    { selector: (s: Kennel) => s.names, opts: { followDeps: true } },
  ])
  expectTypeOf([dogs, names] as const).toEqualTypeOf<readonly [QueryValue<number>, QueryValue<string[]>]>()
  expectTypeOf(useSuspended((s) => s.removeAll)).toEqualTypeOf<() => Promise<void>>()
  // @ts-expect-error a plain field is neither a query nor an effect
  usePlain((s) => s.breed)
  // @ts-expect-error the initial value has another type
  usePlain((s) => s.dogs, { initialValue: 'many' })
  return <button type="button" onClick={useKennel((s) => s.removeAll.trigger)} />
}

const state = useKennel.getState()
expectTypeOf(state.dogs.trigger()).toEqualTypeOf<Promise<number>>()
expectTypeOf(state.dogs.setValue(1)).toEqualTypeOf<Query<Kennel, number>>()
expectTypeOf(state.dogs.key).toEqualTypeOf<keyof Kennel>()
expectTypeOf(state.addDog.errors).items.toBeAny()
useKennel.setState((s) => ({ dogs: s.dogs.withValue(2) }))
state.addDog.trigger('Rex', 3)
// @ts-expect-error the name is missing
state.addDog.trigger()

export function describeField(field: unknown) {
  if (isQuery(field)) return field.value
  if (isEffect(field)) return field.errors
}

events.addEventListener('error', ({ detail }) => expectTypeOf(detail).toEqualTypeOf<ErrorPayload>(), {
  once: true,
})
createEvents(useKennel).addEventListener('settled', ({ detail }) => detail.query?.key ?? detail.error)
// @ts-expect-error a success has no error
events.addEventListener('success', ({ detail }) => detail.error)
// @ts-expect-error there is no such event
events.addEventListener('retry', () => {})

hook(create<Kennel>()(persist(creator, { name: 'kennel', merge, partialize })))
hook(create<Kennel>()(devtools(immer(creator))), false)

type Pets = { dogs: Query<Pets, number> } & { removeAll: Effect<Pets> }
const dogSlice: StateCreator<Pets, [], [], Pick<Pets, 'dogs'>> = () => ({
  dogs: query(fetchDogs, (s) => [s.removeAll]),
})
hook(create<Pets>()((...args) => ({ ...dogSlice(...args), removeAll: effect(removeAll) })))

const plain = createStoreContext(() => createStore<Kennel>(creator))
const seeded = createStoreContext((data: { breed: string }) =>
  createStore<Kennel>(() => ({ ...creator(), ...data })),
)

export function Page() {
  expectTypeOf(seeded.useStore((s) => s.breed)).toEqualTypeOf<string>()
  expectTypeOf(seeded.useStoreAsync((s) => s.dogs)).toEqualTypeOf<QueryValue<number>>()
  expectTypeOf(seeded.useStoreSuspense((s) => s.names)).toEqualTypeOf<string[]>()
  expectTypeOf(plain.useHasHydrated()).toEqualTypeOf<boolean>()
  expectTypeOf(useContext(plain.Context)).toEqualTypeOf<StoreHooks<Kennel> | null>()
  return (
    <plain.Provider>
      <seeded.Provider serverSideData={{ breed: 'pug' }}>dogs</seeded.Provider>
      {/* @ts-expect-error the data is missing */}
      <seeded.Provider>dogs</seeded.Provider>
    </plain.Provider>
  )
}
