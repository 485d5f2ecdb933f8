import { checkOptions, checkValue, FUNCTION } from '../platform/check-options.js'
import { define } from '../store/node.js'
import type { SavedForm } from '../store/saved-form.js'
import { RecordsNode, type RecordsSpec } from './records-node.js'

/** One record. It is an immutable snapshot, replaced on every change. */
export interface RecordRef<Item> {
  /** Every field that any cached copy has shown, with optimistic changes; `undefined` if no value holds it. */
  readonly value: Item | undefined
  /** A key for React. It is the id, or the temporary id that the record had before the server gave it another. */
  readonly key: string | number | bigint
  /** Edits the record, and so every copy of it. For one that is unknown, it runs only if a reply on its way brings it. */
  update(updater: (record: Item) => Item): void
  /** Takes it out of every array, and marks stale any query that holds it in another way. */
  remove(): void
}

/** A field of the store for one kind of record. */
export interface Records<Item, Id = string> {
  /** The record with this id. It is safe in a selector, and starts nothing. */
  at(id: Id): RecordRef<Item>
  /** Records are saved as part of the values that hold them, so this has no entries. */
  toJSON(): SavedForm
}

export interface RecordsOptions<Item> {
  /** Of two copies whose requests overlap, the one with the higher version wins. */
  version?: (record: Item) => number | string | bigint | Date | undefined
}

/** A kind of record. Queries and effects name its copies with `holds`, and a change to one then reaches them all. */
export function records<Item extends object, Id extends string | number | bigint = string>(
  idOf: (record: Item) => Id,
  options?: RecordsOptions<NoInfer<Item>>,
): Records<Item, Id> {
  checkValue('idOf', idOf, FUNCTION)
  const { version } = checkOptions(options, { version: FUNCTION })
  return define('at', RecordsNode, () => ({ _idOf: idOf, _version: version }) as RecordsSpec)
}
