import { createOutbox } from 'dogged-query/outbox'
import { REQUEST_TIMEOUT } from '../../store'
import { keepIfRefused } from './refusals'

/**
 * The options that every write shares. The outbox sees it through outages and reloads, in order, and may send it
 * more than once, which is safe since the server honours its key.
 */
export const QUEUED = {
  outbox: createOutbox({ name: 'kennel-edits' }),
  timeout: REQUEST_TIMEOUT,
  onError: keepIfRefused,
}
