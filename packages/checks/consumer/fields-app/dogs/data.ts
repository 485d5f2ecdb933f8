import { batched, effect, fetchJson, field, query, queryFamily, records } from 'dogged-query'
import { Dog, getOwners, saveName, url } from './requests.js'

export const dogRecords = field(
  'dogRecords',
  records((dog: Dog) => dog.id),
)

export const dogs = field(
  'dogs',
  query({
    deps: (s) => [s.breed],
    fetch: ({ deps: [breed], signal }) => fetchJson(url(`/dogs/${breed}`), { signal, schema: Dog.array() }),
    holds: (list, { hold }) => hold(dogRecords, list),
  }),
)

export const owner = field('owner', queryFamily(batched(getOwners, { keyOf: (found) => found.id })))

export const rename = field(
  'rename',
  effect(saveName, {
    optimistic: ({ id, name }, { patch }) => patch(dogRecords.at(id), (dog) => ({ ...dog, name })),
    holds: (saved, { hold }) => hold(dogRecords, saved),
  }),
)
