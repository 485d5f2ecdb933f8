import type { Entry } from '../query/entry.js'
import type { QueryNode } from '../query/query-node.js'
import { REMOVE, WRITE } from '../query/topics.js'
import type { Runtime } from '../store/runtime.js'
import type { SavedEntry } from '../store/saved-form.js'

/** A saved entry that nobody reads is kept at least this long, in ms: 7 days. */
const SHORTEST_KEEP = 604_800_000

/** For each key that this tab has written or removed: the time of the latest value that it had before. */
export type KeyChanges = Map<string, number>

export interface EntryChanges {
  /** What has happened in each of a store's caches since it was last saved. */
  readonly _unsaved: Map<QueryNode, KeyChanges>
  /** When the oldest data that may be in an entry's value began: only a fetch is sure not to build on the last one. */
  _oldestIn(entry: Entry): number
}

export function followEntryChanges(runtime: Runtime): EntryChanges {
  const changes = new Map<QueryNode, KeyChanges>()
  const bases = new WeakMap<Entry, number>()
  const oldestIn = (entry: Entry): number => bases.get(entry) ?? entry._began
  const note = (entry: Entry): void => {
    const keys = changes.get(entry._node) ?? new Map()
    const before = entry._hasRealValue() ? (entry._updatedAt as number) : 0
    changes.set(entry._node, keys.set(entry._key, Math.max(keys.get(entry._key) ?? 0, before)))
  }
  runtime._events._on(WRITE, (value, entry, { _source: source, _began: began, _asOf: asOf }) => {
    if (source === 'fetch' && began) bases.delete(entry)
    else if (entry._hasRealValue()) bases.set(entry, Math.min(oldestIn(entry), asOf ?? Infinity))
    else if (asOf !== undefined) bases.set(entry, asOf)
    if (source !== 'storage' && source !== 'seed') note(entry)
    return value
  })
  runtime._events._on(REMOVE, (entry) => entry._hasRealValue() && note(entry))
  return { _unsaved: changes, _oldestIn: oldestIn }
}

const isInUse = (entry: Entry | undefined): unknown =>
  entry?._hasRealValue() &&
  (entry._source !== 'storage' || entry._layers.length || entry._handle?._isNeeded || entry._handle?._endedAt)

/**
 * Lays this tab's changes among the stored entries, which other tabs may have written. Gives the stored entries that
 * stay, and this tab's own that go in. Of those, none that `isVoid` does.
 */
export function mergeEntries(
  node: QueryNode,
  stored: SavedEntry[],
  changes: KeyChanges,
  isVoid: (entry: Entry) => boolean,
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
    if (isTheirsNewer || (own && isVoid(entry as Entry))) continue
    kept.delete(key)
    if (own) added.push(own)
  }
  const isWanted = ({ key, updatedAt }: SavedEntry): unknown =>
    updatedAt >= oldest || isInUse(node._cache._find(key))
  return [[...kept.values()].filter(isWanted), added.filter(isWanted)]
}
