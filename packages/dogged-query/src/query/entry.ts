import { sameItems } from '../platform/compare.js'
import { share } from '../platform/share.js'
import type { SavedEntry, Source } from '../store/saved-form.js'
import type { QueryHandle } from './handle.js'
import { applyLayers, byOrder, type Layer, type LayerTarget } from './layer.js'
import type { QueryNode } from './query-node.js'
import { WRITE } from './topics.js'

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
  _source: Source | undefined = undefined
  _began = 0
  _isStale = false
  _extra: object | undefined = undefined
  _layers: Layer[] = NO_LAYERS
  /** When a write with a layer here last succeeded. A reply that began earlier may lack its change. */
  _writtenAt = 0
  /** The query that shows this entry now. */
  _handle: QueryHandle | undefined = undefined
  /** The values of the upstream queries that this one was fetched with. */
  private _inputs: readonly unknown[] | undefined = undefined

  constructor(node: QueryNode, key: string) {
    this._node = node
    this._key = key
  }

  _hasValue(): boolean {
    return this._updatedAt !== undefined
  }

  _showIn(handle: QueryHandle | undefined): void {
    this._handle = handle
  }

  /** The one way in for a value. Returns `false` if it is older than the present one, and then does nothing. */
  _write(value: unknown, origin: Origin, label: string = origin._source): boolean {
    const { _began: began } = origin
    if ((began as number) < this._began) return false
    const wasBare = this._shown === this._value
    this._value = this._node._runtime._events._pipe(WRITE, share(this._value, value), this, origin)
    this._extra = origin._extra ?? this._extra
    if (began !== undefined) {
      this._began = began
      this._source = origin._source
      this._updatedAt = origin._updatedAt
      this._isStale = !!origin._isStale
      this._keepLayers(({ _write }) => !((_write._succeededAt as number) < began))
    }
    this._show(label, wasBare)
    return true
  }

  _markStale(): void {
    this._isStale = true
  }

  /** Notes the upstream values that the present value goes with; nothing if they are not known. */
  _setInputs(inputs: readonly unknown[] | undefined): void {
    this._inputs = inputs
  }

  _hasOtherInputs(inputs: readonly unknown[]): boolean {
    return !!this._inputs && !sameItems(this._inputs, inputs)
  }

  _addLayer(layer: Layer): void {
    if (this._layers === NO_LAYERS) this._layers = []
    this._layers.push(layer)
    if (this._hasValue()) this._shown = share(this._shown, applyLayers([layer], this._shown))
    this._changed('patch')
  }

  _reviewLayers(): void {
    const before = this._layers
    this._keepLayers(({ _write }) => !_write._isUndone)
    for (const { _write } of this._layers.sort(byOrder)) {
      this._writtenAt = Math.max(this._writtenAt, _write._succeededAt ?? 0)
    }
    if (!sameItems(before, this._layers)) this._show('unpatch')
  }

  /** Its part of a saved form: nothing, if it has no value. */
  _toSaved(): SavedEntry | undefined {
    const { _key: key, _value: value, _updatedAt: updatedAt } = this
    return updatedAt === undefined ? undefined : { key, value, updatedAt, ...this._extra }
  }

  private _keepLayers(isKept: (layer: Layer) => boolean): void {
    if (this._layers.length) this._layers = this._layers.filter(isKept)
  }

  /** `wasBare` if what was shown is what the new value has just been shared with. */
  private _show(label: string, wasBare?: boolean): void {
    const shown = this._hasValue() ? applyLayers(this._layers, this._value) : undefined
    // Equal parts keep their identity on screen too, when a layer gives way to the server's value.
    this._shown = wasBare && shown === this._value ? shown : share(this._shown, shown)
    this._changed(label)
  }

  private _changed(label: string): void {
    ;(this._handle ?? this._node)._changed(label)
  }
}
