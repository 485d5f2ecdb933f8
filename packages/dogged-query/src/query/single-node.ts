import { madeUp } from '../ledger/ledger.js'
import { idleNow, LEAST_STEP } from '../store/clock.js'
import type { AnyState, Snapshot } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { Cache } from './cache.js'
import { QueryHandle } from './handle.js'
import { withMethods } from './lazy-methods.js'
import { QueryNode, type QuerySpec } from './query-node.js'
import type { QuerySnapshot } from './snapshot.js'

/** A field that holds one query. */
export class SingleNode extends QueryNode {
  readonly _kind = 'query'
  readonly _cache: Cache = new Cache(this)
  private readonly _handle: QueryHandle
  /** The round of settling in which `initialValue` follows the key. */
  private _seedingRound: number | undefined

  constructor(runtime: Runtime, name: string, spec: QuerySpec) {
    super(runtime, name, spec)
    this._handle = new QueryHandle(this, '')
    this._handles.set('', this._handle)
    this._startSeeding()
    // Later, so that data hydrated straight after creation saves the request.
    if (this._options.lazy === false) Promise.resolve().then(() => this._handle._addReader({}))
  }

  _read(): Snapshot {
    return this._handle._read()
  }

  /** A field of the state meets all kinds of middleware, and so is kept plain. */
  _equip(fields: QuerySnapshot): QuerySnapshot {
    return withMethods(fields)
  }

  override _sync(state: AnyState): void {
    super._sync(state)
    if (this._seedingRound === this._runtime._scheduler._round) this._seed()
  }

  protected override _clear(toInitial?: boolean): void {
    super._clear()
    if (toInitial) this._startSeeding()
  }

  private _startSeeding(): void {
    if (this._options.initialValue === undefined) return
    this._seedingRound = this._runtime._scheduler._round
    this._seed()
  }

  private _seed(): void {
    const { _entry: entry } = this._handle
    for (const other of this._cache._all()) {
      if (other !== entry && other._hasWholeValue() && !other._hasRealValue()) this._cache._delete(other)
    }
    if (entry._hasValue()) return
    // It is fresh, whatever has gone stale before.
    const from = Math.max(entry._floor + LEAST_STEP, 0)
    const seed = madeUp(this._options.initialValue, idleNow(this._runtime._isServer), 'initialValue')
    this._handle._put({ ...seed, _from: from, _inputs: this._inputs() })
  }
}
