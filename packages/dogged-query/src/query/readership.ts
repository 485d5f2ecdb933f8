import { SmallSet } from '../platform/small-set.js'
import { Observable } from '../store/observable.js'

/** What one reader asks for in place of the query's own options. The most demanding reader wins. */
export interface Demands<Value = unknown> {
  /** How old a value may be for this reader, in ms. Default: the query's. */
  staleTime?: number
  /** Refetches this many ms after each run ends, while this reader is there. Default: the query's. */
  refetchInterval?: number | false | ((value: Value | undefined) => number | false)
  /**
   * Whether this reader's coming refetches a value that is there: `true` if it is stale, `false` never, or `'always'`.
   * By default only the first reader's does, if it is stale.
   */
  refetchOnMount?: boolean | 'always'
}

/** Keeps a query needed. */
export interface Reader {
  readonly _demands?: Demands | undefined
  /** Called at once, in the middle of the change. It may only take note. */
  _onChange?(): void
  /** The present snapshot is news, but will be replaced before the store shows it. */
  _keepSnapshot?(): void
}

const ONLY_WAITS: Demands = { refetchOnMount: false }

const isContent = (demands: Demands | undefined): boolean =>
  demands?.staleTime === undefined && demands?.refetchOnMount === undefined

const isContentReader = (reader: Reader): boolean => isContent(reader._demands)

const tell = (reader: Reader): void => void reader._onChange?.()

/** Who reads one query, and what they ask of it. It is the base of a handle, so that it costs no object of its own. */
export abstract class Readership extends Observable {
  readonly _readers = new SmallSet<Reader>()
  /** This trails `_readers` by a microtask on the way down. */
  _isNeeded = false

  /** Whether a reader with these demands, coming now, wants a load that no run is making. */
  abstract _wantsLoad(demands: Demands | undefined): boolean
  protected abstract _loadForReader(): void
  /** The first reader has come, and does not ask for what was owed before. */
  protected abstract _excuseOwed(): void
  abstract _scheduleRefetch(): void
  protected abstract _hasInterval(reader: Reader): unknown
  protected abstract _onNeedChange(): void

  _tellReaders(): void {
    this._readers.some(tell)
  }

  /** Has readers and observers look again, though the snapshot is as it was. */
  _tellAll(): void {
    this._notify()
    this._tellReaders()
  }

  /** `isSatisfied` if the query has just been loaded for this reader. */
  _addReader(reader: Reader, isSatisfied?: boolean): void {
    const asks = !isSatisfied && !this._readers.has(reader) && this._wantsLoad(reader._demands)
    const wasNeeded = this._isNeeded
    this._readers.add(reader)
    this._reviewNeed()
    if (asks) this._loadForReader()
    else if (!wasNeeded) this._excuseOwed()
    if (!asks && (!wasNeeded || this._hasInterval(reader))) this._scheduleRefetch()
  }

  /** A reader's leaving counts after a microtask, so that it may return unnoticed. */
  _removeReader(reader: Reader): void {
    if (!this._readers.delete(reader)) return
    if (!this._readers.size) Promise.resolve().then(() => this._reviewNeed())
    else if (this._hasInterval(reader)) this._scheduleRefetch()
  }

  _removeReaderNow(reader: Reader): void {
    if (this._readers.delete(reader)) this._reviewNeed()
  }

  _reviewNeed(): void {
    if (this._isNeeded === this._readers.size > 0) return
    this._isNeeded = !this._isNeeded
    this._onNeedChange()
  }

  /** Counts the caller as a reader until `work` has settled. */
  _readUntil<Result>(work: Promise<Result>): Promise<Result> {
    const reader = { _demands: ONLY_WAITS }
    const leave = (): void => this._removeReaderNow(reader)
    this._addReader(reader)
    work.then(leave, leave)
    return work
  }

  /** The `staleTime` of the most demanding reader. `own` is the query's. */
  protected _leastStaleTime(own: number): number {
    let least = this._readers.size ? Infinity : own
    for (const reader of this._readers.items()) least = Math.min(least, reader._demands?.staleTime ?? own)
    return least
  }

  /** Whether a reader with these demands asks only for the load that an earlier one has already caused. */
  protected _isNothingNew(demands: Demands | undefined): boolean {
    if (!isContent(demands)) return false
    return this._readers.size ? this._readers.some(isContentReader) : this._isNeeded
  }
}
