import type { Call } from '../effect/call.js'
import type { Patchable } from '../effect/patch.js'
import { checkValue, FUNCTION } from '../platform/check-options.js'
import { guarded } from '../platform/errors.js'
import { isEqual } from '../platform/share.js'
import type { Entry } from '../query/entry.js'
import { hasSucceeded, type Layer, type LayerTarget, liveLayers, type Write } from '../query/layer.js'
import { ownedBy, type Snapshot, snapshot } from '../store/node.js'
import { Observable } from '../store/observable.js'
import { type Fields, type Merge, overlay } from './merge.js'
import type { RecordsNode } from './records-node.js'
import { RECORD } from './topics.js'

/** Less than a step of the store's clock: a stamp less this is after all that came before it. */
export const HALF_STEP = 0.0005

/** Earlier than any work: such a copy tells only of the fields that nothing else has. */
export const OF_NO_AGE = -1

const NO_LAYERS: Layer[] = []

const finishedWrite = (at: number): Write => ({
  _order: at,
  _succeededAt: at,
  _mayHaveLanded: true,
  _isUndone: false,
  _isReporting: false,
  _progress: { _phase: 'loading', _attempt: 0 },
  _isSending: () => false,
  _nextChange: async () => {},
})

function hasFieldsOf(copy: Fields, known: Fields): boolean {
  for (const name in known) if (!(name in copy)) return false
  return true
}

/** Gives nothing if a layer removes the record. An updater that throws is reported and left out. */
export function layOver(base: Fields | undefined, layers: Layer[]): Fields | undefined {
  let fields = base
  for (const layer of layers) {
    guarded(() => {
      const next = fields && layer._apply(fields)
      fields = next ? overlay(fields as Fields, next as Fields) : undefined
    })
  }
  return fields
}

/** One record: all that the server is known to have of it, the changes laid over that, and who holds a copy. */
export class HeldRecord extends Observable implements LayerTarget, Patchable {
  readonly _kind = 'record'
  readonly _node: RecordsNode
  readonly _id: unknown
  readonly _holders = new Set<Entry>()
  /** Nothing if it is unknown or removed. */
  _fields: Fields | undefined = undefined
  /** The fields with their layers. */
  _shown: Fields | undefined = undefined
  _layers: Layer[] = NO_LAYERS
  /** When the work that last changed it began. Like the other stamps here, it is of the store's clock. */
  _changedAt = 0
  /** When a write with a layer here last succeeded. */
  _writtenAt = 0
  /** The fields have a write's change, and the version from before it. A higher one may then still lack that change. */
  _isVersionBehind = false
  /** For each field, when the work that last told of it began. */
  private _stamps: Map<string, number> | undefined = undefined
  /** The stamp of the fields that are not listed there, or of its removal. */
  private _since = -Infinity
  /** The latest, in the order of calls, that has changed it. */
  private _lastWrite: Write | undefined = undefined
  /** What is to be done once no write to it is in doubt, by whom it is for. */
  private _afterWrites: Map<unknown, () => void> | undefined = undefined
  private _snapshot: Snapshot | undefined = undefined

  constructor(node: RecordsNode, id: unknown) {
    super()
    this._node = node
    this._id = id
  }

  _idOf(item: unknown): unknown {
    return guarded(() => this._node._spec._idOf(item))
  }

  _read(): Snapshot {
    const { _index: index, _runtime: runtime, _name: name } = this._node
    const change = (make: (present: HeldRecord) => void): void => {
      make(this._target())
      index._spread()
      runtime._flush()
    }
    this._snapshot ??= snapshot({
      value: this._shown,
      update(updater: (fields: Fields) => Fields) {
        checkValue(`the updater of "${name}"`, updater, FUNCTION)
        change((present) => present._update(updater))
      },
      remove: () => change((present) => present._remove(runtime._clock._tick())),
      toJSON: ownedBy(this),
    })
    return this._snapshot
  }

  /** This record, or the one that has its id now if this one was forgotten. */
  _target(): HeldRecord {
    return this._node._recordFor(this._id)
  }

  _stampOf(field: string): number {
    return this._stamps?.get(field) ?? this._since
  }

  /** For one with no fields: when it was removed, if it was. */
  _removedAt(): number {
    return this._since
  }

  /** When a write last changed it, or it was removed. */
  _alteredAt(): number {
    return Math.max(this._writtenAt, this._lastWrite?._succeededAt ?? 0, this._fields ? 0 : this._since)
  }

  /** The latest stamp of any field. */
  _toldAt(): number {
    return Math.max(this._since, ...(this._stamps?.values() ?? []))
  }

  /** How the version of `copy` compares with the known one: 1, -1, or 0 if that says nothing. */
  _compareVersion(copy: Fields, known: Fields | undefined = this._fields): number {
    const { _version: version } = this._node._spec
    if (!version || !known) return 0
    const [theirs, ours] = [copy, known].map((one) => guarded(() => version(one)) ?? NaN) as [number, number]
    return +(theirs > ours) - +(theirs < ours)
  }

  /**
   * Takes in the fields of a copy from work that began at `at`, but for those that are older than the known ones or
   * are `contested`. Says whether the copy is right as it is.
   */
  _learn(
    copy: Fields,
    at: number,
    merge: Merge,
    isContested?: (field: string) => unknown,
    write?: Write,
  ): boolean {
    const known = this._fields
    if (!known) {
      if (at < this._since) return false
      this._since = at
      this._set(copy, at, write)
      // Writes have succeeded while it was unknown. Only work that began after them has their changes.
      if (this._layers.length)
        this._fold(this._layers.filter((layer) => at < this._writtenAt || !hasSucceeded(layer)))
      return this._fields === copy
    }
    const order = this._compareVersion(copy)
    let lost: Fields | undefined
    // Most copies are newer, and have every field. Those need no stamp for each.
    if (!this._stamps && !isContested && order >= 0 && at >= this._since && hasFieldsOf(copy, known))
      this._since = at
    else {
      for (const name in copy) {
        const stamp = this._stampOf(name)
        if (!Object.hasOwn(known, name)) this._stamp(name, at)
        else if (!isContested?.(name) && (order ? order > 0 : at >= stamp))
          this._stamp(name, Math.max(at, stamp))
        else if (copy[name] !== known[name]) lost = { ...lost, [name]: known[name] }
      }
    }
    const news = lost ? merge(copy, lost) : copy
    this._set(merge(known, news), at, write)
    return news === copy
  }

  /** Takes in another tab's change, made at `at`. Its `contested` fields may be of any age, and only fill gaps. */
  _learnChange(fields: Fields, at: number, isContested: (field: string) => boolean): void {
    this._learn(fields, OF_NO_AGE, overlay, () => true)
    this._learn(fields, at, overlay, isContested)
  }

  /** Takes in a copy from a call's result, in place of that call's own change and beneath those of later calls. */
  _learnResult(copy: Fields, call: Call, merge: Merge): void {
    const before = this._lastWrite
    const last = this._noteWrite(call)
    call._targets.add(this)
    const layers = liveLayers(this._layers)
    // A stored call may have reached the server before calls of this page that show beneath it.
    const isUnordered = (other: Write | undefined): boolean =>
      !!other &&
      other._order < call._order &&
      !((other._succeededAt as number) < call._order) &&
      (other as Call)._node?._dispatcher !== call._node._dispatcher
    const others = [before, ...layers.map((layer) => layer._write)]
    const isStored = !!call._node._options.outbox
    if (this._fields && (call._isRepeat || (isStored && others.some(isUnordered))))
      return void this._invalidate()
    // A stored call's result may be an old one, so a reply that disagrees with it is worth asking for again.
    if (isStored) this._writtenAt = Math.max(this._writtenAt, call._succeededAt as number)
    if (!this._fields || !layers.some(({ _write }) => _write._order <= call._order)) {
      const at = (last._succeededAt as number) - (last === call ? 0 : HALF_STEP)
      return void this._learn(copy, at, merge, undefined, call)
    }
    const own = layers.filter(({ _write, _mayFold }) => _write === call && !_mayFold)
    const { _fields: known } = this
    // A higher version says nothing for a field whose news has been passed over since the call.
    const passedOver = Object.keys(copy).filter(
      (name) => this._isPatched(name) && this._stampOf(name) < call._order,
    )
    const isLater = ([name, value]: [string, unknown]): boolean =>
      name in copy && !(passedOver.includes(name) && Object.is(value, known[name]))
    const apply = (beneath: unknown): unknown => {
      const changed = layOver(beneath as Fields, own)
      const isOutdated = this._compareVersion(copy, beneath as Fields) < 0
      const kept = Object.entries(beneath as Fields).filter(isLater)
      return changed && merge(changed, isOutdated ? merge(copy, Object.fromEntries(kept)) : copy)
    }
    for (const name in copy) this._stamp(name, call._succeededAt as number)
    call._lay(this, { _write: call, _apply: apply, _mayFold: () => true })
  }

  /** While the record is unknown, the edit waits for any reply that is on its way, as a finished write's change does. */
  private _update(updater: (fields: Fields) => Fields): void {
    if (this._fields) return void this._edit(updater(this._fields), overlay)
    this._addLayer({ _write: finishedWrite(this._node._runtime._clock._tick()), _apply: updater })
    this._reviewLayers()
  }

  /** A change of the app's own, which is later than any reply on its way. */
  _edit(copy: Fields, merge: Merge): void {
    const { _fields: known } = this
    const now = this._node._runtime._clock._tick()
    if (!known) return void this._learn(copy, now, merge)
    let fields = merge(known, copy)
    const changed = this._stampChanges(fields, now)
    // It may have a write's own change, which that one's layer would then make again.
    if (this._isInDoubt() && changed.some((name) => this._isPatched(name))) {
      const edited = Object.fromEntries(changed.map((name) => [name, fields[name]]))
      fields = { ...(layOver(known, this._layers.filter(hasSucceeded)) ?? known), ...edited }
      this._layers = this._layers.filter((layer) => !hasSucceeded(layer))
      this._invalidate()
    }
    this._set(fields, now)
  }

  /** A copy that `was` otherwise has become `next`, by a change to a record around it or inside it. */
  _follow(was: Fields, next: Fields, merge: Merge): void {
    const { _fields: known } = this
    if (!known) return
    const fields = merge(known, next, was)
    if (fields === known) return
    // A nested record's news is no reason to distrust what a reply says of which records are nested here.
    this._stampChanges(fields, this._node._runtime._stampIdly(), (value) => typeof value !== 'object')
    this._put(fields)
  }

  _remove(at: number, write?: Write): void {
    this._stamps = undefined
    this._since = at
    this._set(undefined, at, write)
  }

  _isPatched(field: string): boolean {
    return !Object.is(this._shown?.[field], this._fields?.[field])
  }

  /** Whether a copy that arrives now may have a change that is still laid over the record. */
  _isInDoubt(): boolean {
    return this._inDoubtSince() < Infinity
  }

  /** When the first write that it is in doubt of was called; `Infinity` if there is none. */
  _inDoubtSince(): number {
    const first = this._fields && this._layers.find(({ _write }) => _write._mayHaveLanded)
    return first?._write._order ?? Infinity
  }

  /** A later job for the same `subject` replaces an earlier one. */
  _doAfterWrites(subject: unknown, job: () => void): void {
    this._afterWrites = (this._afterWrites ?? new Map()).set(subject, job)
  }

  /** It has passed over news for a write, and so is not sure to be the server's. */
  _awaitsRefetch(): boolean {
    return !!this._afterWrites?.has(this)
  }

  _addLayer(layer: Layer): void {
    this._layers = [...this._layers, layer]
    // One that is made from a reply shows when its call is reviewed, in its proper place.
    if (layer._mayFold) return
    this._show(layOver(this._shown, [layer]))
    this._node._index._reshow(this)
  }

  _reviewLayers(): void {
    if (!this._layers.length) return
    const { _index: index } = this._node
    const layers = liveLayers(this._layers)
    for (const { _write: write } of layers.filter(hasSucceeded)) {
      this._noteWrite(write)
      this._writtenAt = Math.max(this._writtenAt, write._succeededAt as number)
    }
    this._changedAt = Math.max(this._changedAt, this._writtenAt)
    this._fold(layers)
    if (!this._isInDoubt()) {
      for (const job of this._afterWrites?.values() ?? []) job()
      this._afterWrites = undefined
    }
    index._spread()
    index._reshow(this)
  }

  /** Its holders go stale once no write to it is in doubt, since a reply until then tells nothing of it. */
  _invalidate(): void {
    if (this._isInDoubt()) return void this._doAfterWrites(this, () => this._invalidate())
    // A stream tells of every change by itself.
    for (const entry of this._holders)
      if (entry._source !== 'stream') this._node._index._invalidateSoon(entry)
  }

  _forget(): void {
    this._fields = this._stamps = this._lastWrite = this._afterWrites = undefined
    this._changedAt = this._writtenAt = 0
    this._isVersionBehind = false
    this._since = -Infinity
    this._layers = NO_LAYERS
    this._show(undefined)
  }

  /** Gives the latest write so far. */
  private _noteWrite(write: Write): Write {
    if (!this._lastWrite || write._order > this._lastWrite._order) this._lastWrite = write
    return this._lastWrite
  }

  /** Makes the changes that the server has part of the record. One with an earlier write's beneath it waits for that. */
  private _fold(layers: Layer[]): void {
    const { _fields: known, _writtenAt: at } = this
    const write = layers.find(({ _write }) => _write._succeededAt === at)?._write
    const done: Layer[] = []
    while (known && layers[0] && hasSucceeded(layers[0]) && layers[0]._mayFold?.() !== false) {
      done.push(layers.shift() as Layer)
    }
    const fields = layOver(known, done)
    this._layers = layers
    if (done.length)
      this._isVersionBehind = !done.at(-1)?._mayFold || !this._compareVersion(fields ?? {}, known)
    if (fields === known) this._show(layOver(known, layers))
    else if (fields) {
      this._stampChanges(fields, at)
      this._set(fields, at, write)
    } else this._remove(at, write)
  }

  private _stamp(field: string, at: number): void {
    this._stamps ??= new Map()
    this._stamps.set(field, at)
  }

  /** Gives the names of the fields that differ from the known ones. */
  private _stampChanges(fields: Fields, at: number, counts?: (value: unknown) => boolean): string[] {
    const names = Object.keys(fields).filter((name) => !Object.is(fields[name], this._fields?.[name]))
    for (const name of names)
      if (counts?.(fields[name]) !== false) this._stamp(name, Math.max(at, this._stampOf(name)))
    return names
  }

  private _set(fields: Fields | undefined, at: number, write?: Write): void {
    const { _fields: was } = this
    if (fields && fields === was) return
    this._changedAt = Math.max(this._changedAt, at)
    this._put(fields)
    this._node._runtime._events._emit(RECORD, this, was, at, write)
  }

  private _put(fields: Fields | undefined): void {
    this._node._index._noteChange(this)
    this._fields = fields
    this._show(layOver(fields, this._layers))
  }

  private _show(shown: Fields | undefined): void {
    const { _shown: last } = this
    this._shown = shown
    // Without a snapshot, nobody can have been looking.
    if (!this._snapshot || isEqual(last, shown)) return
    this._snapshot = undefined
    this._notify()
    this._node._changed()
  }
}
