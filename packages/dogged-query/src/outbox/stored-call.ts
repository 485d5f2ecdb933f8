import type { Call } from '../effect/call.js'
import type { Failure } from '../effect/creations.js'
import type { Found } from './contents.js'
import type { CallRecord, Note, Reporters } from './format.js'

/** Where a call's record is. It is `missing` if it has left the storage, and no tab has yet said why. */
export type Place = 'storing' | 'stored' | 'missing' | 'memory'

/** Why a call is parked. The calls that wait for a parked one share its cause. */
export interface Cause extends Failure {
  readonly _reporters?: Reporters | undefined
}

/** One tab's copy of a call that is in the outbox, and what that tab knows of it. */
export class StoredCall {
  /** Absent until the storage has been read, since it must sort after every key there. */
  _key: string | undefined
  _record: CallRecord
  _note: Note = {}
  _place: Place = 'storing'
  /** It has ended, and the storage is being told. */
  _isOver = false
  /** When this tab last knew the storage to have it. */
  _seenAt: number
  /** An effect's `cancel()` leaves alone what another open tab has made. */
  readonly _isCancellable: boolean
  /** Absent while it is parked, and until this store has its effect and its owner. */
  _call: Call | undefined
  /** Set while it is parked. */
  _cause: Cause | undefined
  /** Its subject, which follows the ids in its input. */
  _subject: string | undefined
  /** Unless its note says otherwise, no tab had sent it by this stamp. */
  private _unsentUntil = Infinity
  /** The last stamp at which it was known to be unsent. A note's stamp is taken before it is stored, so may be earlier. */
  private _seenUnsentAt = 0
  /** This tab has changed the note, and the storage does not have that yet. */
  private _isNoteAhead = false

  constructor(record: CallRecord, isCancellable: boolean, call?: Call) {
    this._record = record
    this._isCancellable = isCancellable
    this._call = call
    this._subject = record.subject
    this._seenAt = record.madeAt
  }

  get _id(): string {
    return this._record.idempotencyKey
  }

  get _needs(): string[] {
    return this._record.needs ?? []
  }

  /** Whether this tab shows it, and so may send it. */
  get _isShown(): boolean {
    return !!this._call?._isPending
  }

  /** The stamp at which its delay ends. */
  get _dueAt(): number {
    const { madeAt, delay } = this._record
    return delay ? Math.floor(madeAt) + delay : 0
  }

  /** The earliest stamp at which the server may have got it. */
  get _earliest(): number {
    const { sentAt } = this._note
    return sentAt === undefined ? Math.max(this._unsentUntil, this._dueAt) : this._earliestSince(sentAt)
  }

  /** The same, given the stamp of its first attempt. */
  _earliestSince(sentAt: number): number {
    return Math.max(sentAt, this._seenUnsentAt)
  }

  /** A call never waits for one that needs the id which it creates, since neither would ever go. */
  _waitsBehind(earlier: StoredCall | undefined): boolean {
    const { creates } = this._record
    return !!earlier && !(creates && earlier._needs.includes(creates.id))
  }

  /** For its maker. */
  _amend(fields: Partial<CallRecord>, key: string | undefined = this._key): void {
    this._record = { ...this._record, ...fields }
    this._key = key
  }

  /** An attempt's note is stored before it is made, so a read that finds none shows that the call was still unsent. */
  _noteFound({ _key: key, _record: record, _note: note }: Found, isOwnRecord: boolean, at: number): void {
    this._key = key
    this._place = 'stored'
    this._seenAt = at
    if (!isOwnRecord) this._record = record
    if (!this._isNoteAhead) this._note = note
  }

  /** A slow read may tell less than is known already. */
  _setUnsentUntil(stamp: number): void {
    this._unsentUntil = Math.max(stamp, this._seenUnsentAt)
    if (stamp < Infinity && this._note.sentAt === undefined) this._seenUnsentAt = this._unsentUntil
  }

  /** From `stamp` on another tab may send it. That says nothing of the time before. */
  _share(stamp: number): void {
    this._setUnsentUntil(Math.min(this._unsentUntil, stamp))
  }

  _setNote(note: Note): void {
    this._note = note
    this._isNoteAhead = true
  }

  _noteStored(note: Note): void {
    if (note === this._note) this._isNoteAhead = false
  }

  _setPlace(place: Place): void {
    this._place = place
  }

  _setCall(call: Call | undefined): void {
    this._call = call
  }

  _setCause(cause: Cause | undefined): void {
    this._cause = cause
  }

  _setSubject(subject: string | undefined): void {
    this._subject = subject
  }

  _noteOver(): void {
    this._isOver = true
  }
}
