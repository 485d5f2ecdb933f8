import { sameItems } from '../platform/compare.js'
import type { SavedEntry, Source } from '../store/saved-form.js'
import type { QueryHandle } from './handle.js'
import { applyLayers, type Layer, type LayerTarget, liveLayers, type Write } from './layer.js'
import type { QueryNode } from './query-node.js'
import { SHOW, WRITE } from './topics.js'

/** Where a value comes from, and how old it is. */
export interface Origin {
  readonly _source: Source
  /**
   * When the work that brought it began, by the store's clock. Without this it is an edit of the present value,
   * which keeps its age, its staleness and its layers.
   */
  readonly _began?: number
  /** When it arrived, in epoch ms. */
  readonly _updatedAt?: number
  readonly _isStale?: boolean
  /** When its data dates from, if `_began` is later only so that it replaces the present value. */
  readonly _asOf?: number
  /** Parts of it may be older than `_began`. */
  readonly _hasOlderParts?: boolean
  /** An updater made it of nothing, so it is only a part of the server's value. */
  readonly _isPartial?: boolean
  /** Further fields of its saved form, which its loader understands. */
  readonly _extra?: object
}

const NO_LAYERS: Layer[] = []

/** The cached data of one key. */
export class Entry implements LayerTarget {
  readonly _node: QueryNode
  readonly _key: string
  /** The server's value. */
  _value: unknown = undefined
  /** The value with its layers. */
  _shown: unknown = undefined
  /** Set exactly when there is a value. */
  _updatedAt: number | undefined = undefined
  /** Where the value came from, whatever edits it has had since. */
  _source: Source | undefined = undefined
  /** Like the other stamps here, it is of the store's clock. */
  _began = 0
  /** When it was last edited since then; 0 for never. */
  _editedAt = 0
  _isStale = false
  /** When it was last marked stale. A value that began earlier is stale as it arrives. */
  _staleAt: number
  _extra: object | undefined = undefined
  _layers: Layer[] = NO_LAYERS
  /** When a write with a layer here last succeeded. A reply that began earlier may lack its change. */
  _writtenAt = 0
  /** The query that shows this entry now. */
  _handle: QueryHandle | undefined = undefined
  /** The value with its layers, before the features have had their say. */
  private _layered: unknown = undefined
  /** The values of the upstream queries that this one was fetched with. */
  private _inputs: readonly unknown[] | undefined = undefined

  constructor(node: QueryNode, key: string) {
    this._node = node
    this._key = key
    this._staleAt = node._staleAt
  }

  _hasValue(): boolean {
    return this._updatedAt !== undefined
  }

  _hasWholeValue(): boolean {
    return this._hasValue() && this._source !== 'partial'
  }

  /** Like a partial value, `initialValue` is shown, but is never saved, and gives way to data of any age. */
  _hasRealValue(): boolean {
    return this._hasWholeValue() && this._source !== 'seed'
  }

  _showIn(handle: QueryHandle | undefined): void {
    this._handle = handle
  }

  /** The one way in for a value. Returns `false` if it is older than the present one, and then does nothing. */
  _write(value: unknown, origin: Origin, label: string = origin._source): boolean {
    const { _began: began } = origin
    if ((began as number) < this._began && this._source !== 'partial') return false
    const wasBare = this._shown === this._value
    let shared = this._node._share(this._value, value)
    // A value that has caught up with its layers takes over their rows, so that the next layer builds on those shown.
    if (!wasBare && began && shared !== this._value) shared = this._node._keepEqual(this._shown, shared)
    this._value = this._node._runtime._events._pipe(WRITE, shared, this, origin)
    this._extra = origin._extra ?? this._extra
    this._editedAt = began === undefined ? this._node._runtime._stampIdly() : 0
    if (began !== undefined) {
      this._began = began
      this._source = origin._isPartial ? 'partial' : origin._source
      this._updatedAt = origin._updatedAt
      this._isStale = origin._isStale || began < this._staleAt
      if (this._layers.length) this._layers = this._layers.filter((layer) => !this._hasCaughtUpWith(layer))
    }
    this._show(label, wasBare)
    return true
  }

  /** Its value was shown for want of another, though it may hold changes that its layers make again. */
  _markOverlapped(): void {
    this._source = 'overlap'
    this._markStale()
  }

  /** It had no value to edit. */
  _noteMissedEdit(): void {
    this._editedAt = this._node._runtime._stampIdly()
  }

  /** Starts nothing. */
  _markStale(at = 0): void {
    this._isStale = true
    this._staleAt = Math.max(this._staleAt, at)
  }

  /** Marks it stale and has it fetched again, unless the server has sent a later value or this is old news. */
  _invalidate(at: number, delay?: number): void {
    // A write may outlast the entry that it has patched.
    const present = this._node._cache._find(this._key) ?? this
    if (present !== this) return void present._invalidate(at, delay)
    const isOwn = this._source === 'app'
    if (isOwn ? at <= this._staleAt && this._isStale : at < this._began || at <= this._staleAt) return
    this._markStale(at)
    this._handle?._noteStale(at, delay)
  }

  /** Notes the upstream values that the present value goes with; nothing if they are not known. */
  _setInputs(inputs: readonly unknown[] | undefined): void {
    this._inputs = inputs
  }

  /** A value from elsewhere goes with the upstream values that came the same way, and with no later ones. */
  _hasOtherInputs(inputs: readonly unknown[], upstream: readonly QueryHandle[]): boolean {
    if (this._inputs) return !sameItems(this._inputs, inputs)
    const isLater = ({ _entry: above }: QueryHandle): boolean =>
      above._editedAt > this._began || (above._source !== this._source && above._began >= this._began)
    return this._hasRealValue() && this._source !== 'app' && !this._isStale && upstream.some(isLater)
  }

  _addLayer(layer: Layer): void {
    if (this._layers === NO_LAYERS) this._layers = []
    this._layers.push(layer)
    // Only the new layer is applied, so that a long queue of them stays cheap.
    if (!layer._mayFold) this._show('patch', false, [layer], this._layered)
  }

  _reviewLayers(confirmed?: Write): void {
    // Its layers stay as they are, so a long queue that drains need not look at the rest each time.
    if ((confirmed?._succeededAt as number) > this._began) {
      this._writtenAt = Math.max(this._writtenAt, confirmed?._succeededAt as number)
      return
    }
    const before = this._layers
    const live = liveLayers(before)
    const folded: Layer[] = []
    for (const { _write } of live) this._writtenAt = Math.max(this._writtenAt, _write._succeededAt ?? 0)
    // Word of a success may come after a value that has it, but the app set its own while the call was pending.
    const mayHaveIt = this._hasRealValue() && this._source !== 'app'
    const layers = mayHaveIt ? live.filter((layer) => !this._hasCaughtUpWith(layer)) : live
    const hasReply = layers.some((layer) => layer._mayFold)
    while (this._hasValue() && layers[0]?._mayFold?.()) folded.push(layers.shift() as Layer)
    this._layers = layers
    if (folded.length) this._write(applyLayers(folded, this._value), { _source: 'result' })
    else if (hasReply || !sameItems(before, layers)) this._show('unpatch')
  }

  /** Its part of a saved form: nothing, if it has no value. */
  _toSaved(): SavedEntry | undefined {
    const { _key: key, _value: value, _updatedAt: updatedAt } = this
    return this._hasRealValue() ? { key, value, updatedAt: updatedAt as number, ...this._extra } : undefined
  }

  private _hasCaughtUpWith({ _write }: Layer): boolean {
    return (_write._succeededAt as number) <= this._began
  }

  /** `wasBare` if what was shown is what the new value has just been shared with. */
  _show(label: string, wasBare?: boolean, layers: Layer[] = this._layers, base: unknown = this._value): void {
    if (this._hasValue()) {
      this._layered = applyLayers(layers, base)
      const shown = this._node._runtime._events._pipe(SHOW, this._layered, this)
      // Equal parts keep their identity on screen too, when a layer gives way to the server's value.
      this._shown = wasBare && shown === this._value ? shown : this._node._keepEqual(this._shown, shown)
    }
    this._changed(label)
  }

  private _changed(label: string): void {
    ;(this._handle ?? this._node)._changed(label)
  }
}
