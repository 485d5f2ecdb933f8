import { isOfPresentKey } from '../query/dependencies.js'
import type { Entry } from '../query/entry.js'
import { isQueryNode } from '../query/query-node.js'
import { STALE } from '../query/topics.js'
import type { Runtime } from '../store/runtime.js'

export const HAND_OVER = 'hand-over'

/** Has a handed-over value fetched again if it may not go with the upstream values that the store has. */
class DerivedValues {
  private readonly _runtime: Runtime
  /** By the server's clock: when the last hand-over that replaced another value was made. */
  private readonly _replacedAt = new WeakMap<Entry, number>()

  constructor(runtime: Runtime) {
    this._runtime = runtime
  }

  _noteReplaced(entry: Entry, updatedAt: number): void {
    this._replacedAt.set(entry, updatedAt)
    this._runtime._scheduler._defer(this._checkAll)
  }

  /** It goes with the upstream values that came along. If one of those is in doubt, so is it. */
  _noteArrival(entry: Entry): void {
    this._runtime._scheduler._defer(() => {
      const { _upstream: upstream } = entry._node._dependencies
      const restsOnDoubt = entry._handle && upstream.some((handle) => handle._entry._isStale)
      if (restsOnDoubt || this._isOutdated(entry)) this._doubt(entry)
    })
  }

  /** A value that nothing has read yet does not follow its upstream queries by itself. */
  private readonly _checkAll = (): void => {
    for (const node of this._runtime._nodes.values()) {
      if (!isQueryNode(node) || !node._dependencies._upstream.length) continue
      for (const entry of node._cache._all()) if (this._isOutdated(entry)) this._doubt(entry)
    }
  }

  private _isOutdated(entry: Entry): boolean {
    if (entry._isStale || !isOfPresentKey(entry)) return false
    return entry._node._dependencies._upstream.some(
      (handle) => (this._replacedAt.get(handle._entry) as number) > (entry._updatedAt as number),
    )
  }

  private _doubt(entry: Entry): void {
    if (entry._source !== HAND_OVER) return
    const at = this._runtime._stampIdly()
    this._runtime._events._emit(STALE, entry._node, at, entry._key)
    entry._invalidate(at)
  }
}

export const derivedValuesOf = (runtime: Runtime): DerivedValues =>
  runtime._feature('derived values', () => new DerivedValues(runtime))
