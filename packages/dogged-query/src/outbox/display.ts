import { Call } from '../effect/call.js'
import { Changes } from '../effect/changes.js'
import { type Creations, creationsOf } from '../effect/creations.js'
import type { EffectNode } from '../effect/effect-node.js'
import { subjectOf } from '../effect/relations.js'
import { MOST_CHANGES } from '../ledger/reading.js'
import { abortError, guarded } from '../platform/errors.js'
import { fromWire } from '../platform/wire-error.js'
import type { Runtime } from '../store/runtime.js'
import type { Backlog } from './backlog.js'
import type { CallRecord, Ending } from './format.js'
import { Ids } from './ids.js'
import { unpackInput } from './input.js'
import { Lull } from './lull.js'
import { Parking, type ParkingHost } from './parking.js'
import type { Peers } from './peers.js'
import { Receipts, receiptOf } from './receipts.js'
import type { StoredCall } from './stored-call.js'
import type { Writer } from './writer.js'

export interface DisplayHost extends ParkingHost {
  readonly _runtime: Runtime
  readonly _backlog: Backlog
  readonly _peers: Peers
  readonly _writer: Writer
  /** A call may have become ready to send. */
  _wake(): void
}

/** Has the store show its backlog: as pending calls with their changes, as parked calls, and as ids to come. */
export class Display {
  readonly _parking: Parking
  readonly _receipts: Receipts = new Receipts()
  /** Whether any of the present owner's calls was parked at the last review. */
  _hasParked = false
  private readonly _host: DisplayHost
  private readonly _backlog: Backlog
  private readonly _creations: Creations
  private readonly _ids: Ids
  private readonly _lull: Lull
  /** Each stops following the ids that a call needs. */
  private readonly _unwatch = new Map<StoredCall, () => void>()
  /** How many more passes the review that is under way, or about to be, must make. */
  private _passesOwed = 0
  /** The stamp of the last value that the app has set. */
  private _lastSetAt = 0

  constructor(host: DisplayHost) {
    this._host = host
    this._backlog = host._backlog
    this._creations = creationsOf(host._runtime)
    this._ids = new Ids(host._backlog, this._creations)
    this._lull = new Lull(host._runtime._beforeRefetch)
    this._parking = new Parking(host, host._backlog, this._creations)
  }

  /** The call shows at the next review, unless it is one that the app has just made. */
  _add(stored: StoredCall): void {
    this._backlog._add(stored)
    stored._call?._due?.then(() => this._host._wake())
    this._followIds(stored)
    if (this._backlog._isOwn(stored._record)) this._ids._announce(stored)
  }

  _followIds(stored: StoredCall): void {
    const onChange = (isCancelled?: boolean): void => {
      if (!this._backlog._isOwn(stored._record) || this._host._runtime._isDisposed) return
      if (isCancelled) this._host._cancel([stored])
      else this._followCreation(stored)
      this._host._wake()
    }
    this._unwatch.get(stored)?.()
    this._unwatch.set(stored, this._creations._watch(stored._needs, onChange))
    if (stored._call && stored._needs.length) this._useSavedIds(stored)
  }

  /** For a new owner, of whose ids the store knows nothing. */
  _showOwner(): void {
    // A review before all are known would park a call for an id that is yet to be announced.
    this._inOneReview(() => {
      for (const receipt of this._receipts._byKey.values()) this._ids._announceEnd(receipt, receipt.ending)
      for (const stored of this._backlog._own()) this._ids._announce(stored)
    })
  }

  /** Shows each call that may be shown, hides those of other owners, and fails those that have been parked. */
  _review(): void {
    if (this._host._runtime._isDisposed) return
    // Parking a call tells those that need its id, and one of them may have come earlier in this pass.
    if (this._passesOwed) {
      this._passesOwed = 2
      return
    }
    for (const stored of this._backlog._own())
      if (!stored._call && stored._needs.length) this._useSavedIds(stored)
    for (this._passesOwed = 1; this._passesOwed; this._passesOwed--) {
      this._parking._assignCauses((stored) => this._ids._announceCause(stored))
    }
    this._hasParked = this._backlog._some((stored) => stored._cause)
    const all = this._backlog._all()
    const hidden = all.flatMap((stored) => (this._backlog._isOwn(stored._record) ? [] : this._shown(stored)))
    Call._withdrawAll(hidden)
    // An abort runs the app's code, which must find the store whole.
    for (const call of hidden)
      this._host._runtime._scheduler._defer(() => call._interrupt(abortError(call._node._name)))
    for (const stored of all) if (!this._backlog._isOwn(stored._record)) this._ids._giveUp(stored)
    for (const stored of all) if (!stored._cause) this._show(stored)
    for (const stored of all) this._failIfParked(stored)
    this._parking._relist()
  }

  /** A value that the app sets does not have the calls that are pending here. Only the first few can have ended. */
  _noteSet(at: number, pending: string[]): void {
    this._lastSetAt = at
    for (const stored of this._backlog._own()) {
      if (pending.length >= MOST_CHANGES) return
      if (stored._isShown) pending.push(stored._id)
    }
  }

  /** Tells the ledgers from when the server may have each call. */
  _moveWindows(calls: StoredCall[]): void {
    Changes._setFromAll(calls.flatMap(({ _call, _earliest }) => (_call ? [[_call._changes, _earliest]] : [])))
  }

  /** A call has ended. `error` is as it was thrown, in the tab that sent it. */
  _end(key: string | undefined, record: CallRecord, ending: Ending, error?: Error): void {
    const stored = this._backlog._get(record.idempotencyKey)
    const receipt = receiptOf(record, ending)
    const isNews = !!receipt && key !== undefined && this._receipts._add(key, receipt)
    if (stored) this._settle(stored, ending, error)
    else if (isNews) this._ids._announceEnd(record, ending)
  }

  /** These calls have left the storage, and nothing says how they ended. */
  _lose(calls: StoredCall[]): void {
    if (!calls.length) return
    this._inOneReview(() => {
      for (const stored of calls) this._remove(stored)
      Call._cancelAll(calls.flatMap((stored) => stored._call ?? []))
      for (const stored of calls) this._ids._giveUp(stored)
    })
  }

  /** A call that this tab does not show has ended, and may have been applied. What it changes goes stale. */
  _noteUnseen(record: CallRecord, ending: Ending): void {
    const node = this._backlog._effectFor(record)
    if (!node) return
    const { _changes: changes, _input: input } = this._open(node, record)
    changes._setFrom(0)
    changes._show(input, record.keys)
    Changes._undoAll([changes], ending.at)
    node._invalidateFor(input, ending.at)
  }

  /** For a logout. */
  _clear(): void {
    this._abortAll()
    for (const stored of this._backlog._all()) this._remove(stored)
    this._receipts._clear()
    this._review()
  }

  /** The calls stay in the backlog, so that those which are still to be stored will be. */
  _abortAll(): void {
    Call._abortAll(this._backlog._all().flatMap((stored) => stored._call ?? []))
    this._lull._end()
  }

  /** Makes several changes, and then the one review that serves them all. */
  private _inOneReview(change: () => void): void {
    const { _passesOwed: owed } = this
    this._passesOwed = 1
    change()
    this._passesOwed = owed
    this._review()
  }

  private _shown(stored: StoredCall): Call[] {
    return stored._call?._isPending ? [stored._call] : []
  }

  private _open(node: EffectNode, record: CallRecord): Call {
    return new Call(
      node,
      unpackInput(record.input),
      record.idempotencyKey,
      [node._tracker],
      record.delay,
      record.madeAt,
    )
  }

  private _show(stored: StoredCall): void {
    const node = this._backlog._effectFor(stored._record)
    if (!node || stored._isShown || !this._backlog._has(stored)) return
    const call = stored._call?._isCurrent() ? stored._call : this._open(node, stored._record)
    stored._setCall(call)
    call._changes._setFrom(stored._earliest)
    call._show(stored._record.keys)
    call._due?.then(() => this._host._wake())
    this._useSavedIds(stored)
  }

  /** The app's callbacks run in here, and may have changed anything since the review began. */
  private _failIfParked(stored: StoredCall): void {
    const { _call: call, _cause: cause, _record: record } = stored
    if (!call || !cause || !this._backlog._has(stored) || !this._backlog._isOwn(record)) return
    // Its record has gone, so word of its real end is on the way.
    if (stored._place === 'missing') return
    stored._setCall(undefined)
    this._parking._relist()
    if (stored._note.sentAt === undefined) call._changes._setFrom(Infinity)
    call._fail(cause._error, undefined, !this._host._peers._reportsFor(record.maker, cause._reporters))
    call._interrupt(abortError(record.effect))
  }

  /** Many calls may need one id, and the first review serves them all. */
  private _followCreation(stored: StoredCall): void {
    this._useSavedIds(stored)
    if (stored._record.maker === this._host._peers._self) this._keepForeignIds(stored)
    const lack = this._parking._lackOf(stored)
    if (stored._cause !== (this._parking._failureOf(stored) ?? lack)) this._review()
  }

  /** An id that was created elsewhere than in this outbox has no receipt here, so it goes into the record itself. */
  private _keepForeignIds(stored: StoredCall): void {
    const needs = stored._needs.filter((id) => !this._ids._isForeign(id))
    if (needs.length === stored._needs.length) return
    const input = this._creations._withSavedIds(stored._record.input)
    this._host._writer._rewrite(stored, { input, needs, subject: stored._subject })
  }

  /** A call that is parked, or not shown yet, must stay in the line of the later ones too. */
  private _useSavedIds(stored: StoredCall): void {
    const { _call: call, _record: record } = stored
    const node = this._backlog._effectFor(record)
    call?._useSavedIds()
    const input = (): unknown =>
      call ? call._input : this._creations._withSavedIds(unpackInput(record.input))
    const subject = node && guarded(() => subjectOf(node, input()))
    this._backlog._setSubject(stored, subject ?? this._ids._subjectOf(record))
  }

  private _remove(stored: StoredCall): void {
    this._backlog._remove(stored)
    this._unwatch.get(stored)?.()
    this._unwatch.delete(stored)
  }

  private _settle(stored: StoredCall, ending: Ending, thrown?: Error): void {
    const { _backlog: backlog, _host: host } = this
    const { _record: record, _call: call } = stored
    const { how } = ending
    // It has been pending here until now, so a value that the app has set meanwhile does not have it.
    const at = Math.max(ending.at, this._lastSetAt)
    const isQuiet = !host._peers._reportsFor(record.maker, ending.reporters)
    const error = thrown ?? (ending.error && fromWire(ending.error))
    this._remove(stored)
    if (host._runtime._isDisposed) return
    if (how === 'succeeded' || how === 'refused') {
      this._lull._note(backlog._some((later) => !later._cause && !later._call?._due))
    }

    if (how === 'succeeded') this._ids._announceEnd(record, ending)
    if (how === 'succeeded' && record.creates) call?._showAsSaved(record.creates.id, ending.savedId)
    if (!call && (how === 'succeeded' || stored._note.sentAt !== undefined)) this._noteUnseen(record, ending)
    if (call && !call._isPending) Call._abortAll([call])
    else if (call) {
      call._changes._setFrom(this._windowAtEnd(stored, ending))
      const successor = ending.by ? backlog._get(ending.by)?._call : undefined
      if (successor) call._follow(successor)
      // A page that has closed may have sent it with a storage too full to say so, and a value may then have it twice.
      if (ending.reporters?.closed.includes(record.maker)) call._changes._doubt(at)
      if (how === 'succeeded') call._succeed(ending.result, at, isQuiet)
      else if (error) call._fail(error, at, isQuiet)
      else Call._cancelAll([call])
      if ((how === 'succeeded' || error) && call._isWaiting()) call._interrupt(abortError(record.effect))
    }
    if (how !== 'succeeded' && this._ids._isLatestCreator(stored))
      this._ids._announceEnd(record, ending, error, true)
    if (stored._cause) this._review()
  }

  /** Only its sender knows for sure. A tab that cancels it assumes the worst, unless its delay has not ended. */
  private _windowAtEnd(stored: StoredCall, ending: Ending): number {
    const { sentAt, at } = ending
    if (ending.reporters || ending.how === 'replaced')
      return sentAt === undefined ? Infinity : Math.min(stored._earliestSince(sentAt), at)
    return stored._earliest > at ? Infinity : stored._earliest
  }
}
