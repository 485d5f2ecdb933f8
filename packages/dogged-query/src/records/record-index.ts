import { type Call, RESULT } from '../effect/call.js'
import { guarded, report } from '../platform/errors.js'
import { NO_KEY } from '../query/dependency-reader.js'
import type { Entry, Origin } from '../query/entry.js'
import { REMOVE, SHOW, WRITE } from '../query/topics.js'
import type { Runtime } from '../store/runtime.js'
import { RESET } from '../store/topics.js'
import { FROM_RECORD, takeInCopies } from './arrival.js'
import { findCopies } from './find-copies.js'
import { type Copies, type Fields, merger } from './merge.js'
import { Orphans } from './orphans.js'
import { Projection } from './projection.js'
import type { HeldRecord } from './record.js'
import { Revision } from './revision.js'
import { HOLDS_DOUBT } from './topics.js'

const NO_COPIES: Copies<HeldRecord> = /* @__PURE__ */ new Map()
/** A change to a record changes those around it in their turn. One that has been put inside itself would never stop. */
const MOST_ROUNDS = 4

/** Knows which of a store's entries hold which records, and keeps each copy in step with its record. */
export class RecordIndex {
  readonly _orphans: Orphans
  readonly _projection: Projection = new Projection()
  private readonly _runtime: Runtime
  private readonly _copies = new Map<Entry, Copies<HeldRecord>>()
  /** The copies in each stream's last item, as it gave them. */
  private readonly _streamed = new WeakMap<Entry, Copies>()
  /** The records whose copies have yet to take a change, each with the fields that those still have. */
  private _changed = new Map<HeldRecord, Fields | undefined>()

  constructor(runtime: Runtime) {
    const { _events: events } = runtime
    this._runtime = runtime
    this._orphans = new Orphans(runtime, (record) => this._projection._entriesWith(record).length > 0)
    events._on(WRITE, (value, entry, origin) => {
      // A write may still fold its result into an entry that has been reset.
      const isCached = entry._key !== NO_KEY && entry._node._cache._find(entry._key) === entry
      if (!entry._node._options.holds || !isCached) return value
      const write = (): unknown => {
        const taken = this._takeIn(value, entry, origin)
        return origin === FROM_RECORD ? taken : this._spread(entry, taken)
      }
      return guarded(write) ?? value
    })
    events._on(SHOW, (shown, entry) => {
      if (!entry._node._options.holds) return shown
      return guarded(() => this._projection._project(shown, entry, this._copiesOf(entry))) ?? shown
    })
    events._on(REMOVE, (entry) => {
      this._hold(entry, NO_COPIES)
      this._projection._forget(entry)
    })
    events._on(HOLDS_DOUBT, (_, entry) => {
      let since = Infinity
      for (const record of this._copiesOf(entry).values()) since = Math.min(since, record._inDoubtSince())
      return since < Infinity ? since : undefined
    })
    events._on(RESULT, (call) => guarded(() => this._takeInResult(call)))
    events._on(RESET, () => this._startAfresh())
  }

  /** `record` is about to change. */
  _noteChange(record: HeldRecord): void {
    const isShown = record._holders.size || this._projection._entriesWith(record).length
    if (isShown && !this._changed.has(record)) this._changed.set(record, record._fields)
  }

  /** Has every copy take the changes to its record. `writing` is about to be given `value`, and this gives that anew. */
  _spread(writing?: Entry, value?: unknown): unknown {
    let written = value
    for (let round = 0; this._changed.size; round++) {
      const changed = this._changed
      this._changed = new Map()
      if (round === MOST_ROUNDS) break
      for (const entry of new Set([...changed.keys()].flatMap((record) => [...record._holders]))) {
        const copies = this._copiesOf(entry)
        const revision = new Revision(copies)
        for (const [copy, record] of copies) {
          if (!changed.has(record)) continue
          const news = this._projection._newsFor(entry, copy as Fields, record)
          if (news !== record._fields) this._invalidateSoon(entry)
          revision._edit(copy, news, changed.get(record))
        }
        const present = entry === writing ? written : entry._value
        const revised = this._revise(present, entry, revision)
        if (revised === present) continue
        if (entry === writing) written = this._takeIn(revised, entry, FROM_RECORD)
        else entry._write(revised, FROM_RECORD)
      }
      for (const record of changed.keys()) {
        // An updater may make something of a field that a copy lacks.
        if (record._layers.length) this._reshow(record, writing)
        else
          for (const entry of this._projection._entriesWith(record))
            if (entry !== writing) entry._show('patch')
      }
    }
    this._orphans._sweepSoon()
    return written
  }

  /** The layers of `record` have changed. */
  _reshow(record: HeldRecord, writing?: Entry): void {
    for (const entry of new Set([...record._holders, ...this._projection._entriesWith(record)]))
      if (entry !== writing) entry._show('patch')
  }

  /** Later, since the entry may be in the middle of taking a reply. */
  _invalidateSoon(entry: Entry): void {
    const { _scheduler: scheduler, _clock: clock } = this._runtime
    scheduler._defer(() => entry._invalidate(clock._tick()))
  }

  /** The other records in the values that hold this one. */
  _neighboursOf(record: HeldRecord): HeldRecord[] {
    return [...record._holders].flatMap((entry) =>
      [...this._copiesOf(entry).values()].filter((one) => one !== record),
    )
  }

  private _copiesOf(entry: Entry): Copies<HeldRecord> {
    return this._copies.get(entry) ?? NO_COPIES
  }

  /** Gives the value as its records say that it should be. */
  private _takeIn(value: unknown, entry: Entry, origin: Origin): unknown {
    const { _node: node } = entry
    const copies = findCopies(node, value, origin === FROM_RECORD ? undefined : report)
    const isStream = origin._source === 'stream'
    const streamed = isStream ? this._streamed.get(entry) : undefined
    const revision = takeInCopies(entry, origin, copies, this._copies.get(entry), streamed)
    if (isStream) this._streamed.set(entry, copies)
    this._hold(entry, copies)
    const revised = this._revise(value, entry, revision)
    if (revised === value) return value
    // A row that has been set right may now be as it was.
    const taken = node._share(entry._value, revised)
    this._hold(entry, findCopies(node, taken))
    return taken
  }

  /** Applies a revision of the entry's copies. One that holds another has changed with it, and so has its record. */
  private _revise(value: unknown, entry: Entry, revision: Revision): unknown {
    const copies = this._copiesOf(entry)
    const revised = revision._applyTo(value)
    if (revision._isStuck) this._invalidateSoon(entry)
    if (revised === value) return value
    const merge = merger(copies, {})
    for (const [was, next] of revision._parts) copies.get(was)?._follow(was as Fields, next, merge)
    return revised
  }

  private _takeInResult(call: Call): void {
    const { _node: node, _value: result } = call
    if (!node._options.holds || result === undefined) return
    const copies = findCopies(node, result, report)
    const merge = merger(copies, { _grows: true })
    // Of two copies in one result, the first that is held wins.
    for (const [copy, record] of [...copies].reverse()) record._learnResult(copy as Fields, call, merge)
    this._spread()
    // Even a result that is no news to its records takes the place of what the call did to their copies.
    for (const target of call._targets)
      if (this._copies.has(target as Entry)) (target as Entry)._show('patch')
  }

  private _hold(entry: Entry, copies: Copies<HeldRecord>): void {
    const before = this._copiesOf(entry)
    for (const [copy, record] of before) {
      if (!copies.has(copy) && record._holders.delete(entry)) this._orphans._records.add(record)
    }
    for (const record of copies.values()) record._holders.add(entry)
    if (copies.size) this._copies.set(entry, copies)
    else this._copies.delete(entry)
    this._orphans._sweepSoon()
  }

  /** Only initial values are left, and they have been set right by what is now to be forgotten. */
  private _startAfresh(): void {
    const seeded = [...this._copies.keys()]
    for (const entry of seeded) this._hold(entry, NO_COPIES)
    for (const record of this._orphans._records) record._forget()
    for (const entry of seeded) {
      entry._write(entry._hasRealValue() ? entry._value : entry._node._options.initialValue, FROM_RECORD)
    }
  }
}
