import { batched, fetchJson, field, queryFamily } from 'dogged-query'
import type { DogId } from '../../../protocol/dogs'
import type { Toy } from '../../../protocol/toys'
import { API_URL } from '../../addresses'

/** Each card asks for its own dog's toy, and those that ask together share one request. */
export const toys = field(
  'toys',
  queryFamily({
    fetch: batched(
      (ids: DogId[], { signal }) => fetchJson<Toy[]>(`${API_URL}/toys?dogs=${ids}`, { signal }),
      {
        keyOf: (toy) => toy.dogId,
      },
    ),
    // A dog is loyal to its toy.
    staleTime: Number.POSITIVE_INFINITY,
  }),
)
