import type { Entry } from '../query/entry.js'
import type { QueryNode } from '../query/query-node.js'
import { REMOVE, WRITE } from '../query/topics.js'
import type { Runtime } from '../store/runtime.js'
import type { SavedEntry } from '../store/saved-form.js'

/** A saved entry that nobody reads is kept at least this long, in ms: 7 days. */
const SHORTEST_KEEP = 604_800_000

/** For each key that this tab has written or removed: the time of the latest value that it had before. */
export type KeyChanges = Map<string, number>

/** What has happened in each of a store's caches since it was last saved. */
export function followEntryChanges(runtime: Runtime): Map<QueryNode, KeyChanges> {
  const changes = new Map<QueryNode, KeyChanges>()
  const note = (entry: Entry): void => {
    const keys = changes.get(entry._node) ?? new Map()
    const before = entry._hasRealValue() ? (entry._updatedAt as number) : 0
    changes.set(entry._node, keys.set(entry._key, Math.max(keys.get(entry._key) ?? 0, before)))
  }
  runtime._events._on(WRITE, (value, entry, { _source: source }) => {
    if (source !== 'storage' && source !== 'seed') note(entry)
    return value
  })
  runtime._events._on(REMOVE, (entry) => entry._hasRealValue() && note(entry))
  return changes
}

const isInUse = (entry: Entry | undefined): unknown =>
  entry?._hasRealValue() &&
  (entry._source !== 'storage' || entry._layers.length || entry._handle?._isNeeded || entry._handle?._endedAt)

/**
 * Lays this tab's changes among the stored entries, which other tabs may have written. Gives the stored entries that
 * stay, and this tab's own that go in. None of those that began by `loggedOutAt` does.
 */
export function mergeEntries(
  node: QueryNode,
  stored: SavedEntry[],
  changes: KeyChanges,
  loggedOutAt = -1,
): [kept: SavedEntry[], added: SavedEntry[]] {
  const now = Date.now()
  const oldest = now - Math.max(node._options.gcTime, SHORTEST_KEEP)
  const kept = new Map(stored.map((saved) => [saved.key, saved]))
  const added: SavedEntry[] = []
  for (const [key, replacedAt] of changes) {
    const entry = node._cache._find(key)
    const own = entry?._toSaved()
    const theirsAt = kept.get(key)?.updatedAt ?? 0
    // One from the future dates from before the clock was put back.
    const isTheirsNewer = theirsAt > Math.max(replacedAt, own?.updatedAt ?? 0) && theirsAt <= now
    if (isTheirsNewer || (own && (entry as Entry)._began <= loggedOutAt)) continue
    kept.delete(key)
    if (own) added.push(own)
  }
  const isWanted = ({ key, updatedAt }: SavedEntry): unknown =>
    updatedAt >= oldest || isInUse(node._cache._find(key))
  return [[...kept.values()].filter(isWanted), added]
}
