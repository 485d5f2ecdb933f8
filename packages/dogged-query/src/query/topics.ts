import type { Topic } from '../store/emitter.js'
import type { Entry, Origin } from './entry.js'

/** A value is about to be written; the entry still holds the last one. The listener gives the value to write. */
export const WRITE: Topic<(value: unknown, entry: Entry, origin: Origin) => unknown> = 'write'

/** An entry has left the cache. */
export const REMOVE: Topic<(entry: Entry) => void> = 'remove'
