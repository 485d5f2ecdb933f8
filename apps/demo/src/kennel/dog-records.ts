import { field, records } from 'dogged-query'
import type { KnownDog } from '../../protocol/dogs'

/** One change to a dog reaches every copy: in each search, on its own page, and among its playmates'. */
export const dogRecords = field(
  'dogRecords',
  records((dog: KnownDog) => dog.id),
)
