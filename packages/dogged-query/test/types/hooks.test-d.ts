import type { CallPromise, Effect, Query, QueryFamily } from 'dogged-query'
import { useMutation, useQueries, useQuery, useSuspenseQueries, useSuspenseQuery } from 'dogged-query/react'
import type { MouseEventHandler } from 'react'
import { expectTypeOf, test } from 'vitest'
import type { StoreApi, UseBoundStore } from 'zustand'

interface Dog {
  name: string
}

interface Kennel {
  breed: string
  count: Query<Kennel, number>
  dogs: Query<Kennel, Dog[]>
  dog: QueryFamily<Kennel, number, Dog>
  addDog: Effect<Kennel, Dog, string>
  feedAll: Effect<Kennel>
}

declare const useKennel: UseBoundStore<StoreApi<Kennel>>
declare const vanilla: StoreApi<Kennel>
declare const id: number | undefined
declare function onClick(handler: MouseEventHandler): void

test('the result is a union on status', () => {
  const dogs = useQuery(useKennel, (s) => s.dogs)
  expectTypeOf(dogs.status).toEqualTypeOf<'idle' | 'loading' | 'retrying' | 'paused' | 'success' | 'error'>()
  expectTypeOf(dogs.value).toEqualTypeOf<Dog[] | undefined>()
  if (dogs.status === 'success') expectTypeOf(dogs.value).toEqualTypeOf<Dog[]>()
  if (dogs.status === 'error') expectTypeOf(dogs.error).toEqualTypeOf<Error>()
})

test('the union narrows after destructuring, on a vanilla store too', () => {
  const { status, value } = useQuery(vanilla, (s) => s.dogs)
  if (status === 'success') expectTypeOf(value).toEqualTypeOf<Dog[]>()
})

test('a selector may return nothing, but not plain state or an effect', () => {
  const dog = useQuery(useKennel, (s) => id !== undefined && s.dog.at(id))
  expectTypeOf(dog.value).toEqualTypeOf<Dog | undefined>()
  // @ts-expect-error
  useQuery(useKennel, (s) => s.breed)
  // @ts-expect-error
  useQuery(useKennel, (s) => s.addDog)
})

test('select changes the type of the value', () => {
  const count = useQuery(useKennel, (s) => s.dogs, { select: (dogs) => dogs.length })
  expectTypeOf(count.value).toEqualTypeOf<number | undefined>()
})

test('a placeholder has the type of the value, and does not change it', () => {
  const dogs = useQuery(useKennel, (s) => s.dogs, { placeholder: [] })
  expectTypeOf(dogs.value?.[0]).toEqualTypeOf<Dog | undefined>()
  // @ts-expect-error
  useQuery(useKennel, (s) => s.dogs, { placeholder: 7 })
})

test('a list keeps the type of each place', () => {
  const [count, dogs] = useQueries(useKennel, (s) => [s.count, s.dogs])
  expectTypeOf(count.value).toEqualTypeOf<number | undefined>()
  expectTypeOf(dogs.value).toEqualTypeOf<Dog[] | undefined>()
  const litter = useQueries(useKennel, (s) => [1, 2].map((pup) => s.dog.at(pup)))
  expectTypeOf(litter.map((pup) => pup.value)).toEqualTypeOf<(Dog | undefined)[]>()
})

test('suspended values are always defined', () => {
  expectTypeOf(useSuspenseQuery(useKennel, (s) => s.dogs).value).toEqualTypeOf<Dog[]>()
  const [count, dogs] = useSuspenseQueries(useKennel, (s) => [s.count, s.dogs])
  expectTypeOf(count.value).toEqualTypeOf<number>()
  expectTypeOf(dogs.value).toEqualTypeOf<Dog[]>()
})

test("useMutation types the input, the result and the call's callbacks", () => {
  const { trigger, value } = useMutation(useKennel, (s) => s.addDog)
  expectTypeOf(value).toEqualTypeOf<string | undefined>()
  const call = trigger(
    { name: 'Rex' },
    { onSuccess: (result) => expectTypeOf(result).toEqualTypeOf<string>() },
  )
  expectTypeOf(call).toEqualTypeOf<CallPromise<string>>()
  // @ts-expect-error
  trigger(7)
})

test('methods that take no input are click handlers', () => {
  const dogs = useQuery(useKennel, (s) => s.dogs)
  for (const method of [dogs.trigger, dogs.retryNow, dogs.cancel, dogs.reset, dogs.markStale]) onClick(method)
  onClick(useKennel.getState().dogs.trigger)
  onClick(useKennel.getState().feedAll.trigger)
  onClick(useMutation(useKennel, (s) => s.feedAll).trigger)
  useKennel.getState().feedAll.trigger()
  // @ts-expect-error a click is not a dog
  onClick(useKennel.getState().addDog.trigger)
})
