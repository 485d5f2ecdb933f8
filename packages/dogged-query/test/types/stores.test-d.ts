import type { CallPromise, Effect, Query } from 'dogged-query'
import { effect, fetchJson, fromStore, queries, query } from 'dogged-query'
import { expectTypeOf, test } from 'vitest'
import { create, createStore, type StateCreator } from 'zustand'
import { devtools, persist } from 'zustand/middleware'
import { immer } from 'zustand/middleware/immer'

interface Dog {
  name: string
}

interface Kennel {
  breed: string
  addDog: Effect<Kennel, Dog, Dog>
  dogs: Query<Kennel, Dog[]>
}

test('an annotated store types every callback of its nodes, with no casts', () => {
  const useKennel = create<Kennel>()(
    queries(
      () => ({
        breed: 'collie',
        addDog: effect((dog, { signal }) => fetchJson('/dogs', { method: 'POST', json: dog, signal }), {
          invalidates: (dog, s) => {
            expectTypeOf(dog).toEqualTypeOf<Dog>()
            return [s.dogs]
          },
          onSuccess: (saved, dog, s) => {
            expectTypeOf([saved, dog]).toEqualTypeOf<Dog[]>()
            expectTypeOf(s).toEqualTypeOf<Kennel>()
          },
          onError: (error) => {
            expectTypeOf(error).toEqualTypeOf<Error>()
          },
        }),
        dogs: query(
          ({ state, signal, attempt, previous }) => {
            expectTypeOf(state).toEqualTypeOf<Kennel>()
            expectTypeOf(attempt).toEqualTypeOf<number>()
            expectTypeOf(previous).toEqualTypeOf<Dog[] | undefined>()
            return fetchJson('/dogs', { signal })
          },
          (s) => [s.breed, s.addDog],
          { enabled: (s) => s.breed !== '', refetchInterval: (dogs) => (dogs?.length ? false : 1000) },
        ),
      }),
      { staleTime: 1000 },
    ),
  )
  const { dogs, addDog } = useKennel.getState()
  expectTypeOf(dogs.value).toEqualTypeOf<Dog[] | undefined>()
  expectTypeOf(dogs.load()).toEqualTypeOf<Promise<Dog[]>>()
  expectTypeOf(addDog.trigger({ name: 'Rex' })).toEqualTypeOf<CallPromise<Dog>>()
  expectTypeOf(addDog.pending[0]).toEqualTypeOf<Dog | undefined>()
})

test('wrong results, fields, options and inputs are refused', () => {
  const nodes: Kennel['dogs'][] = [
    // @ts-expect-error the fetcher gives text, not dogs
    query(async () => 'Rex'),
    query(
      async () => [],
      // @ts-expect-error there is no such field
      (s) => [s.colour],
    ),
    query(
      async () => [],
      () => [],
      // @ts-expect-error retry is a count, false or a function
      { retry: 'always' },
    ),
  ]
  // @ts-expect-error a number is not a list of dogs
  nodes[0]?.setValue(7)
  const addDog: Kennel['addDog'] = effect(async (dog) => dog)
  // @ts-expect-error the input is required
  addDog.trigger()
})

test("a snapshot's fields are read-only", () => {
  const dogs: Kennel['dogs'] = query(async () => [])
  // @ts-expect-error
  dogs.value = []
  // @ts-expect-error
  dogs.__trigger = undefined
})

test('slices see the whole store, or only their own part of it', () => {
  interface FilterSlice {
    breed: string
    breeds: Query<FilterSlice, string[]>
  }
  interface DogSlice {
    dogs: Query<Store, Dog[]>
  }
  type Store = FilterSlice & DogSlice
  const filterSlice: StateCreator<Store, [], [], FilterSlice> = () => ({
    breed: 'collie',
    breeds: query(async () => ['collie']),
  })
  const dogSlice: StateCreator<Store, [], [], DogSlice> = () => ({
    dogs: query(
      async ({ state }) => [{ name: state.breed }],
      (s) => [s.breed, s.breeds],
    ),
  })
  const store = createStore<Store>()(
    queries((...args) => ({ ...filterSlice(...args), ...dogSlice(...args) })),
  )
  expectTypeOf(store.getState().dogs.value).toEqualTypeOf<Dog[] | undefined>()
})

test('devtools, persist and immer keep their types under queries', () => {
  const useKennel = create<Kennel & { choose(breed: string): void }>()(
    queries(
      devtools(
        persist(
          immer((set) => ({
            breed: 'collie',
            choose: (breed) =>
              set(
                (draft) => {
                  draft.breed = breed
                },
                false,
                'choose',
              ),
            addDog: effect(async (dog) => dog),
            dogs: query(
              async ({ state }) => [{ name: state.breed }],
              (s) => [s.breed, s.addDog],
            ),
          })),
          { name: 'kennel', partialize: (s) => ({ dogs: s.dogs }) },
        ),
      ),
    ),
  )
  expectTypeOf(useKennel.persist.hasHydrated()).toEqualTypeOf<boolean>()
  expectTypeOf(useKennel.getState().dogs.value).toEqualTypeOf<Dog[] | undefined>()
})

test('without an annotation, the value and the input are inferred from the functions', () => {
  const store = createStore(
    queries(() => ({ count: query(async () => 7), rename: effect(async (dog: Dog) => dog.name) })),
  )
  expectTypeOf(store.getState().count.value).toEqualTypeOf<number | undefined>()
  expectTypeOf(store.getState().rename.trigger({ name: 'Rex' })).toEqualTypeOf<CallPromise<string>>()
})

test("fromStore's selector sees the other store", () => {
  const session = create(() => ({ userId: 7 }))
  fromStore(session, (s) => expectTypeOf(s).toEqualTypeOf<{ userId: number }>())
})

test("a function's result may be narrower than its field's type", () => {
  interface Shelter {
    admit: Effect<Shelter, string>
    favourite: Query<Shelter, string | null>
  }
  const admit = async (_name: string): Promise<void> => {}
  const useShelter = create<Shelter>()(
    queries(() => ({ admit: effect(admit), favourite: query(async () => 'Rex') })),
  )
  expectTypeOf(useShelter.getState().favourite.value).toEqualTypeOf<string | null | undefined>()
})
