import { effect, fetchJson, field } from 'dogged-query'
import { API_URL } from '../../addresses'
import { dogRecords } from '../dog-records'
import { dogs, withOneFewer } from '../list/data'
import { QUEUED } from '../outbox/queued'
import { keepUnlessParked } from '../outbox/refusals'
import type { Deletion } from '../outbox/writes'

/** In ms. */
const TIME_TO_UNDO = 8000

/** The dog goes at once from every list, and the request waits, through a reload too, so that it can be undone. */
export const deleteDog = field(
  'deleteDog',
  effect(
    ({ id, ref }: Deletion, { signal }) =>
      fetchJson<undefined>(`${API_URL}/dogs/${id}`, { method: 'DELETE', signal, idempotencyKey: ref }),
    {
      ...QUEUED,
      delay: TIME_TO_UNDO,
      optimistic(deletion, { patch, remove }) {
        remove(dogRecords.at(deletion.id))
        if (!deletion.isRepeat) patch(dogs, (pages) => withOneFewer(pages, deletion))
      },
      invalidates: () => [dogs],
      onError: (error, write, state): void => keepUnlessParked(error, write, deleteDog(state)),
    },
  ),
)
