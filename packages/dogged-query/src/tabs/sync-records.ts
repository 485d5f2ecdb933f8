import type { Call } from '../effect/call.js'
import { isPlainObject } from '../platform/compare.js'
import { isEqual } from '../platform/share.js'
import type { Write } from '../query/layer.js'
import type { Fields } from '../records/merge.js'
import type { HeldRecord } from '../records/record.js'
import type { RecordsNode } from '../records/records-node.js'

/**
 * A change to one record. It travels apart from the values that hold it, since each tab may have other ones.
 * Tabs on different releases may meet here, so these names are never shortened.
 */
export interface SyncedRecord {
  id: unknown
  /** Nothing if it has been removed. */
  fields: Fields | undefined
  /** The names of the fields that have changed. */
  changed: string[]
  at: number
  /** The idempotency key of the call that changed it. */
  call: string | undefined
  /** The change was made to fields that lacked another, so only the server knows the outcome. */
  isStale?: boolean
}

const keyOf = (write: Write | undefined): string | undefined => (write as Call | undefined)?._idempotencyKey

const mayHoldRecords = (value: unknown): boolean => [value].flat().some(isPlainObject)

/** Gives the function that puts the change in words, once the records inside this one have been set right too. */
export function describeChange(
  record: HeldRecord,
  was: Fields | undefined,
  at: number,
  write?: Write,
): () => SyncedRecord {
  const { _id: id, _fields: changedTo } = record
  const isStale = !!write && record._awaitsRefetch()
  return () => {
    // By then it may have been forgotten, which is no removal.
    const fields = record._fields ?? changedTo
    const changed = Object.keys(fields ?? {}).filter((name) => !isEqual(was?.[name], fields?.[name]))
    return { id, fields, changed, at, call: keyOf(write), isStale }
  }
}

/** For a call that has succeeded, where this tab cannot tell what it has made of the record. */
export const describeDoubt = ({ _id: id }: HeldRecord, call: Call): SyncedRecord => ({
  id,
  fields: {},
  changed: [],
  at: call._succeededAt as number,
  call: keyOf(call),
  isStale: true,
})

/** A record inside this one may have changed here since `at`. If so, only the server can put the two together. */
function leavesToRefetch(record: HeldRecord, at: number): boolean {
  const neighbours = record._node._index._neighboursOf(record)
  const inDoubt = neighbours.find((other) => other._isInDoubt())
  if (inDoubt) inDoubt._doAfterWrites(record, () => record._invalidate())
  else if (neighbours.some((other) => other._changedAt > at)) record._invalidate()
  else return false
  return true
}

const MOST_ENDED_CALLS = 1000

/** The changes to records that one tab takes from the others. */
export class SyncedRecords {
  /** The keys of the latest stored calls that have succeeded here, oldest first. */
  private readonly _endedCalls = new Set<string>()

  _noteEnded(call: Call): void {
    const [oldest] = this._endedCalls.add(call._idempotencyKey)
    if (this._endedCalls.size > MOST_ENDED_CALLS) this._endedCalls.delete(oldest as string)
  }

  _take(node: RecordsNode, { id, fields, changed, at, call, isStale }: SyncedRecord): void {
    const record = node._recordFor(id)
    node._runtime._clock._tick(at)
    // This tab has the same call from an outbox, and makes its change itself. Only a conflict is news to it.
    const hasCall =
      call && (this._endedCalls.has(call) || record._layers.some(({ _write }) => keyOf(_write) === call))
    if (hasCall && !(isStale && changed.length)) return
    if (!fields) record._remove(at)
    else if (isStale) record._invalidate()
    else {
      const isContested = (name: string): boolean => {
        const stamp = record._stampOf(name)
        if (!changed.includes(name)) return true
        // An earlier change wins only by its version, and that may not have caught up with a write.
        if (at < stamp) return record._isVersionBehind
        if (at > stamp && record._isInDoubt() && record._isPatched(name)) {
          record._invalidate()
          return true
        }
        if (mayHoldRecords(fields[name]) && leavesToRefetch(record, at)) return true
        if (at > stamp) return false
        // The records inside it have messages of their own.
        if (mayHoldRecords(fields[name])) return true
        // Of two changes in the same instant, every tab must keep the same one.
        return JSON.stringify(fields[name]) < JSON.stringify(record._fields?.[name])
      }
      record._learnChange(fields, at, isContested)
    }
    node._index._spread()
  }
}
