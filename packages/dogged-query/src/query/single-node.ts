import type { AnyState, Snapshot } from '../store/node.js'
import type { World } from '../store/world.js'
import { QueryNode, type QuerySpec } from './query-node.js'
import type { Slot } from './slot.js'

/** A field that holds one query. */
export class SingleNode extends QueryNode {
  readonly _slot: Slot
  /** Whether `initialValue` belongs to whichever key the update under way ends on. */
  _isSeeding?: boolean

  constructor(world: World, name: string, spec: QuerySpec) {
    super(world, name, spec)
    this._slot = new spec._slotClass(this, '')
    this._slots.set('', this._slot)
    this._startSeeding()
    // Later, so that data hydrated straight after creation saves the request.
    if (this._options.lazy === false) Promise.resolve().then(() => this._slot._retain())
  }

  _read(): Snapshot {
    return this._slot._read()
  }

  _startSeeding(): void {
    this._isSeeding = this._options.initialValue !== undefined
    this._world._defer(() => {
      this._isSeeding = false
    })
  }

  override _sync(state: AnyState): void {
    super._sync(state)
    const entry = this._slot._entry
    if (!this._isSeeding || entry._hasValue()) return
    for (const other of this._cache._entries.values()) if (other._isSeed) this._cache._delete(other)
    const wasUnsaved = this._world._isUnsaved
    this._slot._setValue(() => this._options.initialValue)
    this._world._isUnsaved = wasUnsaved
    entry._isSeed = true
  }

  override _reset(toInitial?: boolean): void {
    super._reset()
    if (toInitial) this._startSeeding()
  }
}
