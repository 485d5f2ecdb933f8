import { effect, fetchJson, field, query, queryFamily } from 'dogged-query'
import { changeDog, type Dog, type DogId, type DogSummary, type KnownDog } from '../../../protocol/dogs'
import { API_URL } from '../../addresses'
import { dogRecords } from '../dog-records'
import { dogs } from '../list/data'
import { QUEUED } from '../outbox/queued'
import { keepUnlessParked } from '../outbox/refusals'
import type { Edit, Upload } from '../outbox/writes'

/** A family, because the page asks for dogs other than the selected one: whichever the pointer is over. */
export const dogDetails = field(
  'dog',
  queryFamily({
    fetch: (id: DogId, { signal }) => fetchJson<KnownDog>(`${API_URL}/dogs/${id}`, { signal }),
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
    ({ id, change, ref }: Edit, { signal }) =>
      fetchJson<Dog>(`${API_URL}/dogs/${id}/changes`, {
        method: 'POST',
        json: change,
        signal,
        idempotencyKey: ref,
      }),
    {
      ...QUEUED,
      optimistic({ id, change, isRepeat }, { patch }) {
        if (!isRepeat) patch(dogRecords.at(id), (dog) => changeDog(dog, change))
      },
      holds: (saved, { hold }) => hold(dogRecords, saved),
      invalidates({ id, change, isRepeat }) {
        // A repeat gets the first try's reply, which may be out of date.
        if (isRepeat) return [dogs, dogDetails.at(id)]
        // Only the server knows which searches a new name matches.
        return change.type === 'rename' ? [dogs] : []
      },
      onError: (error, write, state): void => keepUnlessParked(error, write, editDog(state)),
    },
  ),
)

/** The outbox stores the file itself. A file is no value to cache, so until it is saved it shows from `pending`. */
export const addPhoto = field(
  'addPhoto',
  effect(
    ({ id, file, ref }: Upload, { signal }) =>
      fetchJson<Dog>(`${API_URL}/dogs/${id}/photo`, {
        method: 'POST',
        body: file,
        signal,
        idempotencyKey: ref,
      }),
    {
      ...QUEUED,
      invalidates: ({ id }) => [dogDetails.at(id)],
      holds: (saved, { hold }) => hold(dogRecords, saved),
      onError: (error, write, state): void => keepUnlessParked(error, write, addPhoto(state)),
    },
  ),
)
