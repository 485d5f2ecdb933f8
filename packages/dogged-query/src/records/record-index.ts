import { type Call, RESULT } from '../effect/call.js'
import { NEVER } from '../ledger/reading.js'
import { isPlainObject } from '../platform/compare.js'
import { report } from '../platform/errors.js'
import { NO_KEY } from '../query/dependency-reader.js'
import type { Entry } from '../query/entry.js'
import { isQueryNode } from '../query/query-node.js'
import { ADD, READING, REMOVE } from '../query/topics.js'
import type { Runtime } from '../store/runtime.js'
import { RESET } from '../store/topics.js'
import { findCopies } from './find-copies.js'
import { Holder } from './holder.js'
import type { HeldRecord } from './record.js'
import type { RecordsNode } from './records-node.js'
import { type Fields, isContainer, namesIn, Shapes } from './shapes.js'
import type { RecordWrites } from './writes.js'

/** What one store's kinds of record share. */
export class RecordIndex {
  readonly _shapes: Shapes = new Shapes()
  readonly _kinds = new Map<string, RecordsNode>()
  /** The serial of the latest word. */
  _serial = 0
  /** When a record that has been forgotten was last changed. A row from before then may lack that change. */
  _horizon: number = NEVER
  private readonly _runtime: Runtime
  private readonly _unannounced = new Set<Holder>()
  /** The records with a write that has succeeded, and waits for an earlier one. */
  private readonly _heldUp = new Set<RecordWrites>()
  private readonly _orphans = new Set<HeldRecord>()

  constructor(runtime: Runtime) {
    const { _events: events } = runtime
    this._runtime = runtime
    events._on(ADD, (entry) => this._attach(entry))
    // A hot reload may have given the query its `holds` since.
    events._on(READING, (entry) => this._attach(entry))
    events._on(REMOVE, (entry) => {
      const holder = entry._lens as Holder | undefined
      // A write may still fold its result into an entry that has left the cache.
      entry._useLens(undefined)
      holder?._release()
    })
    events._on(RESULT, (call) => this._takeResult(call))
    events._on(RESET, () => this._startAfresh())
  }

  _addKind(kind: RecordsNode): void {
    this._kinds.set(kind._name, kind)
    if (this._kinds.size === 1) for (const entry of this._entries()) this._attach(entry)
  }

  _nextSerial(): number {
    return ++this._serial
  }

  _raiseHorizon(stamp: number): void {
    this._horizon = Math.max(this._horizon, stamp)
  }

  _announceSoon(holder: Holder): void {
    this._unannounced.add(holder)
    this._flushSoon()
  }

  _noteHeldUp(writes: RecordWrites, isHeldUp: boolean): void {
    if (isHeldUp) this._heldUp.add(writes)
    else this._heldUp.delete(writes)
  }

  _retryHeldUp(): void {
    for (const writes of this._heldUp) if (writes._mayFoldNow()) this._flushSoon()
  }

  /** Runs as the store settles, so that all the copies change in one update. */
  _flush(): void {
    for (const writes of this._heldUp) if (writes._mayFoldNow()) writes._review()
    for (const holder of this._unannounced) {
      this._unannounced.delete(holder)
      holder._announce()
    }
  }

  /** Whether a field has anything in it that some kind could take for its own. */
  _mayHoldRecords(field: unknown): boolean {
    const parts = new Set([field])
    for (const part of parts) {
      if (!isContainer(part)) continue
      if (isPlainObject(part) && [...this._kinds.values()].some((kind) => kind._mayOwn(part))) return true
      for (const child of Object.values(part)) if (isContainer(child)) parts.add(child)
    }
    return false
  }

  /** Whether a change to a copy calls for a new search of its value. */
  _movesRecords(record: HeldRecord, was: Fields, next: Fields): boolean {
    const moves = (name: string): boolean =>
      was[name] !== next[name] && (this._mayHoldRecords(was[name]) || this._mayHoldRecords(next[name]))
    return (
      was !== next &&
      (namesIn(was, next).some(moves) ||
        (record._node._mayOwn(next) && record._node._spec._idOf(next) !== record._id))
    )
  }

  /** It waits for the next sweep, so that a render which has asked for it may yet come to observe it. */
  _noteOrphan(record: HeldRecord): void {
    if (!record._isHeld()) this._orphans.add(record)
  }

  _sweepSoon(record: HeldRecord): void {
    this._noteOrphan(record)
    if (this._orphans.size) this._runtime._scheduler._defer(this._sweep)
  }

  /** Forgets the records that no value holds, once no write or older request could still need them. */
  private readonly _sweep = (): void => {
    let oldest: number | undefined
    for (const record of this._orphans) {
      const { _writes: writes } = record
      if (writes?._log.length) continue
      if (writes && !record._isHeld()) {
        oldest ??= this._oldestRequest()
        if (oldest < writes._editedAt) continue
        this._raiseHorizon(writes._editedAt)
      }
      if (record._isHeld() || record._node._letGo(record)) this._orphans.delete(record)
    }
  }

  private _oldestRequest(): number {
    let oldest = Infinity
    for (const entry of this._entries()) {
      const run = entry._handle?._run
      // A stream may stay open for ever.
      if (run?._policy._staysOpen && entry._hasValue()) continue
      oldest = Math.min(oldest, run?._sentAt ?? Infinity)
    }
    return oldest
  }

  private *_entries(): Generator<Entry> {
    for (const node of this._runtime._nodes.values()) {
      if (isQueryNode(node) && node._options.holds) yield* node._cache._all()
    }
  }

  private _flushSoon(): void {
    const [kind] = this._kinds.values()
    if (kind) this._runtime._scheduler._revisit(kind)
  }

  private _attach(entry: Entry): void {
    if (entry._lens || !entry._node._options.holds || entry._key === NO_KEY) return
    const holder = new Holder(entry, this)
    entry._useLens(holder)
    // A patch that builds on its `initial` has copies, though no reading has come.
    if (entry._log.length && !entry._base) holder._noteDirty()
  }

  private _takeResult({ _node: node, _value: result, _changes: write }: Call): void {
    if (!node._options.holds) return
    // Of two copies in one result, the first that is held wins.
    for (const copy of findCopies(node, result, undefined as never, report)
      ._copies.slice()
      .reverse()) {
      copy._record._getWrites()._takeResult(copy._value, write)
    }
  }

  /** Only initial values are left, and they have been set right by what is now to be forgotten. */
  private _startAfresh(): void {
    const entries = [...this._entries()].filter((entry) => entry._lens)
    for (const entry of entries) (entry._lens as Holder)._release()
    for (const kind of this._kinds.values()) kind._forgetAll()
    this._heldUp.clear()
    for (const entry of entries) {
      const { _base: base, _node: node } = entry
      if (base && !entry._hasRealValue()) entry._revise({ ...base, _value: node._options.initialValue })
      entry._review('reset')
    }
  }
}
