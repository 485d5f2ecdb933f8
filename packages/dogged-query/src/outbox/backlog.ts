import { Call } from '../effect/call.js'
import type { EffectNode } from '../effect/effect-node.js'
import { abortError, guarded } from '../platform/errors.js'
import { isEqual } from '../platform/share.js'
import type { Entry } from '../query/entry.js'
import type { HeldRecord } from '../records/record.js'
import type { AnyState } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { CallList } from './call-list.js'
import { Lull } from './lull.js'
import { moveLast } from './move-last.js'
import { Parking } from './parking.js'
import type { OutboxRecord } from './record.js'
import type { StoredCall } from './stored-call.js'

export type OwnerOf = (state: AnyState) => unknown

/** Whether a value beneath the call's changes may have come after `storedAt`, in epoch ms, and so may have them. */
const liesOverLaterValue = (call: Call, storedAt: number): boolean =>
  [...call._targets]
    .flatMap((target) => [...((target as HeldRecord)._holders ?? [target as Entry])])
    .some((entry) => (entry._updatedAt as number) > storedAt || entry._source === 'hand-over')

/** An outbox's calls as one store has them. It shows those whose effect it has and whose owner is signed in. */
export class Backlog {
  readonly _calls: CallList = new CallList()
  readonly _parking: Parking
  /** Counts logouts, so that what was begun before one is not finished after it. */
  _logouts = 0
  private readonly _runtime: Runtime
  private readonly _ownerOf: OwnerOf | undefined
  private readonly _lull: Lull
  private readonly _effects = new Map<string, EffectNode>()
  /** The calls that wait to be stored, each with its owner. */
  private readonly _unstored = new Map<Call, unknown>()
  /** Whose calls are shown; `undefined` for an outbox that does not ask. */
  private _owner: unknown

  constructor(runtime: Runtime, ownerOf: OwnerOf | undefined, discardRecord: (key: string) => void) {
    this._runtime = runtime
    this._ownerOf = ownerOf
    this._lull = new Lull(runtime._beforeRefetch)
    this._parking = new Parking({
      _effectFor: (record) => this._effectFor(record),
      _discardRecord: discardRecord,
    })
  }

  _addEffect(node: EffectNode): void {
    this._effects.set(node._name, node)
  }

  _hasEffect(name: string): boolean {
    return this._effects.has(name)
  }

  /** Nothing for another owner's record. */
  _effectFor(record: OutboxRecord): EffectNode | undefined {
    return this._isOwn(record.owner) ? this._effects.get(record.effect) : undefined
  }

  /** The present owner's calls, in order. */
  *_waiting(): Iterable<StoredCall> {
    for (const stored of this._calls._all()) if (this._isOwn(stored._record.owner)) yield stored
  }

  /** The first call that this tab could send. */
  _firstShown(): StoredCall | undefined {
    for (const stored of this._calls._all()) if (stored._isShown) return stored
  }

  _readOwner(): unknown {
    return this._ownerOf && (guarded(() => this._ownerOf?.(this._runtime._state())) ?? null)
  }

  /** Says whether the owner has changed, in which case so has what is shown. */
  _followOwner(): boolean {
    const owner = this._readOwner()
    if (isEqual(owner, this._owner)) return false
    this._owner = owner
    this._showWhatMayBe()
    return true
  }

  _addUnstored(call: Call, owner: unknown): void {
    this._unstored.set(call, owner)
  }

  _isUnstored(call: Call): boolean {
    return this._unstored.has(call)
  }

  /** Says whether it was there. A call that is taken out before it has been stored is discarded. */
  _removeUnstored(call: Call): boolean {
    return this._unstored.delete(call)
  }

  _removeUnstoredOf(node: EffectNode): void {
    for (const call of this._unstored.keys()) if (call._node === node) this._unstored.delete(call)
  }

  /** Calls still to be stored will be sent after all others, so they show after them too. */
  _moveUnstoredLast(): void {
    moveLast(this._unstored.keys())
  }

  _add(stored: StoredCall): void {
    const isLast = this._calls._add(stored)
    this._show(stored)
    if (isLast) return
    // Changes are laid in the order of sending, whatever the order in which this tab has heard of them.
    const later = [...this._calls._all()].filter((one) => one._key > stored._key && one._isShown)
    moveLast([...later.map((one) => one._call as Call), ...this._unstored.keys()])
  }

  /** The owner has changed, or an effect has come. */
  _showWhatMayBe(): void {
    const stored = [...this._calls._all()]
    const unstored = [...this._unstored].filter(([call]) => call._isCurrent())
    const hasShown = stored.filter((one) => this._show(one)).length
    const returning = unstored.filter(([call, owner]) => !call._isPending && this._isOwn(owner))
    for (const [call] of returning) call._show()

    const shown = [...stored.map((one) => [one._call, one._record.owner] as const), ...unstored]
    const shownOf = (isOwn: boolean): Call[] =>
      shown.flatMap(([call, owner]) => (call?._isPending && this._isOwn(owner) === isOwn ? call : []))
    const others = shownOf(false)
    Call._withdrawAll(others)
    for (const call of others) call._interrupt(abortError(call._node._name))
    if (hasShown) moveLast(shownOf(true))
    this._parking._changed()
  }

  /** Has `settle` end a call that has left the list. One that is not the present owner's ends unseen. */
  _end(stored: StoredCall, settle: (call: Call) => void): void {
    if (!this._runtime._isDisposed) this._lull._note(!!(this._firstShown() ?? this._unstored.size))
    if (stored._isShown && this._isOwn(stored._record.owner)) settle(stored._call as Call)
    else this._abort([stored])
  }

  _abort(calls: StoredCall[]): void {
    for (const stored of calls) this._calls._remove(stored)
    Call._abortAll(calls.flatMap((stored) => stored._call ?? []))
  }

  /** For a logout. */
  _clear(): void {
    const unstored = [...this._unstored.keys()]
    this._logouts++
    this._unstored.clear()
    for (const node of this._effects.values()) node._halt()
    Call._abortAll(unstored)
    this._abort([...this._calls._all()])
    this._parking._clear()
    this._lull._end()
  }

  /** Aborts the calls but keeps them listed, so that what the storage has begun for one is finished. */
  _close(): void {
    Call._abortAll([
      ...[...this._calls._all()].flatMap((stored) => stored._call ?? []),
      ...this._unstored.keys(),
    ])
    this._lull._end()
  }

  private _isOwn(owner: unknown): boolean {
    return owner === undefined || isEqual(owner, this._owner)
  }

  /** Says whether it was not shown before and is now. */
  private _show(stored: StoredCall): boolean {
    const { input, idempotencyKey } = stored._record
    const node = this._effectFor(stored._record)
    if (!node || stored._isShown || this._runtime._isDisposed) return false
    if (stored._call) stored._call._show()
    else stored._adopt(node._open(input, idempotencyKey))
    const call = stored._call as Call
    if (liesOverLaterValue(call, stored._earliestAt)) call._noteRepeat()
    else call._noteMayHaveLanded()
    return true
  }
}
