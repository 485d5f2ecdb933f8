import type { QueryNode } from '../../query/query-node.js'
import type { RecordRef } from '../../records/records.js'
import type { RecordsNode } from '../../records/records-node.js'
import type { Store } from '../../store/runtime.js'
import { keyTextOf } from './queries.js'
import { nodesOf } from './store.js'

/** One kind of record. Its records follow it. */
export interface KindRow {
  kind: 'kind'
  id: string
  name: string
  size: number
}

/** One record that a cached value holds. Its facts are worked out only when asked for. */
export interface RecordRow {
  kind: 'record'
  id: string
  name: string
  recordId: unknown
  facts(): RecordFacts
}

/** All that is shown of one record. */
export interface RecordFacts {
  /** `undefined` while a write removes it. */
  value: unknown
  /** The optimistic changes that `value` includes. */
  layers: number
  /** The cached keys that have a copy of it, in the order of their fields. */
  holders: { name: string; key: string }[]
}

/** Whether the store has any kind of record. */
export const hasRecords = (store: Store<unknown>): boolean => nodesOf(store, 'records').length > 0

/** Every kind of record, with a row for each record that is held. One that was removed, or only asked for, is left out. */
export function listRecords(store: Store<unknown>): (KindRow | RecordRow)[] {
  const fields = nodesOf<QueryNode>(store, 'query', 'family').map((node) => node._name)
  return nodesOf<RecordsNode>(store, 'records').flatMap(({ _name: name, _records: records }) => {
    const rows = [...records.values()]
      .filter((record) => record._isHeld() && !record._removal)
      .map(
        (record): RecordRow => ({
          kind: 'record',
          id: `${name}\n${typeof record._id}\n${String(record._id)}`,
          name,
          recordId: record._id,
          facts: () => ({
            value: (record._getRef()._read() as unknown as RecordRef<unknown>).value,
            layers: record._writes?._log.length ?? 0,
            holders: [...record._holders()]
              .map(({ _entry: entry }) => ({
                name: entry._node._name,
                key: keyTextOf(entry),
              }))
              .sort((one, other) => fields.indexOf(one.name) - fields.indexOf(other.name)),
          }),
        }),
      )
    return [{ kind: 'kind', id: name, name, size: rows.length }, ...rows]
  })
}
