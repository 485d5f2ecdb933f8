import { guarded } from '../platform/errors.js'
import type { Progress } from '../retry/task.js'

/** What a layer needs to know of the write that made it. */
export interface Write {
  /** Layers are applied in this order. */
  readonly _order: number
  /** Whether the server may have applied it. */
  readonly _mayHaveLanded: boolean
  /** A stamp of the store's clock. */
  readonly _succeededAt: number | undefined
  /** Its layers are void. */
  readonly _isUndone: boolean
  /** Its `onSuccess` is running. */
  readonly _isReporting: boolean
  readonly _progress: Progress
  _isSending(): boolean
  /** Resolves when any of the above may have changed. */
  _nextChange(): Promise<void>
}

/** A write's change, shown over the server's value. */
export interface Layer {
  readonly _write: Write
  _apply(value: unknown): unknown
  /**
   * Set on a change that is made from the server's reply. It takes the place of the write's optimistic changes, and
   * becomes part of the value once this says that no earlier write's reply is still to go beneath it.
   */
  _mayFold?(): boolean
}

/** What a write can lay its changes over. */
export interface LayerTarget {
  readonly _layers: readonly Layer[]
  _addLayer(layer: Layer): void
  /** Some of its layers' writes have ended, or changed places. `confirmed` if all that is new is that one's success. */
  _reviewLayers(confirmed?: Write): void
  /** What the server has of it since `at` is not known. */
  _invalidate(at: number): void
}

export const hasSucceeded = (layer: Layer): boolean => layer._write._succeededAt !== undefined

/** A value that arrives now may or may not hold this change. */
export const isInDoubt = (layer: Layer): boolean => layer._write._mayHaveLanded && !hasSucceeded(layer)

/** The layers that still count, in their order. */
export function liveLayers(layers: readonly Layer[]): Layer[] {
  const answered = new Set(layers.map((layer) => layer._mayFold && layer._write))
  return layers
    .filter(({ _write, _mayFold }) => !_write._isUndone && (_mayFold || !answered.has(_write)))
    .sort((left, right) => left._write._order - right._write._order)
}

/** An updater that throws is reported and left out. */
export function applyLayers(layers: readonly Pick<Layer, '_apply'>[], base: unknown): unknown {
  let value = base
  for (const layer of layers) {
    guarded(() => {
      value = layer._apply(value)
    })
  }
  return value
}
