// With steps.ts, all that the devtools know of the engine's insides. Looking makes no reader and starts nothing.

import type { ConnectionNode } from '../../connection/connection-node.js'
import type { Call } from '../../effect/call.js'
import type { Effect } from '../../effect/effect.js'
import type { EffectNode } from '../../effect/effect-node.js'
import type { Queue } from '../../outbox/queue.js'
import type { Entry } from '../../query/entry.js'
import type { FamilyNode } from '../../query/family-node.js'
import { FAMILY_SEPARATOR } from '../../query/key.js'
import type { Query, Status } from '../../query/query.js'
import type { QueryNode } from '../../query/query-node.js'
import type { Connection } from '../../store/gate.js'
import { runtimeOf, type Store } from '../../store/runtime.js'

/** Where a query's run or an effect's call stands. */
export interface Progress {
  status: Status
  attempt: number
  nextRetryAt: number | undefined
  /** The error, or the latest failure of work that goes on. */
  failure: unknown
}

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
  isStale: boolean
  updatedAt: number | undefined
  readers: number
  /** The optimistic changes that `value` includes. */
  layers: number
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

/** An effect as a whole. Its pending calls follow it. */
export interface EffectRow {
  kind: 'effect'
  id: string
  name: string
  hasOutbox: boolean
  effect: Effect<unknown, unknown>
}

/** A write that has not settled. */
export interface CallRow extends Progress {
  kind: 'call'
  id: string
  name: string
  idempotencyKey: string
  input: unknown
  /** It waits its turn in an outbox or behind a serial call. */
  isQueued: boolean
}

/** A connection of the store, or one that its nodes use. */
export interface ConnectionRow {
  name: string
  connection: Connection
  /** The requests that wait for it. */
  waiting: number
}

const nodesOf = <Node>(store: Store<unknown>, ...kinds: string[]): Node[] =>
  [...runtimeOf(store)._nodes.values()].filter((node) => kinds.includes(node._kind)) as Node[]

const queryNodes = (store: Store<unknown>): QueryNode[] => nodesOf(store, 'query', 'family')

/** Throws, saying how to bind it, unless the store was made with `queries`. */
export function checkStore(store: Store<unknown>): void {
  runtimeOf(store, 'the store given to QueryDevtools')
}

/** An entry's key is its dependencies, and for a family a line break and the family's own key. */
function splitKey(node: QueryNode, entry: Entry): { deps: string; own: string } {
  const at = node._kind === 'family' ? entry._key.lastIndexOf(FAMILY_SEPARATOR) : entry._key.length
  return { deps: entry._key.slice(0, at), own: entry._key.slice(at + 1) }
}

function entryActions(node: QueryNode, entry: Entry): QueryActions {
  const isCurrent = splitKey(node, entry).deps === node._key
  const handle = entry._handle ?? (isCurrent ? (node as FamilyNode)._handleOf(entry) : undefined)
  if (handle) {
    const { trigger, markStale, reset } = handle._read() as Query<unknown, unknown>
    return { refetch: trigger, markStale, reset }
  }
  return {
    markStale: () => {
      entry._markStale()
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
  const { deps, own } = splitKey(node, entry)
  return {
    key: `${own} ${deps.replace(/^\[\]/, '').replaceAll('\n', ' ')}`.trim(),
    isCurrent: deps === node._key,
    status: shown?.status ?? (updatedAt === undefined ? 'idle' : 'success'),
    attempt: shown?.attempt ?? 0,
    nextRetryAt: shown?.nextRetryAt,
    failure: shown?.error ?? shown?.lastFailure,
    isStale: updatedAt !== undefined && (!!entry._isStale || now - updatedAt >= node._options.staleTime),
    updatedAt,
    readers: handle?._readers.size ?? 0,
    layers: entry._layers.length,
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
  for (const node of queryNodes(store)) {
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

function callRow(name: string, call: Call): CallRow {
  return {
    kind: 'call',
    id: `${name}\n${call._idempotencyKey}`,
    name,
    idempotencyKey: call._idempotencyKey,
    input: call._input,
    isQueued: call._progress._phase === 'loading' && !call._isSending(),
    status: call._progress._phase,
    attempt: call._progress._attempt,
    nextRetryAt: call._progress._retryAt,
    failure: call._progress._failure,
  }
}

/** Every effect, with a row for each pending call, oldest first. */
export function listWrites(store: Store<unknown>): (EffectRow | CallRow)[] {
  return nodesOf<EffectNode>(store, 'effect').flatMap((node) => {
    const name = node._name
    const effect = node._read() as Effect<unknown, unknown>
    const row: EffectRow = { kind: 'effect', id: name, name, hasOutbox: !!node._options.outbox, effect }
    return [row, ...node._tracker._unsettled().map((call) => callRow(name, call))]
  })
}

/** The store's connections, then those of other stores and the private ones of live values and outboxes. */
export function listConnections(store: Store<unknown>): ConnectionRow[] {
  const found = new Set<ConnectionNode | undefined>(nodesOf(store, 'connection'))
  for (const node of queryNodes(store)) found.add(node._dependencies._gate as ConnectionNode | undefined)
  for (const node of nodesOf<EffectNode>(store, 'effect')) {
    if (!node._options.connection) found.add((node._dispatcher as Partial<Queue>)._sender?._connection)
  }
  const runtime = runtimeOf(store)
  const remark = (node: ConnectionNode): string =>
    node._runtime !== runtime
      ? ' (another store)'
      : runtime._nodes.get(node._name) === node
        ? ''
        : ' (private)'
  return [...found]
    .filter((node) => node !== undefined)
    .map((node) => ({
      name: node._name + remark(node),
      connection: node._read() as Connection,
      waiting: node._monitor._waitingCount,
    }))
}
