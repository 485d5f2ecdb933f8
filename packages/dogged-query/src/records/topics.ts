import type { Entry } from '../query/entry.js'
import type { Write } from '../query/layer.js'
import type { Topic } from '../store/emitter.js'
import type { Fields } from './merge.js'
import type { HeldRecord } from './record.js'

/** A record that `was` otherwise has changed, or been removed, as of `at`; by a call, if there is a `write`. */
export const RECORD: Topic<(record: HeldRecord, was: Fields | undefined, at: number, write?: Write) => void> =
  'record'

/** If copies in the entry's value are kept as they were for a write in doubt, the listener says when that was called. */
export const HOLDS_DOUBT: Topic<(answer: unknown, entry: Entry) => unknown> = 'holds-doubt'
