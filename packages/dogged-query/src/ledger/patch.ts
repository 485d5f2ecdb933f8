import { type Change, contains, type Reading } from './reading.js'

/**
 * A change whose window moves. `_from` is `Infinity` while it is known to be unsent, and `_to` is `Infinity` until
 * it has ended. Whoever moves the window tells the ledgers that have its patches.
 */
export interface Write extends Change {
  /** An attempt has failed, so its end may be a long way off. */
  readonly _hasFailed?: boolean
  /** It has succeeded, and its callbacks are running. */
  readonly _isReporting?: boolean
  /** Has its patch of one ledger show in another, which has taken that one's place. */
  _move?(from: object, to: object): void
}

/** What one write does to one value. */
export interface Patch {
  readonly _write: Write
  /** Its place among the patches of its write. */
  readonly _turn?: number | undefined
  /** It is pure, and never throws. */
  _update(value: unknown): unknown
  /** `_update` changes nothing in a value that has the change already. */
  readonly _isRepeatable?: boolean | undefined
  /** It is made from the server's reply. */
  readonly _isResult?: boolean | undefined
  /** False while an earlier write may still lay a patch beneath this one. */
  readonly _mayFold?: (() => boolean) | undefined
  /** What `_update` builds on where there is no value. */
  readonly _initial?: unknown
}

export const isSent = (write: Change): boolean => write._from < Infinity

export const hasEnded = (write: Change): boolean => write._to < Infinity

/** A patch goes only onto a reading that surely lacks it, or that may lack it if a second time does no harm. */
export function mayApply(reading: Reading, patch: Patch): boolean {
  const answer = contains(reading, patch._write)
  return patch._isRepeatable ? answer !== 'yes' : answer === 'no'
}
