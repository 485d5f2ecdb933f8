import { bindFields, effect, fetchJson, field } from 'dogged-query'
import type { Dog } from '../../../protocol/dogs'
import { API_URL } from '../../addresses'
import { useApp } from '../../store'
import { dogDetails } from '../detail/data'
import { dogs } from '../list/data'
import { QUEUED } from '../outbox/queued'
import type { Admission } from '../outbox/writes'

/** It has no optimistic change, because only the server can give the dog a number. */
export const admitDog = field(
  'admitDog',
  effect(
    ({ name, breed }: Admission, { signal, idempotencyKey }) =>
      fetchJson<Dog>(`${API_URL}/dogs`, { method: 'POST', json: { name, breed }, signal, idempotencyKey }),
    {
      ...QUEUED,
      onSuccess: (dog, _admission, state) => dogDetails(state).at(dog.id).setValue(dog),
      invalidates: () => [dogs],
    },
  ),
)

// Now rather than on first use, so that the calls that were stored before a reload resume.
bindFields(useApp, admitDog)
