import type { Topic } from '../store/emitter.js'
import type { Entry, Origin } from './entry.js'
import type { QueryNode } from './query-node.js'

/** A value is about to be written; the entry still holds the last one. The listener gives the value to write. */
export const WRITE: Topic<(value: unknown, entry: Entry, origin: Origin) => unknown> = 'write'

/** An entry has left the cache. */
export const REMOVE: Topic<(entry: Entry) => void> = 'remove'

/** What an entry shows has been worked out from its value and layers. The listener gives what to show. */
export const SHOW: Topic<(shown: unknown, entry: Entry) => unknown> = 'show'

/** `markQueriesStale` has a filter, which `picks` puts to data that waits for its field to be bound. */
export const STALE_UNBOUND: Topic<(picks: (name: string, key: string) => boolean, at: number) => void> =
  'stale-unbound'

/** A node's entries went stale at `at`: all of them, or with `id`, those of one key of a family. */
export const STALE: Topic<(node: QueryNode, at: number, id?: string) => void> = 'stale'
