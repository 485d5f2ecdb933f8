import type { Patch } from '../ledger/patch.js'
import type { Reading } from '../ledger/reading.js'
import type { QueryNode } from './query-node.js'

/** Stands between an entry's ledger and those who read it, for a feature that knows more of the value's parts. */
export interface Lens {
  /** A reading is about to enter the ledger, with its value as it was given. */
  _hear(reading: Reading): void
  /** The entry is about to be read or changed. The lens revises its base now, if it has put that off. */
  _refresh(): void
  /** The ledger has settled. The lens may revise its base, and gives what to show. */
  _show(): unknown
  /** Whether a write that has succeeded may become part of the value. */
  _mayFold(patch: Patch): boolean
  /** What a dependent query compares with the value that it was fetched for. */
  _inputFor(node: QueryNode): unknown
}
