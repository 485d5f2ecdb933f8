import { effect, fetchJson, field } from 'dogged-query'
import type { Dog, DogSummary } from '../../../protocol/dogs'
import { API_URL } from '../../addresses'
import { dogDetails } from '../detail/data'
import { dogRecords } from '../dog-records'
import { dogs, withArrival } from '../list/data'
import { QUEUED } from '../outbox/queued'
import { keepUnlessParked } from '../outbox/refusals'
import type { Admission } from '../outbox/writes'

/** The dog shows at once under a temporary id, and can be edited. The server's number then takes that id's place. */
export const admitDog = field(
  'admitDog',
  effect(
    ({ name, breed, look, ref }: Admission, { signal }) =>
      fetchJson<Dog>(`${API_URL}/dogs`, {
        method: 'POST',
        json: { name, breed, look },
        signal,
        idempotencyKey: ref,
      }),
    {
      ...QUEUED,
      creates: { id: (admission) => admission.id, savedId: (saved) => saved.id },
      optimistic({ id, name, breed, look, isRepeat }, { patch }) {
        const dog: DogSummary = { id, name, breed, look, treats: 0, photo: null }
        patch(dogDetails.at(id), (known) => known, { initial: { ...dog, notes: [] } })
        if (!isRepeat) patch(dogs, (pages) => withArrival(pages, dog))
      },
      holds: (saved, { hold }) => hold(dogRecords, saved),
      invalidates: () => [dogs],
      onError: (error, write, state): void => keepUnlessParked(error, write, admitDog(state)),
    },
  ),
)
