import { batched, effect, fetchJson, field, query, queryFamily, records } from 'dogged-query'

const url = (path) => new URL(path, location.origin)

export const dogRecords = field(
  'dogRecords',
  records((dog) => dog.id),
)

export const dogs = field(
  'dogs',
  query({
    deps: (s) => [s.breed],
    fetch: ({ deps: [breed] }) => fetchJson(url(`/api/dogs?breed=${breed}&edition=first`)),
    holds: (list, { hold }) => hold(dogRecords, list),
    staleTime: Infinity,
  }),
)

export const owner = field(
  'owner',
  queryFamily({
    fetch: batched((ids) => fetchJson(url(`/api/owners?ids=${ids}`)), { keyOf: (found) => found.id }),
    staleTime: Infinity,
  }),
)

export const rename = field(
  'rename',
  effect(({ id, name }) => fetchJson(url(`/api/rename?id=${id}&name=${name}`), { method: 'POST' }), {
    holds: (saved, { hold }) => hold(dogRecords, saved),
  }),
)
