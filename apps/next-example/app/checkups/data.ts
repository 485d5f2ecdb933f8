import { field, query } from 'dogged-query'
import { addDog, dogRecords } from '../dogs/data'

export const checkups = field(
  'checkups',
  query({
    deps: () => [addDog],
    fetch: ({ state, signal }) => state.api.listCheckups({ signal }),
    holds: (list, { hold }) =>
      hold(
        dogRecords,
        list.map(({ dog }) => dog),
      ),
  }),
)
