import type { Call } from '../effect/call.js'
import type { Patchable } from '../effect/patch.js'
import { guarded } from '../platform/errors.js'
import type { Entry } from '../query/entry.js'
import {
  applyLayers,
  hasSucceeded,
  isInDoubt,
  type Layer,
  type LayerTarget,
  liveLayers,
} from '../query/layer.js'
import { ownedBy, type Snapshot, snapshot } from '../store/node.js'
import { Observable } from '../store/observable.js'
import { type Copies, type Fields, takeNews } from './copies.js'
import type { RecordsNode } from './records-node.js'

const NO_LAYERS: Layer[] = []

/** One record: all that the server is known to have of it, the changes laid over that, and who holds a copy. */
export class HeldRecord extends Observable implements LayerTarget, Patchable {
  readonly _kind = 'record'
  readonly _node: RecordsNode
  readonly _id: unknown
  readonly _holders = new Set<Entry>()
  /** Nothing if it is unknown or removed. */
  _fields: Fields | undefined = undefined
  _layers: Layer[] = NO_LAYERS
  /** The latest stamp of any of its fields, or of its removal. */
  _changedAt = 0
  /** When a write to it last succeeded. */
  _writtenAt = 0
  /** The place in the order of calls of the latest one whose result had it. */
  private _resultOrder = 0
  private _isRemoved = false
  /** For each field, when the work that last told of it began. One that is not listed dates from `_since`. */
  private _stamps: Record<string, number> | undefined = undefined
  private _since = 0
  /** The entries whose replies overlapped a write to it. */
  private _overlapped: Set<Entry> | undefined = undefined
  private _layered: unknown = undefined
  private _snapshot: Snapshot | undefined = undefined

  constructor(node: RecordsNode, id: unknown) {
    super()
    this._node = node
    this._id = id
  }

  _idOf(item: unknown): unknown {
    return guarded(() => item && this._node._spec._idOf(item))
  }

  _read(): Snapshot {
    const change = (make: (present: HeldRecord) => void): void => {
      make(this._target())
      this._node._index._spread()
      this._node._runtime._flush()
    }
    this._snapshot ??= snapshot({
      value: this._layers.length ? this._layered : this._fields,
      update: (updater: (fields: Fields) => Fields) =>
        change((present) => present._fields && present._become(updater(present._fields) ?? present._fields)),
      remove: () => change((present) => present._become(undefined)),
      toJSON: ownedBy(this),
    })
    return this._snapshot
  }

  /** This record, or the one that has its id now if this one was forgotten. */
  _target(): HeldRecord {
    return this._node._recordFor(this._id)
  }

  /** How the version of `copy` compares with the known one: 1, -1, or 0 if that says nothing. */
  _compareVersion(copy: Fields, known: Fields | undefined = this._fields): number {
    const { _version: version } = this._node._spec
    if (!version || !known) return 0
    const [theirs, ours] = [version(copy), version(known)] as [number, number]
    return theirs > ours ? 1 : theirs < ours ? -1 : 0
  }

  /** Takes in the fields of a copy from a reply that began at `at`, where they are no older and are not `contested`. */
  _learn(
    copy: Fields,
    at: number,
    copies: Copies<HeldRecord>,
    isContested?: (field: string) => boolean,
  ): unknown {
    const known = this._fields
    if (!known) {
      if (this._isRemoved && at < this._changedAt) return
      this._set(copy, at)
      return copy
    }
    const order = this._compareVersion(copy)
    const wins = (name: string): boolean =>
      !isContested?.(name) && (order ? order > 0 : at >= (this._stamps?.[name] ?? this._since))
    const names = Object.keys(copy)
    const won = names.filter((name) => !(name in known) || wins(name))
    const isWhole = won.length === names.length
    this._merge(isWhole ? copy : Object.fromEntries(won.map((name) => [name, copy[name]])), copies)
    this._stamp(won, at)
    return isWhole ? copy : this._conform(copy, copies)
  }

  /** Takes in what differs in a copy that has been edited here. Without `at` that only follows from another change. */
  _adopt(copy: Fields, copies: Copies<HeldRecord>, at?: number): unknown {
    const known = this._fields
    if (!known) return this._learn(copy, at ?? 0, copies)
    const fields = this._merge(copy, copies)
    if (at)
      this._stamp(
        Object.keys(copy).filter((name) => !Object.is(fields[name], known[name])),
        at,
      )
    return copy
  }

  /** Takes in a copy from a call's result, above that call's own change and beneath those of later calls. */
  _learnResult(copy: Fields, call: Call, copies: Copies<HeldRecord>): void {
    const isLate =
      call._order < this._resultOrder && !this._layers.some(({ _write }) => _write._order > call._order)
    this._resultOrder = Math.max(this._resultOrder, call._order)
    if (!this._fields || (isLate && !this._compareVersion(copy))) {
      this._learn(copy, isLate || this._isRemoved ? call._order : (call._succeededAt as number), copies)
      return
    }
    const apply = (fields: unknown): unknown =>
      this._compareVersion(copy, fields as Fields) < 0 ? fields : takeNews(fields, copy, copies, true)
    this._stamp(
      Object.keys(copy).filter((name) => name in (this._fields as Fields)),
      call._succeededAt as number,
    )
    call._lay(this, { _write: call, _apply: apply })
  }

  /** `copy` with the server's values, or nothing if the record has been removed. */
  _conform(copy: Fields, copies: Copies<HeldRecord>): unknown {
    return this._isRemoved ? undefined : this._fields ? takeNews(copy, this._fields, copies) : copy
  }

  /** `copy` with the changes that are laid over the record. */
  _project(copy: Fields, copies: Copies<HeldRecord>): unknown {
    if (!this._layers.length) return copy
    if (!this._fields) return applyLayers(this._layers, copy)
    const changed = Object.entries(this._layered ?? {}).filter(([name]) => this._isPatched(name))
    return this._layered && takeNews(copy, Object.fromEntries(changed), copies)
  }

  _isPatched(field: string): boolean {
    return !Object.is((this._layered as Fields | undefined)?.[field], this._fields?.[field])
  }

  _isInDoubt(): boolean {
    return this._layers.some(isInDoubt)
  }

  /** Has `entry` go stale once no write to this record is in doubt. */
  _noteOverlap(entry: Entry): void {
    this._overlapped = (this._overlapped ?? new Set()).add(entry)
  }

  _addLayer(given: Layer): void {
    // A layer has nothing to work on above one that removes the record.
    const layer = { ...given, _apply: (fields: unknown) => fields && given._apply(fields) }
    this._layered = applyLayers([layer], this._layers.length ? this._layered : this._fields)
    this._layers = [...this._layers, layer]
    this._changed()
    this._node._index._reshow(this)
  }

  _reviewLayers(): void {
    const layers = liveLayers(this._layers)
    const done: Layer[] = []
    for (const { _write } of layers) this._writtenAt = Math.max(this._writtenAt, _write._succeededAt ?? 0)
    // The server has these changes now. One that has an earlier write's beneath it waits for that.
    while (layers[0] && hasSucceeded(layers[0]) && layers[0]._mayFold?.() !== false)
      done.push(layers.shift() as Layer)
    this._layers = layers
    this._changedAt = Math.max(this._changedAt, this._writtenAt)
    if (done.length && this._fields) this._become(applyLayers(done, this._fields) as Fields | undefined)
    this._relayer()
    this._node._index._spread()
    this._node._index._reshow(this)
    if (this._isInDoubt()) return
    for (const entry of this._overlapped ?? []) this._node._index._invalidateSoon(entry)
    this._overlapped = undefined
  }

  _invalidate(at: number): void {
    for (const entry of this._holders) entry._invalidate(at)
  }

  _forget(): void {
    this._layers = NO_LAYERS
    this._fields = this._stamps = this._overlapped = undefined
    this._isRemoved = false
    this._changedAt = this._writtenAt = 0
    this._changed()
  }

  /** A change of the app's own, or a write's, which is later than any reply on its way. */
  private _become(next: Fields | undefined): void {
    const now = this._node._runtime._clock._tick()
    if (next) this._adopt(next, this._node._index._copiesNear(this), now)
    else {
      this._set(undefined, now)
      this._node._index._noteChanged(this)
    }
  }

  private _set(fields: Fields | undefined, at: number): void {
    this._fields = fields
    this._isRemoved = !fields
    this._stamps = undefined
    this._since = at
    this._changedAt = Math.max(this._changedAt, at)
    this._relayer()
  }

  private _merge(news: Fields, copies: Copies<HeldRecord>): Fields {
    const fields = takeNews(this._fields, news, copies, true) as Fields
    if (fields !== this._fields) {
      this._fields = fields
      this._relayer()
      this._node._index._noteChanged(this)
    }
    return fields
  }

  private _stamp(names: string[], at: number): void {
    if (at >= this._changedAt && names.length === Object.keys(this._fields ?? {}).length) {
      this._stamps = undefined
      this._since = at
    } else this._stamps = { ...this._stamps, ...Object.fromEntries(names.map((name) => [name, at])) }
    if (names.length) this._changedAt = Math.max(this._changedAt, at)
  }

  private _relayer(): void {
    this._layered = this._layers.length ? applyLayers(this._layers, this._fields) : undefined
    this._changed()
  }

  private _changed(): void {
    // Without a snapshot, nobody can have been looking.
    if (!this._snapshot) return
    this._snapshot = undefined
    this._notify()
    this._node._changed()
  }
}
