import type { ConnectionNode } from '../../connection/connection-node.js'
import type { EffectNode } from '../../effect/effect-node.js'
import type { Queue } from '../../outbox/queue.js'
import type { QueryNode } from '../../query/query-node.js'
import type { Connection } from '../../store/gate.js'
import { runtimeOf, type Store } from '../../store/runtime.js'
import { nodesOf } from './store.js'

/** A connection of the store, or one that its nodes use. */
export interface ConnectionRow {
  name: string
  connection: Connection
  /** The requests that wait for it. */
  waiting: number
  /** The store whose subscribers hear of its changes. */
  home: Store<unknown>
}

/** The store's connections, then those of other stores and the private ones of live values and outboxes. */
export function listConnections(store: Store<unknown>): ConnectionRow[] {
  const found = new Set<ConnectionNode | undefined>(nodesOf(store, 'connection'))
  for (const node of nodesOf<QueryNode>(store, 'query', 'family')) {
    found.add(node._dependencies._gate as ConnectionNode | undefined)
  }
  for (const node of nodesOf<EffectNode>(store, 'effect')) {
    if (!node._options.connection) found.add((node._dispatcher as Partial<Queue>)._sender?._connection)
  }
  const runtime = runtimeOf(store)
  const remark = (node: ConnectionNode): string => {
    if (node._runtime !== runtime) return ' (another store)'
    return runtime._nodes.get(node._name) === node ? '' : ' (private)'
  }
  return [...found]
    .filter((node) => node !== undefined)
    .map((node) => ({
      name: node._name + remark(node),
      connection: node._read() as Connection,
      waiting: node._monitor._waitingCount,
      home: node._runtime._api,
    }))
}

/** Reports the connections as they are, and again whenever one may have changed. Returns the function that stops it. */
export function followConnections(store: Store<unknown>, onRow: (row: ConnectionRow) => void): () => void {
  const stops = new Map<Store<unknown>, () => void>()
  const listenTo = (home: Store<unknown>): void => {
    if (!stops.has(home)) stops.set(home, home.subscribe(report))
  }
  function report(): void {
    for (const row of listConnections(store)) {
      listenTo(row.home)
      onRow(row)
    }
  }
  listenTo(runtimeOf(store)._api)
  report()
  return () => {
    for (const stop of stops.values()) stop()
  }
}
