import { guarded } from '../platform/errors.js'
import { onFreezeAndThaw } from '../platform/page.js'
import type { Runtime } from './runtime.js'

interface Sleeper {
  readonly _onFreeze: () => void
  readonly _onThaw: () => void
}

/** When a store's page has been frozen, and so has missed messages. It watches the page only while someone listens. */
export class Sleep {
  /** A page still runs what its `freeze` event has started, and a lock that it took then would be held until it thaws. */
  _isFrozen = false
  /** The stamps of the first freeze, and of the last. */
  _firstAt = Infinity
  _lastAt = 0
  private readonly _runtime: Runtime
  private readonly _sleepers = new Set<Sleeper>()
  private _stopWatching: (() => void) | undefined

  constructor(runtime: Runtime) {
    this._runtime = runtime
  }

  /** Returns the function that stops it. */
  _listen(onFreeze: () => void, onThaw: () => void): () => void {
    const sleeper = { _onFreeze: onFreeze, _onThaw: onThaw }
    this._sleepers.add(sleeper)
    this._stopWatching ??= onFreezeAndThaw(
      () => this._freeze(),
      () => this._thaw(),
    )
    return () => {
      if (!this._sleepers.delete(sleeper) || this._sleepers.size) return
      this._stopWatching?.()
      this._stopWatching = undefined
      this._isFrozen = false
    }
  }

  private _freeze(): void {
    this._isFrozen = true
    this._lastAt = this._runtime._clock._tick()
    this._firstAt = Math.min(this._firstAt, this._lastAt)
    for (const sleeper of this._sleepers) guarded(sleeper._onFreeze)
  }

  private _thaw(): void {
    this._isFrozen = false
    for (const sleeper of this._sleepers) guarded(sleeper._onThaw)
  }
}

export const sleepOf = (runtime: Runtime): Sleep => runtime._feature('sleep', () => new Sleep(runtime))
