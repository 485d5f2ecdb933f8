import { Ledger } from '../ledger/ledger.js'
import type { Patch } from '../ledger/patch.js'
import { type Change, NEVER, type Reading, rankOf } from '../ledger/reading.js'
import { sameItems } from '../platform/compare.js'
import type { SavedEntry } from '../store/saved-form.js'
import { isOfPresentKey } from './dependencies.js'
import type { QueryHandle } from './handle.js'
import type { Lens } from './lens.js'
import type { QueryNode } from './query-node.js'
import { CHANGE, READING } from './topics.js'

/** The cached data of one key: its ledger, tied to the query that shows it. */
export class Entry extends Ledger {
  readonly _node: QueryNode
  readonly _key: string
  /** The query that shows this entry now. */
  _handle: QueryHandle | undefined = undefined
  _lens: Lens | undefined = undefined
  private _showing: unknown = undefined

  constructor(node: QueryNode, key: string, floor: number) {
    super()
    this._node = node
    this._key = key
    this._raise(floor)
  }

  /** The value without the writes that are pending. */
  get _value(): unknown {
    this._lens?._refresh()
    return this._base?._value
  }

  /** What the app sees. Its parts keep their identity for as long as they stay equal. */
  get _shown(): unknown {
    this._lens?._refresh()
    return this._showing
  }

  /** The same without any optimistic change, which the server's next reply may bring in a form of its own. */
  get _previous(): unknown {
    const { _value: value } = this
    return this._base?._asSent ? this._base._asSent[0] : value
  }

  get _updatedAt(): number | undefined {
    return this._base?._updatedAt
  }

  get _extra(): object | undefined {
    return this._base?._extra
  }

  /** Stale for any reason but its age. */
  get _isStale(): boolean {
    return this._owedSince() > NEVER || !this._goesWithUpstream()
  }

  _hasValue(): boolean {
    return !!this._base
  }

  /** A value that an updater has made of nothing is only a part of the server's. */
  _hasWholeValue(): boolean {
    return !!this._base && this._base._from > NEVER
  }

  /** Like such a part, `initialValue` is shown but never leaves the store. */
  _hasRealValue(): boolean {
    return !!this._base && rankOf(this._base) > 0
  }

  _goesWithUpstream(): boolean {
    return !this._base || this._fits(this._base)
  }

  _showIn(handle: QueryHandle | undefined): void {
    this._handle = handle
  }

  _useLens(lens: Lens | undefined): void {
    this._lens = lens
  }

  /** The one way in for a reading. `news` is the part of it that has just been read, if that is not all of it. */
  _take(given: Reading, news?: Reading): void {
    const isBare = this._isBare()
    this._merge(this._admit(given, news))
    this._publish(given._source, isBare)
  }

  /** The app's own value takes the place of all that is known. */
  _set(given: Reading): void {
    const isBare = this._isBare()
    this._replace(this._admit(given))
    this._publish('setValue', isBare)
  }

  _edit(change: Change, update: (value: unknown) => unknown): void {
    const isBare = this._isBare()
    this._push(change, update)
    this._publish('update', isBare)
  }

  /** Marks it stale as of `at`, and outdates a request that was sent before then. */
  _invalidate(at: number, delay?: number): void {
    if (at <= this._floor) return
    this._raise(at)
    this._node._runtime._events._emit(CHANGE, this)
    if (this._owedSince() >= at) this._handle?._noteStale(at, delay)
  }

  /** The same, but it waits for something else to prompt a load. */
  _markStale(at: number): void {
    this._raise(at)
    this._handle?._excuse(at)
    this._handle?._tellReaders()
  }

  /** The write of `patch` has succeeded, or may have. What is cached under its key since a reset has not heard of it. */
  _outlive({ _write: write }: Patch): void {
    const { _cache: cache } = this._node
    const present = cache._find(this._key)
    if (present) present === this || present._invalidate(write._to)
    else cache._raiseFloor(write._to)
  }

  /** Draws the consequences of what has been entered, and tells those who keep or share this entry. */
  _publish(label: string, isBare?: boolean): void {
    this._review(label, isBare)
    this._node._runtime._events._emit(CHANGE, this)
  }

  /** The same for what never leaves this tab. `isBare` if the best value has just been shared with the one shown. */
  _review(label: string, isBare?: boolean): void {
    const { _base: base, _shown: shown, _handle: handle } = this
    this._reshow(isBare)
    if (isBare !== undefined || this._base !== base || this._showing !== shown)
      (handle ?? this._node)._changed(label)
    else handle?._tellAll()
    handle?._review('change')
  }

  /** Works out what shows, and tells nobody. */
  _reshow(isBare?: boolean): void {
    const { _layered: last, _lens: lens } = this
    this._settle()
    const next = lens ? lens._show() : this._layered
    if (isBare && next === this._best?._value) this._showing = next
    else if (lens || next !== last) this._showing = this._node._keepEqual(this._showing, next)
  }

  /** Its part of a saved form: nothing, if it has no value. */
  _toSaved(): SavedEntry | undefined {
    const { _base: base } = this
    if (base && this._hasRealValue())
      return { key: this._key, value: this._value, updatedAt: base._updatedAt, ...base._extra }
  }

  override _owedSince(): number {
    this._lens?._refresh()
    return super._owedSince()
  }

  override _fits({ _inputs: own }: Reading): boolean {
    if (!own || !isOfPresentKey(this)) return true
    const { _inputs: inputs, _lacksInput: lacksInput } = this._node._dependencies
    return typeof own === 'function' ? lacksInput || own(inputs) : sameItems(own, inputs)
  }

  protected override _mayFold(patch: Patch): boolean {
    return super._mayFold(patch) && (!this._lens || this._lens._mayFold(patch))
  }

  protected override _reuse(previous: unknown, next: unknown): unknown {
    return this._node._share(previous, next)
  }

  private _isBare(): boolean {
    return this._shown === this._best?._value
  }

  private _admit(given: Reading, news?: Reading): Reading {
    const best = this._best?._value
    let value = this._reuse(best, given._value)
    // A value that has caught up with the patches takes over their rows, so that the next patch builds on those shown.
    if (this._shown !== best && value !== best) value = this._node._keepEqual(this._shown, value)
    const reading = value === given._value ? given : { ...given, _value: value }
    this._node._runtime._events._emit(READING, this, news ?? reading)
    this._lens?._hear(given)
    return reading
  }
}
