import { isEqual } from '../platform/share.js'
import { hasEnded, isSent, mayApply, type Patch } from './patch.js'
import {
  type Change,
  changesIn,
  contains,
  copyOfChange,
  including,
  MOST_CHANGES,
  NEVER,
  names,
  outranks,
  type Reading,
  rankOf,
  unaccounted,
  withNews,
} from './reading.js'

/** A write that has succeeded. One that is repeatable keeps its patch, for readings that were on their way. */
export interface Done extends Change {
  readonly _patch?: Patch | undefined
}

/** Shared by every ledger that has had no write, and never changed. */
const NONE: never[] = []

/** A reading of a value that was made of nothing. It has no write, and gives way to any other reading. */
export const madeUp = (value: unknown, updatedAt: number, source: string): Reading => ({
  _value: value,
  _from: NEVER,
  _to: 0,
  _rank: 0,
  _updatedAt: updatedAt,
  _source: source,
})

/**
 * Decides what shows of one value and whether it is stale, from readings and writes alone. It reads no clock and does
 * no I/O. Any number of things may be entered, in any order, and `_settle` then draws the consequences.
 */
export class Ledger {
  /** The reading that shows. */
  _base: Reading | undefined = undefined
  /** The reading of the highest rank. It differs from `_base` only while it waits. */
  _best: Reading | undefined = undefined
  /** A reading that does not rank above this is stale. */
  _floor: number = NEVER
  /** The latest writes that have succeeded, oldest first. */
  _done: readonly Done[] = NONE
  /** The patches that are not yet part of the value, in the order of their writes. */
  _log: Patch[] = NONE
  /** The base's value with the log laid over it. */
  _layered: unknown = undefined
  /** How many patches of the log `_layered` has; -1 if it must be made anew. */
  private _laid = 0
  /** How many patches of the log are of writes that have succeeded. */
  private _succeeded = 0

  /** The higher rank becomes the best. If the other differs, and may know something more, the value is stale. */
  _merge(given: Reading): void {
    let reading = given
    for (const { _patch: patch } of this._done) if (patch) reading = this._folded(reading, patch)
    const present = this._best
    if (!present) {
      this._replace(reading)
      return
    }
    const isBetter = outranks(reading, present)
    const best = isBetter ? reading : present
    const loser = isBetter ? present : reading
    const doubt = unaccounted(loser, best, this._done)
    this._best = best
    if (doubt > this._floor && !isEqual(loser._value, best._value)) this._raise(doubt)
  }

  /** Puts the app's own value in place of all that is known. `reading` ranks as of now, so the floor can take the done. */
  _replace(reading: Reading): void {
    if (this._base) {
      for (const write of this._done) this._raise(write._to)
      this._done = NONE
    }
    this._base = this._best = reading
    this._laid = -1
  }

  /** News of one part of the value. It may echo a write that is in flight, and then waits like any other reading. */
  _push(change: Change, update: (value: unknown) => unknown): void {
    this._foldSucceeded(true)
    const reading = this._candidate()
    if (reading) this._best = withNews(reading, change, this._reuse(reading._value, update(reading._value)))
    else this._noteDone(change)
  }

  /** Puts the same reading, with a value whose parts have been set right, in place of the base. */
  _revise(base: Reading): void {
    if (this._best === this._base) this._best = base
    this._base = base
    this._reconsider()
    this._settle()
  }

  _raise(stamp: number): void {
    if (stamp > this._floor) this._floor = stamp
  }

  /** A reading that may lack this write is stale. One that drops out of the list leaves its end in the floor. */
  _noteDone(change: Change, patch?: Patch): void {
    const write = copyOfChange(change)
    if (names(this._done, write)) return
    const done = [...this._done, { ...write, _patch: patch && { ...patch, _write: write } }]
    done.sort((left, right) => left._to - right._to)
    for (const oldest of done.splice(0, done.length - MOST_CHANGES)) this._raise(oldest._to)
    this._done = done
  }

  _lay(patch: Patch): void {
    if (this._log === NONE) this._log = []
    const isLast = patch._write._order >= (this._log.at(-1)?._write._order ?? NEVER)
    this._log.push(patch)
    if (!isLast) this._reconsider()
  }

  /** Takes out a patch that has not been confirmed. */
  _lift(patch: Patch): void {
    const index = this._log.indexOf(patch)
    if (index < 0) return
    this._log.splice(index, 1)
    this._laid = -1
  }

  /** The write of a patch in the log has succeeded. Its window may have moved with the news. */
  _confirm(patch: Patch): void {
    this._succeeded++
    if (this._base && !mayApply(this._base, patch)) this._laid = -1
  }

  /** The window or the order of a write in the log has changed. */
  _reconsider(): void {
    this._log.sort((left, right) => left._write._order - right._write._order)
    this._laid = -1
  }

  _settle(): void {
    this._foldSucceeded()
    if (this._base !== this._best && !this._mustWait()) {
      this._base = this._best
      this._laid = -1
    }
    if (this._laid < 0) this._layered = this._base?._value
    for (let index = Math.max(this._laid, 0); index < this._log.length; index++) {
      this._layered = this._applied(this._log[index] as Patch, this._layered)
    }
    this._laid = this._log.length
  }

  /** A fetch is owed unless this is `NEVER`, and one that is sent after this stamp pays it. */
  _owedSince(): number {
    const reading = this._candidate()
    if (!reading) return Math.max(this._floor, this._done.at(-1)?._to ?? NEVER)
    let owed = Math.max(rankOf(reading), reading._from) <= this._floor ? this._floor : NEVER
    for (const write of this._done) if (contains(reading, write) !== 'yes') owed = Math.max(owed, write._to)
    return owed
  }

  /** The patch of a pending write that the best reading waits for, since it may or may not have that change. */
  _awaited(): Patch | undefined {
    const { _base: base, _best: best } = this
    if (!base || !best || base === best) return
    let hasPassedOne = false
    return this._log.find((patch) => {
      const { _write: write } = patch
      const answer = contains(best, write)
      // Another tab has folded this write, and an earlier one that is still pending here would show over it.
      if (hasPassedOne && names(best._has, write) && !names(base._has, write)) return true
      hasPassedOne ||= answer === 'no' && isSent(write)
      return !patch._isRepeatable && answer === 'unknown' && contains(base, write) !== 'unknown'
    })
  }

  /** The last moment at which anything happened to the value. */
  _lastStamp(): number {
    const changes = [...this._done, ...(this._best ? changesIn(this._best) : [])]
    return Math.max(this._floor, ...changes.map((change) => change._to))
  }

  /** The best reading, unless only the base goes with the upstream values. */
  _candidate(): Reading | undefined {
    const { _base: base, _best: best } = this
    return base && best && base !== best && !this._fits(best) && this._fits(base) ? base : best
  }

  /** Whether the reading goes with the present upstream values. */
  _fits(_reading: Reading): boolean {
    return true
  }

  /** Whether nothing outside this ledger keeps a write that has succeeded from becoming part of the value. */
  protected _mayFold(patch: Patch): boolean {
    return patch._mayFold?.() ?? true
  }

  /** Gives `next`, or an equal value that has parts of `previous`. */
  protected _reuse(_previous: unknown, next: unknown): unknown {
    return next
  }

  /** The best reading waits if showing it would lose a write that the base can show, or the fit with upstream. */
  private _mustWait(): boolean {
    const { _base: base, _best: best } = this
    if (!base || !best || base._from === NEVER) return false
    if (this._awaited() || this._candidate() === base) return true
    return this._done.some((write) => contains(best, write) !== 'yes' && contains(base, write) === 'yes')
  }

  private _applied(patch: Patch, value: unknown): unknown {
    if (this._base) return mayApply(this._base, patch) ? patch._update(value) : value
    const start = value === undefined ? patch._initial : value
    return start === undefined ? start : patch._update(start)
  }

  /**
   * A write that has succeeded becomes part of the value once no earlier one is in flight. Its callbacks run first,
   * since they may set a value in place of its change, unless they have pushed one that builds on it.
   */
  private _foldSucceeded(isPushed?: boolean): void {
    for (let index = 0; this._succeeded && index < this._log.length; ) {
      const patch = this._log[index] as Patch
      const isReplaceable = patch._write._isReporting && !patch._isResult && !isPushed
      if (hasEnded(patch._write) && !isReplaceable && this._mayFold(patch)) this._fold(patch, index)
      else if (isSent(patch._write) && this._succeeded <= MOST_CHANGES) break
      else index++
    }
  }

  private _fold(patch: Patch, index: number): void {
    if (!this._base && patch._initial !== undefined) {
      this._replace(madeUp(patch._initial, Math.floor(patch._write._to), 'initial'))
      this._raise(patch._write._to)
    }
    const { _base: base, _best: best } = this
    this._log.splice(index, 1)
    this._succeeded--
    // The first patch is in `_layered` already, so a long queue that drains lays none of the others again.
    this._laid = index === 0 && this._laid > 0 ? this._laid - 1 : -1
    if (base && best) {
      this._best = this._folded(best, patch)
      this._base = base === best ? this._best : this._folded(base, patch)
    }
    if (!this._log.length) this._laid = -1
    this._noteDone(patch._write, patch._isRepeatable ? patch : undefined)
  }

  /** The reading with a write that has succeeded. Where the order of its changes is a guess, the value is stale. */
  private _folded(reading: Reading, patch: Patch): Reading {
    const { _write: write } = patch
    if (!mayApply(reading, patch)) return reading
    const value = this._reuse(reading._value, patch._update(reading._value))
    for (const change of reading._has ?? []) {
      const overlaps = change._to > write._from && names(this._done, change)
      if (overlaps) this._raise(Math.max(change._to, write._to))
    }
    if (contains(reading, write) === 'unknown' && !isEqual(value, reading._value)) this._raise(write._to)
    const asSent = reading._asSent ?? (patch._isResult ? undefined : [reading._value])
    return { ...including(reading, write, value), _asSent: asSent }
  }
}
