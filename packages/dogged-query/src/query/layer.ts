import { guarded } from '../platform/errors.js'

/** What a layer needs to know of the write that made it. */
export interface Write {
  /** Layers are applied in this order. */
  readonly _order: number
  /** Whether the server may have applied it. */
  readonly _mayHaveLanded: boolean
  /** A stamp of the store's clock. */
  readonly _succeededAt: number | undefined
  /** It has ended without success, so its layers are void. */
  readonly _isUndone: boolean
  /** Its `onSuccess` is running. */
  readonly _isReporting: boolean
  /** Resolves when any of the above may have changed. */
  _nextChange(): Promise<void>
}

/** An optimistic change, shown over the server's value. */
export interface Layer {
  readonly _write: Write
  _apply(value: unknown): unknown
}

/** What a write can lay its changes over. */
export interface LayerTarget {
  _addLayer(layer: Layer): void
  /** Some of its layers' writes have ended, or changed places. */
  _reviewLayers(): void
}

export const hasSucceeded = (layer: Layer): boolean => layer._write._succeededAt !== undefined

/** A value that arrives now may or may not hold this change. */
export const isInDoubt = (layer: Layer): boolean => layer._write._mayHaveLanded && !hasSucceeded(layer)

export const byOrder = (left: Layer, right: Layer): number => left._write._order - right._write._order

/** An updater that throws is reported and left out. */
export function applyLayers(layers: readonly Layer[], base: unknown): unknown {
  let value = base
  for (const layer of layers) {
    guarded(() => {
      value = layer._apply(value)
    })
  }
  return value
}
