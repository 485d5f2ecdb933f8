import { bindFields, effect, fetchJson, field, query, queryFamily } from 'dogged-query'
import { changeDog, type Dog, type DogSummary } from '../../../protocol/dogs'
import { API_URL } from '../../addresses'
import { useApp } from '../../store'
import { dogRecords } from '../dog-records'
import { dogs } from '../list/data'
import { QUEUED } from '../outbox/queued'
import type { Edit } from '../outbox/writes'

/** A family, because the page asks for dogs other than the selected one: whichever the pointer is over. */
export const dogDetails = field(
  'dog',
  queryFamily({
    fetch: (id: number, { signal }) => fetchJson<Dog>(`${API_URL}/dogs/${id}`, { signal }),
    holds: (dog, { hold }) => hold(dogRecords, dog),
  }),
)

/** A plain query, because it only ever follows the selection. */
export const playmates = field(
  'playmates',
  query({
    deps: (state) => [state.selectedId],
    fetch: ({ deps: [id], signal }) => fetchJson<DogSummary[]>(`${API_URL}/dogs/${id}/playmates`, { signal }),
    enabled: (state) => state.selectedId !== undefined,
    holds: (found, { hold }) => hold(dogRecords, found),
  }),
)

/** It shows at once on every copy of the dog, and the server's reply then takes its place with no refetch. */
export const editDog = field(
  'editDog',
  effect(
    ({ id, change }: Edit, { signal, idempotencyKey }) =>
      fetchJson<Dog>(`${API_URL}/dogs/${id}/changes`, {
        method: 'POST',
        json: change,
        signal,
        idempotencyKey,
      }),
    {
      ...QUEUED,
      optimistic: ({ id, change }, { patch }) => patch(dogRecords.at(id), (dog) => changeDog(dog, change)),
      holds: (saved, { hold }) => hold(dogRecords, saved),
      // Only the server knows which searches a new name matches.
      invalidates: ({ change }) => (change.type === 'rename' ? [dogs] : []),
    },
  ),
)

// Now rather than on first use, so that the calls that were stored before a reload resume.
bindFields(useApp, editDog)
