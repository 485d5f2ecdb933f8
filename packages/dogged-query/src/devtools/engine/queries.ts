import type { Entry } from '../../query/entry.js'
import type { FamilyNode } from '../../query/family-node.js'
import type { QueryHandle } from '../../query/handle.js'
import { FAMILY_SEPARATOR } from '../../query/key.js'
import type { Query } from '../../query/query.js'
import type { QueryNode } from '../../query/query-node.js'
import type { Holder } from '../../records/holder.js'
import type { Store } from '../../store/runtime.js'
import { failureOf, type Progress } from './progress.js'
import { nodesOf } from './store.js'

/** What a row can do. An action that makes no sense for it is left out. */
export interface QueryActions {
  refetch?: () => void
  markStale: () => void
  reset: () => void
}

/** One key of a query or family. Its facts are worked out only when asked for, since most rows are out of view. */
export interface EntryRow {
  kind: 'entry'
  id: string
  name: string
  facts(now: number): EntryFacts
  actions(): QueryActions
}

/** All that is shown of one key. */
export interface EntryFacts extends Progress {
  key: string
  /** False for a value cached under dependencies that have changed since. */
  isCurrent: boolean
  /** False while `enabled` says no, or a query that it depends on has no value. */
  isEnabled: boolean
  isStale: boolean
  updatedAt: number | undefined
  readers: number
  /** The optimistic changes that `value` includes. */
  layers: number
  /** A record in `value` has an optimistic change. */
  hasChangedRecords: boolean
  value: unknown
}

/** A family as a whole. Its entries follow it. */
export interface FamilyRow {
  kind: 'family'
  id: string
  name: string
  size: number
  actions(): QueryActions
}

/** An entry's key is its dependencies, and for a family a line break and the family's own key. */
function splitKey(node: QueryNode, entry: Entry): { deps: string; own: string } {
  const at = node._kind === 'family' ? entry._key.lastIndexOf(FAMILY_SEPARATOR) : entry._key.length
  return { deps: entry._key.slice(0, at), own: entry._key.slice(at + 1) }
}

/** An entry's key, as a row shows it. */
export function keyTextOf(entry: Entry): string {
  const { deps, own } = splitKey(entry._node, entry)
  return `${own} ${deps.replace(/^\[\]/, '').replaceAll('\n', ' ')}`.trim()
}

/** The panel's own refetches that are under way. Each keeps its query needed, as a reader does. */
const ownRefetches = new WeakMap<QueryHandle, number>()

function refetch(handle: QueryHandle): void {
  const count = (step: number): unknown => ownRefetches.set(handle, (ownRefetches.get(handle) ?? 0) + step)
  const end = (): unknown => count(-1)
  const query = handle._read() as Query<unknown, unknown>
  query.trigger().then(end, end)
  count(1)
}

function entryActions(node: QueryNode, entry: Entry): QueryActions {
  const isCurrent = splitKey(node, entry).deps === node._key
  const handle = entry._handle ?? (isCurrent ? (node as FamilyNode)._handleOf(entry) : undefined)
  if (handle) {
    const { markStale, reset } = handle._read() as Query<unknown, unknown>
    return { refetch: () => refetch(handle), markStale, reset }
  }
  return {
    markStale: () => {
      entry._markStale(entry._node._runtime._clock._tick())
    },
    reset: () => {
      node._cache._delete(entry)
      node._changed('reset')
    },
  }
}

function entryFacts(node: QueryNode, entry: Entry, now: number): EntryFacts {
  const handle = entry._handle
  const shown = handle?._describe(entry, handle._run, handle._error)
  const updatedAt = entry._updatedAt
  const isFresh =
    handle?._isFresh() ?? (!entry._isStale && Math.abs(now - (updatedAt ?? 0)) < node._options.staleTime)
  return {
    key: keyTextOf(entry),
    isCurrent: splitKey(node, entry).deps === node._key,
    isEnabled: node._dependencies._isEnabled,
    status: shown?.status ?? (updatedAt === undefined ? 'idle' : 'success'),
    attempt: shown?.attempt ?? 0,
    nextRetryAt: shown?.nextRetryAt,
    failure: shown?.error ?? failureOf(handle?._run),
    isStale: updatedAt !== undefined && !isFresh,
    updatedAt,
    readers: handle ? handle._readers.size - (ownRefetches.get(handle) ?? 0) : 0,
    layers: entry._log.length,
    hasChangedRecords: !!(entry._lens as Holder | undefined)?._hasPatchedRecords(),
    value: entry._shown,
  }
}

const entryRow = (node: QueryNode, entry: Entry): EntryRow => ({
  kind: 'entry',
  id: `${node._name}\n${entry._key}`,
  name: node._name,
  facts: (now) => entryFacts(node, entry, now),
  actions: () => entryActions(node, entry),
})

/** Every query and family in the store's order, with a row for each cached key. */
export function listQueries(store: Store<unknown>): (EntryRow | FamilyRow)[] {
  const rows: (EntryRow | FamilyRow)[] = []
  for (const node of nodesOf<QueryNode>(store, 'query', 'family')) {
    const { _name: name, _cache: cache } = node
    if (node._kind === 'family') {
      const { markStale, reset } = node._read() as unknown as QueryActions
      rows.push({
        kind: 'family',
        id: name,
        name,
        size: cache._size,
        actions: () => ({ markStale, reset }),
      })
    }
    for (const entry of cache._all()) rows.push(entryRow(node, entry))
  }
  return rows
}
