import { isEqual } from '../platform/share.js'
import type { Entry } from '../query/entry.js'
import type { Layer } from '../query/layer.js'
import { findCopies } from './find-copies.js'
import type { Copies, Fields } from './merge.js'
import { type HeldRecord, layOver } from './record.js'
import { Revision } from './revision.js'

/** A copy as the layers of a query have made or changed it. */
interface Patched {
  readonly _copy: Fields
  /** The last of those layers that may have had a hand in it. */
  readonly _layer: Layer | undefined
}

const fieldsWhere = (fields: Fields, isKept: (name: string) => boolean): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => isKept(name)))

/** Whether what is known of the record's field dates from after the layer's write, and so has its change. */
const hasCaughtUp = (record: HeldRecord, field: string, layer: Layer | undefined): boolean =>
  record._stampOf(field) >= (layer?._write._succeededAt as number)

/** Works out how the copies in a value show: with their records' layers, and among the layers of their query. */
export class Projection {
  /** For each entry, the copies that it shows in place of those in its value, or as well. */
  private readonly _patched = new Map<Entry, Map<HeldRecord, Patched>>()
  /** Each entry's last layer when it was last shown. */
  private readonly _lastLayers = new WeakMap<Entry, Layer | undefined>()

  /** The entries that show a copy of `record` which a layer has made. */
  _entriesWith(record: HeldRecord): Entry[] {
    const entries: Entry[] = []
    for (const [entry, records] of this._patched) if (records.has(record)) entries.push(entry)
    return entries
  }

  _forget(entry: Entry): void {
    this._patched.delete(entry)
  }

  /** The record's fields, less those that may have a change which the entry's layers would make again. */
  _newsFor(entry: Entry, copy: Fields, record: HeldRecord): Fields | undefined {
    const { _fields: fields } = record
    const patched = this._patched.get(entry)?.get(record)
    if (!fields || !patched) return fields
    const isSafe = (name: string): boolean =>
      isEqual(patched._copy[name], copy[name]) ||
      isEqual(copy[name], fields[name]) ||
      !entry._layers.some(({ _write }) => _write._mayHaveLanded) ||
      hasCaughtUp(record, name, patched._layer)
    return Object.keys(fields).every(isSafe) ? fields : fieldsWhere(fields, isSafe)
  }

  /** `layered` is the entry's value with its own layers, and `held` has the copies in that value. */
  _project(layered: unknown, entry: Entry, held: Copies<HeldRecord>): unknown {
    const copiesIn = (value: unknown): Copies<HeldRecord> =>
      value === entry._value ? held : findCopies(entry._node, value)
    let copies = copiesIn(layered)
    const patched = this._findPatched(entry, copies, held)
    let shown = patched.size ? this._withLaterNews(layered, copies, patched) : layered
    if (shown !== layered) copies = copiesIn(shown)

    // One change may bring in a copy that another has changed.
    for (const done = new Set<HeldRecord>(); ; copies = copiesIn(shown)) {
      const waiting: [Fields, HeldRecord][] = []
      for (const [copy, record] of copies as Map<Fields, HeldRecord>) {
        if (record._layers.length && !done.has(record)) waiting.push([copy, record])
        if (copies !== held && !record._holders.has(entry) && !patched.has(record))
          patched.set(record, { _copy: copy, _layer: undefined })
      }
      if (!waiting.length) break
      const revision = new Revision(copies)
      for (const [copy, record] of waiting) {
        done.add(record)
        // A record is unknown if only another optimistic change has made its copy.
        revision._edit(
          copy,
          record._fields ? record._shown : layOver(copy, record._layers),
          record._fields ?? copy,
        )
      }
      shown = revision._applyTo(shown)
    }
    if (patched.size) this._patched.set(entry, patched)
    else this._patched.delete(entry)
    return shown
  }

  private _findPatched(entry: Entry, copies: Copies<HeldRecord>, held: Copies): Map<HeldRecord, Patched> {
    const patched = new Map<HeldRecord, Patched>()
    if (copies === held) return patched
    const layers = new Set<Layer | undefined>(entry._layers)
    const last = entry._layers.at(-1)
    const isLastNew = last !== this._lastLayers.get(entry)
    this._lastLayers.set(entry, last)
    for (const [copy, record] of copies as Map<Fields, HeldRecord>) {
      if (held.has(copy)) continue
      const known = this._patched.get(entry)?.get(record)
      const isAsBefore = known && layers.has(known._layer) && (!isLastNew || isEqual(known._copy, copy))
      patched.set(record, { _copy: copy, _layer: isAsBefore ? known._layer : last })
    }
    return patched
  }

  /** A layer outlasts its write until the query is fetched. What has been heard of a record since goes over it. */
  private _withLaterNews(
    layered: unknown,
    copies: Copies<HeldRecord>,
    patched: Map<HeldRecord, Patched>,
  ): unknown {
    const revision = new Revision(copies)
    for (const [copy, record] of copies) {
      const layer = patched.get(record)?._layer
      const isLater = (name: string): boolean => hasCaughtUp(record, name, layer)
      if (layer?._write._succeededAt === undefined) continue
      if (record._fields) revision._edit(copy, fieldsWhere(record._fields, isLater))
      else if (record._removedAt() >= layer._write._succeededAt) revision._edit(copy, undefined)
    }
    return revision._applyTo(layered)
  }
}
