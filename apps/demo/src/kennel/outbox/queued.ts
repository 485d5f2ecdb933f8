import { createOutbox } from 'dogged-query/outbox'
import type { DogId } from '../../../protocol/dogs'
import { REQUEST_TIMEOUT } from '../../store'
import type { Write } from './writes'

/**
 * The options that every write shares. The outbox sees it through outages and reloads, in order, and may send it
 * more than once, which is safe since the server honours its key. One that is parked holds up only its own dog's.
 */
export const QUEUED = {
  outbox: createOutbox({ name: 'kennel-edits' }),
  subject: (write: Write): DogId => write.id,
  timeout: REQUEST_TIMEOUT,
}
