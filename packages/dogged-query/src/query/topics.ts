import type { Reading } from '../ledger/reading.js'
import type { Topic } from '../store/emitter.js'
import type { Entry } from './entry.js'
import type { QueryNode } from './query-node.js'

/** An entry has been made, and has no value yet. */
export const ADD: Topic<(entry: Entry) => void> = 'add'

/** A reply has come, to a run or from another tab, and is about to wait for whoever holds `_beforeWrite`. */
export const REPLY: Topic<() => void> = 'reply'

/** A reading is about to enter an entry's ledger, where it may or may not win. */
export const READING: Topic<(entry: Entry, reading: Reading) => void> = 'reading'

/** An entry's readings, floor or done writes may have changed. With `isByLens`, only its lens has changed them. */
export const CHANGE: Topic<(entry: Entry, isByLens?: boolean) => void> = 'change'

/** The app is setting a value at `at`. Whoever has pending writes that another tab may end adds their ids. */
export const SET: Topic<(at: number, pending: string[]) => void> = 'set'

/** The app has called `reset()` on a node, or with `id` on one key of a family. */
export const FORGET: Topic<(node: QueryNode, id?: string) => void> = 'forget'

/** An entry has left the cache. */
export const REMOVE: Topic<(entry: Entry) => void> = 'remove'

/** `markQueriesStale` has a filter, which `picks` puts to data that waits for its field to be bound. */
export const STALE_UNBOUND: Topic<(picks: (name: string, key: string) => boolean, at: number) => void> =
  'stale-unbound'

/** Every query went stale at `at`, those that are not bound too. */
export const ALL_STALE: Topic<(at: number) => void> = 'all-stale'

/** A node's entries went stale at `at`: all of them, or with `id`, those of one key of a family. */
export const STALE: Topic<(node: QueryNode, at: number, id?: string) => void> = 'stale'
