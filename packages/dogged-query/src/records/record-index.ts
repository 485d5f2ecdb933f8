import { type Call, RESULT } from '../effect/call.js'
import { guarded, misuse, report } from '../platform/errors.js'
import { NO_KEY } from '../query/dependency-reader.js'
import type { Entry, Origin } from '../query/entry.js'
import { REMOVE, SHOW, WRITE } from '../query/topics.js'
import type { Runtime } from '../store/runtime.js'
import { type Copies, type Fields, type Revise, reviseCopies } from './copies.js'
import { findCopies, type Holder } from './find-copies.js'
import { Orphans } from './orphans.js'
import type { HeldRecord } from './record.js'

const FROM_RECORD: Origin = { _source: 'record' }
const NO_COPIES: Copies<HeldRecord> = /* @__PURE__ */ new Map()
/** A change to a record changes those that hold it in their turn. Copies that contradict one another must not do so for ever. */
const MOST_ROUNDS = 8

/** Knows which of a store's entries hold which records, and keeps each copy in step with its record. */
export class RecordIndex {
  readonly _orphans: Orphans
  private readonly _runtime: Runtime
  private readonly _copies = new Map<Entry, Copies<HeldRecord>>()
  /** The records whose copies have yet to take a change. */
  private readonly _changed = new Set<HeldRecord>()
  private readonly _layered = new Set<HeldRecord>()
  /** The entries with layers of their own, which may show copies that they do not hold. */
  private readonly _patched = new Set<Entry>()
  /** A stream that gathers its items yields the old ones again, and those are no news. */
  private readonly _streamed = new WeakSet<object>()
  private _isSpreading = false

  constructor(runtime: Runtime) {
    const { _events: events } = runtime
    this._runtime = runtime
    this._orphans = new Orphans(runtime)
    events._on(WRITE, (value, entry, origin) => {
      if (!entry._node._options.holds || entry._key === NO_KEY) return value
      return guarded(() => this._takeIn(value, entry, origin)) ?? value
    })
    events._on(SHOW, (shown, entry) => this._project(shown, entry))
    events._on(REMOVE, (entry) => this._hold(entry, NO_COPIES))
    events._on(RESULT, (call) => guarded(() => this._takeInResult(call)))
  }

  _noteChanged(record: HeldRecord): void {
    this._changed.add(record)
  }

  /** Some copies among which those nested in `record` are likely to be. */
  _copiesNear({ _holders: [holder] }: HeldRecord): Copies<HeldRecord> {
    return this._copies.get(holder as Entry) ?? NO_COPIES
  }

  /** Has every copy of the records that have changed take that in, but for those in `writing`. */
  _spread(writing?: Entry): void {
    if (this._isSpreading) return
    this._isSpreading = true
    for (let round = 0; this._changed.size && round < MOST_ROUNDS; round++) {
      const changed = new Set(this._changed)
      this._changed.clear()
      for (const entry of new Set([...changed].flatMap((record) => [...record._holders]))) {
        if (entry === writing) continue
        guarded(() => {
          const value = this._conform(entry._value, entry, this._copies.get(entry) ?? NO_COPIES, changed)
          if (value !== entry._value) entry._write(value, FROM_RECORD)
        })
      }
    }
    this._changed.clear()
    this._isSpreading = false
  }

  /** The layers of `record` have changed. */
  _reshow(record: HeldRecord): void {
    if (record._layers.length) this._layered.add(record)
    else this._layered.delete(record)
    this._orphans._consider(record)
    for (const entry of new Set([...record._holders, ...this._patched])) entry._show('patch')
  }

  /** Later, since the entry may be in the middle of taking a reply. */
  _invalidateSoon(entry: Entry): void {
    const { _scheduler: scheduler, _clock: clock } = this._runtime
    scheduler._defer(() => {
      entry._invalidate(clock._tick())
      this._runtime._flush()
    })
  }

  private _conform(
    value: unknown,
    entry: Entry,
    copies: Copies<HeldRecord>,
    changed: Set<HeldRecord>,
  ): unknown {
    const revise: Revise<HeldRecord> = (copy, record) =>
      changed.has(record) ? record._conform(copy, copies) : copy
    return reviseCopies(value, copies, revise, () => this._invalidateSoon(entry))
  }

  /** Revises each copy in `value`, and reports any that `holds` names and that is not there. */
  private _visit(
    holder: Holder,
    value: unknown,
    copies: Copies<HeldRecord>,
    revise: Revise<HeldRecord>,
    onStuck?: () => void,
  ): unknown {
    const met = new Set<unknown>()
    const revised = reviseCopies(
      value,
      copies,
      (copy, record, original) => met.add(original) && revise(copy, record, original),
      onStuck,
    )
    if (met.size < copies.size) {
      for (const [copy, record] of copies)
        if (!met.has(copy) && copies.delete(copy)) this._orphans._consider(record)
      report(
        misuse(
          `"${holder._name}" holds an object that is not in its value. Hold the value's own objects, not copies.`,
        ),
      )
    }
    return revised
  }

  private _takeIn(value: unknown, entry: Entry, origin: Origin): unknown {
    const { _node: node } = entry
    const isOwn = origin === FROM_RECORD
    let copies = findCopies(node, value, isOwn ? undefined : report)
    const onStuck = (): unknown => origin._began && this._invalidateSoon(entry)
    let taken = this._visit(node, value, copies, this._reviserFor(entry, origin, copies), onStuck)
    if (taken !== value) copies = findCopies(node, taken)
    // A record may be there twice, and have changed since its first copy was met.
    if (this._changed.size && !isOwn) {
      const met = taken
      taken = this._conform(met, entry, copies, this._changed)
      if (taken !== met) copies = findCopies(node, taken)
    }
    this._hold(entry, copies)
    this._spread(entry)
    return taken
  }

  /** What each copy in a value from `origin` tells its record, and what the record tells it. */
  private _reviserFor(entry: Entry, origin: Origin, copies: Copies<HeldRecord>): Revise<HeldRecord> {
    const { _source: source } = origin
    const before = this._copies.get(entry)
    const isStream = source === 'stream'
    // One more page comes as an edit of those held, but is a reply like any other.
    const began = origin._began ?? (source === 'fetch' ? entry._handle?._run?._sentAt : undefined)
    const isWhole = source === 'fetch' && origin._began !== undefined
    const isEdit = began === undefined || origin._editedAt || source === 'app' || source === 'travel'
    const editedAt =
      isEdit && origin !== FROM_RECORD ? (origin._editedAt ?? this._runtime._clock._tick()) : undefined

    return (copy, record, original) => {
      if (!isWhole && before?.has(original)) return copy === original ? copy : record._adopt(copy, copies)
      if (isStream && this._streamed.has(original as object)) return record._conform(copy, copies)
      if (isStream) this._streamed.add(original as object)
      const isInDoubt = record._isInDoubt()
      if (isInDoubt && !isStream && origin !== FROM_RECORD) record._noteOverlap(entry)
      if (isEdit) return record._adopt(copy, copies, editedAt)
      // A reply that overlaps a write may or may not have its change. A stream cannot be asked again for the rest.
      const isLate = began < record._writtenAt && !record._compareVersion(copy) && !!began
      const isContested = (field: string): boolean => !isStream || record._isPatched(field)
      const learnt = record._learn(copy, began, copies, isInDoubt || isLate ? isContested : undefined)
      if (isLate || (learnt !== copy && source === 'hand-over')) this._invalidateSoon(entry)
      return learnt
    }
  }

  private _takeInResult(call: Call): void {
    const { _node: node, _value: result } = call
    if (!node._options.holds || result === undefined) return
    const copies = findCopies(node, result, report)
    this._visit(node, result, copies, (copy, record) => {
      record._learnResult(copy, call, copies)
      this._orphans._consider(record)
      return copy
    })
    this._spread()
  }

  private _hold(entry: Entry, copies: Copies<HeldRecord>): void {
    const before = this._copies.get(entry)
    for (const record of before?.values() ?? []) record._holders.delete(entry)
    for (const record of copies.values()) record._holders.add(entry)
    for (const record of before?.values() ?? []) this._orphans._consider(record)
    if (copies.size) this._copies.set(entry, copies)
    else this._copies.delete(entry)
    if (copies === NO_COPIES) this._patched.delete(entry)
  }

  private _project(shown: unknown, entry: Entry): unknown {
    if (!entry._node._options.holds) return shown
    if (entry._layers.length) this._patched.add(entry)
    else this._patched.delete(entry)
    if (!this._layered.size) return shown
    const copies =
      shown === entry._value ? (this._copies.get(entry) ?? NO_COPIES) : findCopies(entry._node, shown)
    const project = (copy: Fields, record: HeldRecord): unknown => record._project(copy, copies)
    return guarded(() => reviseCopies(shown, copies, project)) ?? shown
  }
}
