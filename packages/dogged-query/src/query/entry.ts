import { guarded } from '../platform/errors.js'
import type { SavedEntry } from '../store/saved-form.js'
import { share } from './share.js'
import type { Slot } from './slot.js'

/** What a layer needs to know of the write that made it. */
export interface Write {
  readonly _promise: Promise<unknown>
  /** Whether the server may have seen it. */
  _wasSent?: boolean
  _succeededAt?: number
  /** Its `onSuccess` is running. */
  _isReporting?: boolean
}

/** An optimistic change, shown over the server's value. */
export interface Layer {
  _write: Write
  _apply(value: unknown): unknown
}

export const hasSucceeded = (layer: Layer): boolean => layer._write._succeededAt !== undefined

/** The cached data of one key. */
export class Entry {
  /** The server's value. */
  _value: unknown
  /** The value with its layers. */
  _shown: unknown
  /** The server's value when `_shown` was last worked out. */
  _base: unknown
  /** Set exactly when there is a value. */
  _updatedAt?: number
  _isStale?: boolean
  /** The value is `initialValue`, which saved data of any age may replace. */
  _isSeed?: boolean
  _layers: Layer[] = []
  /** The values of the upstream queries that this one was fetched with. */
  _inputs?: unknown[]
  /** The value and its time as the server's HTML has them. */
  _served?: Partial<Entry>
  /** For pages: the cursor of the first. */
  _cursor?: unknown
  /** The query that shows this entry now. */
  _slot?: Slot
  _expiresAt = 0
  readonly _key: string

  constructor(key: string) {
    this._key = key
  }

  _hasValue(): boolean {
    return this._updatedAt !== undefined
  }

  /** Stores the server's value, which already holds the changes of the layers that `isReplaced` picks. */
  _set(value: unknown, updatedAt: number, isReplaced: (layer: Layer) => unknown): void {
    this._value = share(this._value, value)
    this._updatedAt = updatedAt
    this._isStale = this._isSeed = false
    this._dropLayers(isReplaced)
  }

  _dropLayers(isDropped: (layer: Layer) => unknown): void {
    this._layers = this._layers.filter((layer) => !isDropped(layer))
    const shown = this._through(this._layers, this._value)
    // Equal parts keep their identity on screen too, when a layer gives way to the server's value.
    this._shown = this._shown === this._base && shown === this._value ? shown : share(this._shown, shown)
    this._base = this._value
  }

  /** Its part of a saved form: nothing, if it has no value. */
  _saved(): SavedEntry | [] {
    const { _key: key, _value: value, _updatedAt: updatedAt, _cursor: cursor } = this
    return updatedAt === undefined ? [] : { key, value, updatedAt, ...(cursor !== undefined && { cursor }) }
  }

  _serve(value: unknown, updatedAt: number): void {
    this._served = { _value: value, _shown: value, _updatedAt: updatedAt }
  }

  _addLayer(layer: Layer): void {
    this._layers.push(layer)
    this._shown = share(this._shown, this._through([layer], this._shown))
  }

  _through(layers: Layer[], base: unknown): unknown {
    let value = base
    if (this._hasValue()) {
      for (const layer of layers) {
        guarded(() => {
          value = layer._apply(value)
        })
      }
    }
    return value
  }
}
