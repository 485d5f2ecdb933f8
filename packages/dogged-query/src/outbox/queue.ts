import type { Call } from '../effect/call.js'
import { creationsOf } from '../effect/creations.js'
import type { Dispatcher } from '../effect/dispatcher.js'
import type { EffectNode } from '../effect/effect-node.js'
import { REPLY, SET } from '../query/topics.js'
import { followLogout } from '../store/follow-logout.js'
import type { GateNode } from '../store/gate.js'
import type { Runtime } from '../store/runtime.js'
import { sleepOf } from '../store/sleep.js'
import { DISPOSE, LOGOUT } from '../store/topics.js'
import type { Archive } from './archive.js'
import { Backlog } from './backlog.js'
import { deliver, type Verdict } from './delivery.js'
import { Display } from './display.js'
import { conclude, followEnd } from './endings.js'
import type { Ending } from './format.js'
import { type OwnerOf, Ownership } from './ownership.js'
import type { Parts } from './parts.js'
import { type Message, Peers } from './peers.js'
import { Reader } from './reader.js'
import { recordOf } from './record-of.js'
import { Sender } from './sender.js'
import { StoredCall } from './stored-call.js'
import { Writer } from './writer.js'

/**
 * One store's side of an outbox. The storage owns the calls: any tab appends to it, and the tab that has the lock sends,
 * parks and completes. This hears the app, the store and the other tabs, and passes each thing to its part.
 */
export class Queue implements Dispatcher, Parts {
  readonly _runtime: Runtime
  readonly _archive: Archive
  readonly _peers: Peers
  readonly _backlog: Backlog
  readonly _display: Display
  readonly _sender: Sender
  readonly _reader: Reader = new Reader(this)
  readonly _writer: Writer = new Writer(this)
  readonly _ownership: Ownership
  private readonly _firstRead: Promise<void>
  /** For each call that was replaced before it could be stored, whether its successor was. */
  private readonly _successors = new WeakMap<StoredCall, Promise<boolean>>()

  constructor(runtime: Runtime, archive: Archive, ownerOf: OwnerOf | undefined) {
    const { _events: events } = runtime
    this._runtime = runtime
    this._archive = archive
    this._peers = new Peers(archive._name, (message) => this._hear(message))
    this._backlog = new Backlog(this._peers._self, creationsOf(runtime), sleepOf(runtime))
    this._display = new Display(this)
    this._sender = new Sender(this, archive._name)
    this._ownership = new Ownership(this, ownerOf)
    this._firstRead = this._join()

    const stopListening = sleepOf(runtime)._listen(
      () => this._freeze(),
      () => this._thaw(),
    )
    events._on(LOGOUT, (isOwn) => this._logOut(isOwn))
    events._on(REPLY, () => this._checkUnsent())
    events._on(SET, (at, pending) => this._display._noteSet(at, pending))
    events._on(DISPOSE, () => {
      stopListening()
      this._display._abortAll()
      this._sender._stop('closed')
      this._reader._close()
      this._peers._close()
      archive._close()
    })
  }

  _addEffect(node: EffectNode): Dispatcher {
    this._backlog._effects.set(node._name, node)
    if (node._options.creates) this._firstRead.then(creationsOf(this._runtime)._beforeKnown._shut())
    if (this._runtime._isCreated) this._join()
    return this
  }

  _describe(node: EffectNode): object {
    return { parked: this._display._parking._listFor(node) }
  }

  _dispatch(call: Call): Promise<boolean> {
    const { _backlog: backlog, _display: display } = this
    this._ownership._follow()
    // The store's listeners have run, and may have cancelled it or logged out.
    if (!call._isCurrent()) return Promise.resolve(false)
    const stored = new StoredCall(recordOf(this, call), true, call)
    const isReplaced = (other: StoredCall): boolean =>
      other._record.effect === stored._record.effect && other._note.sentAt === undefined
    const replaced = call._node._options.latestWins
      ? [...backlog._lineOf(stored._subject)].filter(isReplaced)
      : []
    display._add(stored)
    this._reviewPresence()
    const isStored = this._writer._append(stored).then((isAppended) => {
      this._reviewIfParked(stored)
      this._sender._resume()
      return this._successors.get(stored) ?? isAppended
    })
    for (const old of replaced) {
      if (old._key === undefined) this._successors.set(old, isStored)
      this._drop(old, { how: 'replaced', at: this._runtime._clock._tick(), by: stored._id })
    }
    this._reviewIfParked(stored)
    return isStored
  }

  _discard(calls: Call[], isNamed?: boolean): Call[] {
    const stored = calls.map((call) => this._backlog._get(call._idempotencyKey))
    this._cancel(stored.flatMap((one) => (one && (isNamed || one._isCancellable) ? one : [])))
    return calls.filter((_call, index) => !stored[index])
  }

  _discardAllOf(node: EffectNode): void {
    const isDiscarded = (stored: StoredCall): boolean =>
      stored._record.effect === node._name && (stored._isCancellable || !!stored._cause)
    this._cancel([...this._backlog._own()].filter(isDiscarded))
    // The storage may not have been read yet.
    const resetAt = this._runtime._clock._tick()
    const isEarlier = (stored: StoredCall): boolean => isDiscarded(stored) && stored._record.madeAt < resetAt
    this._archive._step(() => {
      this._cancel([...this._backlog._own()].filter(isEarlier))
      this._refresh()
    })
  }

  _retryNow(): void {
    this._sender._onRetry()
  }

  _cancel(calls: StoredCall[]): void {
    const at = this._runtime._clock._tick()
    // Last first: the tab that is sending hears of them one by one, and would start on each in turn.
    for (const stored of [...calls].reverse()) this._drop(stored, { how: 'cancelled', at })
    this._runtime._flush()
  }

  _unpark(stored: StoredCall): void {
    this._writer._writeNote(stored, { ...stored._note, parked: undefined })
    this._sender._resume()
    this._refresh()
  }

  _wake(): void {
    this._sender._wake()
  }

  _refresh(): void {
    this._display._review()
    this._reviewPresence()
    this._sender._wake()
    this._runtime._flush()
  }

  _noteShared(calls: StoredCall[], stamp: number): void {
    if (this._sender._turn || !this._peers._takeTurns) return
    for (const stored of calls) stored._share(stamp)
    this._display._moveWindows(calls)
  }

  _catchUp(): Promise<unknown> | undefined {
    return this._peers._takeTurns ? this._reader._read() : undefined
  }

  _endTurn(): void {
    if (this._runtime._isDisposed) return
    const stored = this._backlog._all().filter(({ _key: key, _place: place }) => key && place !== 'memory')
    this._noteShared(stored, this._runtime._clock._tick())
    this._archive._step(() => this._writer._sweep())
  }

  _deliver(stored: StoredCall, call: Call, gate: GateNode, turn: AbortSignal): Promise<Verdict> {
    const { _backlog: backlog } = this
    const { _owner: owner } = backlog
    const logbook = {
      _read: () => stored._note,
      _write: (note: StoredCall['_note']) => this._writer._writeNote(stored, note, turn),
      _hasLostPlace: () => backlog._owner !== owner && backlog._next((other) => !other._isShown) !== stored,
      // An `owner` may read what is not in the store, and then no update tells of a change.
      _check: () => this._ownership._follow() && this._runtime._flush(),
    }
    return deliver(call, this._display._receipts._previous(stored._record), logbook, gate)
  }

  _conclude(stored: StoredCall, verdict: Verdict, turn: AbortSignal): Promise<void> {
    return conclude(this, stored, verdict, turn)
  }

  /** Ends a call that the app no longer wants. */
  private _drop(stored: StoredCall, ending: Ending): void {
    if (stored._isOver || !this._backlog._has(stored)) return
    this._writer._finish(stored, ending)
    this._display._end(stored._key, stored._record, ending)
    this._reviewPresence()
    // The calls of one tick are all dropped before any other is sent.
    Promise.resolve().then(() => this._sender._wake())
  }

  private _reviewIfParked(stored: StoredCall): void {
    if (this._display._hasParked || this._display._parking._lackOf(stored)) this._refresh()
  }

  /** A page runs the callbacks of its own calls for as long as the others can see that it is open. */
  _reviewPresence(): void {
    this._peers._setPresent(this._backlog._madeHere > 0 && !this._sender._isAsleep)
  }

  /** The page before this one may have closed between storing a call and saying so, so the others read too. */
  private _join(): Promise<void> {
    this._peers._post({ type: 'changed' })
    return this._readFirst()
  }

  /** Delays replies until the storage has been read, since one may have the change of a call that is found there. */
  private _readFirst(): Promise<void> {
    return this._reader._read().then(this._runtime._beforeWrite._shut())
  }

  /** A reply surely lacks a call that is still unsent after it came, and without the lock only the storage knows that. */
  private _checkUnsent(): void {
    if (this._sender._turn || !this._peers._takeTurns) return
    const now = this._runtime._clock._last()
    const isInDoubt = ({ _call: call, _note: note, _earliest: earliest }: StoredCall): unknown =>
      call?._changes._patches.size && note.sentAt === undefined && earliest <= now
    if (this._backlog._some(isInDoubt)) this._readFirst()
  }

  private _logOut(isOwn: boolean): void {
    const { _since: session } = this._runtime._session
    if (isOwn) {
      this._archive._erase(session)
      this._peers._post({ type: 'logout', session })
    }
    this._display._clear()
    this._reviewPresence()
    this._readFirst()
  }

  private _freeze(): void {
    this._sender._stop('frozen')
    this._reviewPresence()
  }

  private _thaw(): void {
    if (!this._sender._isAsleep) return
    this._sender._goOn()
    this._reviewPresence()
    this._join()
  }

  private _hear(message: Message): void {
    const { _sender: sender } = this
    if (message.type === 'logout') followLogout(this._runtime, message.session)
    else if (message.type === 'ended') this._archive._step(() => followEnd(this, message))
    else if (!this._peers._takeTurns) return
    else if (message.type === 'changed') {
      sender._noteCompany()
      this._writer._repeatCancels()
      this._readFirst()
    } else if (message.type === 'wanted') {
      if (message.isUrgent) sender._hurry()
      else sender._resume()
    }
  }
}
