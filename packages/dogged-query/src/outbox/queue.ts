import { Call } from '../effect/call.js'
import type { Dispatcher } from '../effect/dispatcher.js'
import type { EffectNode } from '../effect/effect-node.js'
import { abortError, guarded, ignore, warn } from '../platform/errors.js'
import { isEqual } from '../platform/share.js'
import { fromWire, toWire, type WireError } from '../platform/wire-error.js'
import type { AnyState } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { DISPOSE, RESET, UPDATE } from '../store/topics.js'
import { CallList } from './call-list.js'
import type { Verdict } from './delivery.js'
import { Lull } from './lull.js'
import { moveLast } from './move-last.js'
import { Parking, type ParkingHost } from './parking.js'
import { type Message, Peers } from './peers.js'
import { type OutboxRecord, readRecord, stampOf, writeRecord } from './record.js'
import type { RecordStore } from './record-store.js'
import { Sender, type SenderHost } from './sender.js'
import { type Maker, StoredCall } from './stored-call.js'

type Outcome = Extract<Message, { type: 'succeeded' | 'failed' }>

/** One store's view of an outbox. It keeps its calls, the storage and the other tabs in step; `Sender` sends. */
export class Queue implements Dispatcher, SenderHost, ParkingHost {
  readonly _sender: Sender
  private readonly _runtime: Runtime
  private readonly _store: RecordStore
  private readonly _ownerOf: ((state: AnyState) => unknown) | undefined
  private readonly _peers: Peers
  private readonly _lull: Lull
  private readonly _effects = new Map<string, EffectNode>()
  private readonly _calls = new CallList()
  private readonly _parking: Parking = new Parking(this)
  /** The calls that wait to be stored. Taking one out of here discards it. */
  private readonly _unstored = new Set<Call>()
  /** Whose calls are shown; `undefined` for an outbox that does not ask. */
  private _owner: unknown
  /** Counts logouts, so that what was begun before one is not finished after it. */
  private _logouts = 0

  constructor(runtime: Runtime, store: RecordStore, ownerOf: Queue['_ownerOf']) {
    const { _events: events } = runtime
    this._runtime = runtime
    this._store = store
    this._ownerOf = ownerOf
    this._lull = new Lull(runtime._beforeRefetch)
    this._peers = new Peers(store._name, (message) => this._hear(message))
    this._sender = new Sender(runtime, store._name, this, this._peers)
    // The page before this one may have closed between storing a call and announcing it.
    this._peers._post({ type: 'opened' })
    this._takeUp(this._catchUp())
    if (ownerOf) events._on(UPDATE, () => this._followOwner())
    events._on(RESET, (cause) => (cause === 'tab' ? this._followLogout() : this._clear()))
    events._on(DISPOSE, () => {
      this._abort([...this._calls._all()])
      this._sender._close()
      this._peers._close()
      this._lull._end()
    })
  }

  _addEffect(node: EffectNode): Dispatcher {
    this._effects.set(node._name, node)
    if (this._runtime._isCreated) {
      this._peers._post({ type: 'opened' })
      this._takeUp(this._store._step(() => this._showWhatMayBe()))
    }
    return this
  }

  _describe(node: EffectNode): object {
    return { parked: this._parking._listFor(node) }
  }

  async _dispatch(call: Call): Promise<void> {
    const { _store: store, _logouts: logouts } = this
    const { _input: input, _idempotencyKey: idempotencyKey } = call
    try {
      const text = writeRecord({ effect: call._node._name, input, idempotencyKey, owner: this._readOwner() })
      const isWanted = (): boolean => logouts === this._logouts && this._unstored.has(call)
      this._unstored.add(call)
      await store._step(async () => {
        if (!isWanted()) return
        const key = store._newKey(idempotencyKey)
        await store._set(key, text)
        // The tab that logged out may have emptied the storage just before this arrived.
        if (!isWanted()) return store._delete(key)
        this._unstored.delete(call)
        if (!call._isCurrent()) return
        this._enlist(new StoredCall(key, text, readRecord(text), 'here', call))
        // From here on another tab may send it at any time.
        if (this._peers._mayExist) call._noteMayHaveLanded()
        this._peers._post({ type: 'added', key, text })
      })
      this._sender._resume()
      this._sender._wake()
    } catch (error) {
      this._unstored.delete(call)
      call._fail((error as Error) ?? new Error(`The outbox "${store._name}" could not store the call`))
    }
  }

  _discard(calls: Call[]): Call[] {
    return calls.filter((call) => {
      const stored = this._calls._withId(call._idempotencyKey)
      if (stored?._maker === 'elsewhere') return false
      this._unstored.delete(call)
      if (stored && this._calls._remove(stored)) this._discardRecord(stored._key)
      return true
    })
  }

  _discardRecord(key: string): void {
    const message: Message = {
      type: 'failed',
      key,
      error: toWire(abortError(this._store._name)),
      isDiscarded: true,
    }
    this._store._skip(key)
    this._peers._post(message)
    // Once more afterwards, for a tab that has opened and read it meanwhile.
    this._store._step(() => this._store._delete(key)).then(() => this._peers._post(message))
  }

  _retryNow(): void {
    this._sender._onRetry()
  }

  /** For logout: drops every call, in this tab and the others, and deletes every record. */
  _clear(): void {
    const stamp = this._store._latestStamp()
    this._forget(stamp)
    this._peers._post({ type: 'cleared', stamp })
    this._store._empty(stamp, true)
  }

  _effectFor(record: OutboxRecord): EffectNode | undefined {
    return this._isOwn(record) ? this._effects.get(record.effect) : undefined
  }

  *_waiting(): Iterable<StoredCall> {
    for (const stored of this._calls._all()) if (this._isOwn(stored._record)) yield stored
  }

  _has(stored: StoredCall): boolean {
    return this._calls._withKey(stored._key) === stored
  }

  _catchUp(): Promise<StoredCall[]> {
    const { _store: store, _logouts: logouts } = this
    const read = async (): Promise<StoredCall[]> => {
      const unfinished = store._unfinishedLogout() ?? -1
      if (unfinished > store._voidUpTo) {
        // What this page has made itself is from after that logout, and has yet to be stored.
        this._abort([...this._calls._all()].filter(({ _key: key }) => stampOf(key) <= unfinished))
        store._setVoidUpTo(unfinished)
        store._empty(unfinished)
      }
      const known = [...this._calls._all()]
      const records = await store._records()
      // Known records are left out, since their calls may have ended during the read.
      const gone = known.filter((stored) => !records.delete(stored._key))
      if (logouts === this._logouts) this._admitAll(records, 'earlier')
      return gone
    }
    return store._step(read).catch((error) => {
      warn(`could not read the outbox "${store._name}"`, error)
      return []
    })
  }

  _storeAgain(calls: StoredCall[]): Promise<void> {
    return this._store._step(async () => {
      for (const stored of calls) {
        stored._noteSent()
        // If the storage refuses, it is sent all the same.
        if (this._has(stored)) await this._store._set(stored._key, stored._text).catch(ignore)
      }
    })
  }

  async _conclude(stored: StoredCall, verdict: Verdict): Promise<void> {
    const { _key: key } = stored
    const call = stored._call as Call
    if (verdict._is === 'interrupted' || verdict._is === 'unauthorised' || !this._calls._remove(stored))
      return
    const at = this._runtime._clock._tick()
    this._store._skip(key)
    if (verdict._is === 'parked') await this._store._step(() => this._park(stored, verdict._error, at))
    else {
      this._peers._post(
        verdict._is === 'success'
          ? { type: 'succeeded', key, result: verdict._result, at }
          : { type: 'failed', key, error: toWire(verdict._error), at },
      )
      // Not behind the other steps: a long burst of calls being stored would hold this one up.
      await this._store._delete(key)
    }
    this._lull._note(this._calls._size)
    if (verdict._is === 'success') call._succeed(verdict._result, at)
    else call._fail(verdict._error, at)
  }

  /** A tab of an earlier release deletes any key that it hears has failed, so a parked call gets a new one. */
  private async _park(
    { _key: key, _record: sent, _call: call }: StoredCall,
    error: Error,
    at: number,
  ): Promise<void> {
    const { _store: store, _logouts: logouts } = this
    const record = { ...sent, parked: toWire(error) }
    const text = writeRecord(record)
    const parkedKey = store._newKey(record.idempotencyKey)
    if (!call?._isCurrent()) return
    try {
      await store._set(parkedKey, text)
    } catch (failure) {
      // The old record stays, so that the next page load tries it again.
      warn(`could not park the outbox record "${key}"`, failure)
      return this._parking._add(key, record, error)
    }
    if (logouts !== this._logouts) return store._delete(parkedKey)
    this._parking._add(parkedKey, record, error)
    await store._delete(key)
    this._peers._post({ type: 'added', key: parkedKey, text })
    this._peers._post({ type: 'failed', key, error: record.parked, at })
  }

  private _readOwner(): unknown {
    return this._ownerOf && (guarded(() => this._ownerOf?.(this._runtime._state())) ?? null)
  }

  private _isOwn({ owner }: OutboxRecord): boolean {
    return owner === undefined || isEqual(owner, this._owner)
  }

  private _followOwner(): void {
    const owner = this._readOwner()
    if (isEqual(owner, this._owner)) return
    this._owner = owner
    this._showWhatMayBe()
    this._sender._resume()
    this._sender._wake()
    this._runtime._flush()
  }

  /** Holds replies until `resuming` has laid its calls over the queries, since one may hold such a call already. */
  private _takeUp(resuming: Promise<unknown>): void {
    resuming.then(this._runtime._beforeWrite._hold()).then(() => this._sender._wake())
  }

  private _admitAll(records: Iterable<[string, string]>, maker: Maker): void {
    const before = this._calls._size
    this._followOwner()
    for (const [key, text] of records) this._admit(key, text, maker)
    // Calls still to be stored will be sent after these, so they show after them too.
    if (this._calls._size > before) moveLast(this._unstored)
  }

  private _admit(key: string, text: string, maker: Maker): void {
    if (!this._store._meet(key) || this._calls._withKey(key) || this._runtime._isDisposed) return
    try {
      const record = readRecord(text)
      if (record.parked) this._admitParked(key, record)
      else this._enlist(new StoredCall(key, text, record, maker))
      if (!this._effects.has(record.effect)) {
        warn(`kept the outbox record "${key}" unsent: no effect "${record.effect}" uses this outbox so far`)
      }
    } catch (error) {
      this._store._skip(key)
      warn(`kept the outbox record "${key}" unsent: ${(error as Error).message}`)
    }
  }

  // Parking and retrying each write a new record and then delete the old, so of two with one idempotency key the later holds.

  private _admitParked(key: string, record: OutboxRecord): void {
    const queued = this._calls._withId(record.idempotencyKey)
    if (this._parking._keyOf(record.idempotencyKey) === key) return
    if (queued && queued._key > key) return void this._store._delete(key)
    this._parking._add(key, record)
    if (queued) this._end({ type: 'failed', key: queued._key, error: record.parked as WireError })
  }

  private _enlist(stored: StoredCall): void {
    const parkedKey = this._parking._keyOf(stored._record.idempotencyKey)
    if (parkedKey && parkedKey > stored._key) return void this._store._delete(stored._key)
    if (parkedKey) {
      stored._noteSent()
      this._parking._remove(parkedKey)
      this._store._skip(parkedKey)
      this._store._delete(parkedKey)
    }
    this._calls._add(stored)
    if (stored._call && !this._isOwn(stored._record)) Call._withdrawAll([stored._call])
    else this._show(stored)
  }

  /** Says whether it was not shown before and is now. */
  private _show(stored: StoredCall): boolean {
    const { input, idempotencyKey } = stored._record
    const node = this._effectFor(stored._record)
    if (!node || stored._isShown) return false
    if (stored._call) stored._call._show()
    else stored._adopt(node._open(input, idempotencyKey))
    stored._call?._noteMayHaveLanded()
    return true
  }

  /** The owner has changed, or an effect has come. */
  private _showWhatMayBe(): void {
    const all = [...this._calls._all()]
    const callsOf = (some: StoredCall[]): Call[] => some.map((stored) => stored._call as Call)
    const others = callsOf(all.filter((stored) => stored._isShown && !this._isOwn(stored._record)))
    Call._withdrawAll(others)
    for (const call of others) call._interrupt(abortError(call._node._name))
    if (all.filter((stored) => this._show(stored)).length) {
      moveLast([...callsOf(all.filter((stored) => stored._isShown)), ...this._unstored])
    }
    this._parking._changed()
  }

  private _hear(message: Message): void {
    const { _store: store, _logouts: logouts } = this
    if (message.type === 'cleared') this._hearOfLogout(message.stamp)
    else if (message.type === 'opened') {
      const own = [...this._calls._all()].filter((stored) => stored._maker === 'here')
      if (own.length) this._peers._post({ type: 'claimed', keys: own.map((stored) => stored._key) })
      this._sender._noteCompany()
      this._takeUp(this._catchUp())
    } else if (message.type === 'added') {
      // It is newer than any logout heard of so far, whatever its tab's clock says.
      store._setVoidUpTo(Math.min(store._voidUpTo, stampOf(message.key) - 1))
      this._sender._noteCompany()
      this._takeUp(
        store._step(
          () => logouts === this._logouts && this._admitAll([[message.key, message.text]], 'elsewhere'),
        ),
      )
    } else store._step(() => this._hearOfCalls(message))
  }

  private _hearOfCalls(message: Message): Promise<void> | undefined {
    if (message.type === 'succeeded' || message.type === 'failed') return this._end(message)
    if (message.type === 'sending') this._calls._withKey(message.key)?._noteSent()
    if (message.type === 'claimed') for (const key of message.keys) this._calls._withKey(key)?._noteClaimed()
  }

  /** A call has ended in another tab, which may close before it has removed the record. */
  private _end(outcome: Outcome): Promise<void> {
    const { key, at } = outcome
    const stored = this._calls._withKey(key)
    const call = stored?._isShown ? stored._call : undefined
    if (at) this._runtime._clock._tick(at)
    this._parking._remove(key)
    if (stored && this._calls._remove(stored)) this._lull._note(this._calls._size)
    if (call && outcome.type === 'succeeded') call._succeed(outcome.result, at)
    else if (call && outcome.type === 'failed' && !outcome.isDiscarded)
      call._fail(fromWire(outcome.error), at)
    else if (stored) {
      this._abort([stored])
      call?._invalidate(this._runtime._clock._tick())
    }
    call?._interrupt(abortError(call._node._name))
    this._sender._noteOutcome()
    return this._store._delete(key)
  }

  private _abort(calls: StoredCall[]): void {
    for (const stored of calls) this._calls._remove(stored)
    Call._abortAll(calls.flatMap((stored) => stored._call ?? []))
  }

  private _forget(stamp: number): void {
    this._store._setVoidUpTo(stamp)
    this._logouts++
    for (const node of this._effects.values()) node._halt()
    this._abort([...this._calls._all()])
    this._unstored.clear()
    this._parking._clear()
    this._lull._end()
    this._sender._noteOutcome()
  }

  /** The tab that logged out may not know of all that this one does, and may be gone before it has deleted any. */
  private _hearOfLogout(stamp: number): void {
    const known = [...this._calls._all()]
    const keys = [...known.map((stored) => stored._key), ...this._parking._keys()]
    this._forget(stamp)
    for (const { _key: key, _maker: maker } of known)
      if (maker === 'here' && stampOf(key) >= stamp) this._discardRecord(key)
    this._store._step(() => Promise.all(keys.map((key) => this._store._delete(key))))
  }

  /** The store has followed another tab's logout, and that tab may not have this outbox. Calls made since then stay. */
  private _followLogout(): void {
    const { _store: store } = this
    const isHeard = store._voidUpTo >= Math.floor(this._runtime._resetAt) - 1
    const stamp = isHeard ? store._voidUpTo : store._latestStamp()
    this._forget(stamp)
    if (!isHeard) store._empty(stamp)
    this._takeUp(this._catchUp())
  }
}
