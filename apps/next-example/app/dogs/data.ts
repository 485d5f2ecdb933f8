import { effect, field, query, queryFamily, records } from 'dogged-query'
import type { Dog } from '@/kennel/api'

// These are definitions and hold no data, so every request's store can use the same ones.

export const dogRecords = field(
  'dogRecords',
  records((found: Dog) => found.id),
)

export const addDog = field(
  'addDog',
  // The server knows a repeat by its idempotency key, so a lost reply is safe to retry.
  effect((name: string, context) => context.state.api.addDog(name, context), {
    retry: 3,
    onSettled: (_dog, error, name, state) => state.setFailure('add', error && { what: `“${name}”`, error }),
  }),
)

export const renameDog = field(
  'renameDog',
  effect(
    ({ id, name }: Pick<Dog, 'id' | 'name'>, context) => context.state.api.renameDog(id, name, context),
    {
      retry: 3,
      // A retry of an earlier name never lands on a later one.
      subject: ({ id }) => id,
      optimistic: ({ id, name }, { patch }) => patch(dogRecords.at(id), (found) => ({ ...found, name })),
      holds: (saved, { hold }) => hold(dogRecords, saved),
      onSettled: (_dog, error, { id, name }, state) =>
        state.setFailure(`rename ${id}`, error && { what: `The new name “${name}”`, error }),
    },
  ),
)

export const dogs = field(
  'dogs',
  query({
    deps: () => [addDog],
    fetch: ({ state, signal }) => state.api.listDogs({ signal }),
    holds: (list, { hold }) => hold(dogRecords, list),
  }),
)

export const dog = field(
  'dog',
  queryFamily({
    fetch: (id: string, { state, signal }) => state.api.findDog(id, { signal }),
    holds: (found, { hold }) => hold(dogRecords, found),
  }),
)
