import { ConnectionNode } from '../connection/connection-node.js'
import type { Call } from '../effect/call.js'
import type { EffectNode } from '../effect/effect-node.js'
import { warn } from '../platform/errors.js'
import { Relay } from '../retry/relay.js'
import type { Runtime } from '../store/runtime.js'
import { DISPOSE } from '../store/topics.js'
import { moveLast } from './move-last.js'
import { type Message, outcomeMessage, Peers, resultOf } from './peers.js'
import { readRecord, recordKey, stampOf, writeRecord } from './record.js'
import { byKey, RecordStore } from './record-store.js'
import type { OutboxStorage } from './storage.js'

/** How long a call whose record has gone waits for word of its outcome from the tab that sent it, in ms. */
const OUTCOME_GRACE = 1000

const settle = (call: Call, isSuccess: boolean, result: unknown): void =>
  isSuccess ? call._succeed(result) : call._fail(result as Error)

/** One store's view of an outbox: the stored calls, which the tab that holds the lock sends in order. */
export class Queue {
  readonly _runtime: Runtime
  readonly _name: string
  readonly _store: RecordStore
  readonly _peers: Peers
  /** For effects that name no connection. */
  readonly _connection: ConnectionNode
  _effects = new Map<string, EffectNode>()
  /** By storage key, in the order of sending. */
  _calls = new Map<string, Call>()
  _unstored = new Set<Call>()
  /** Calls that another tab has sent, by storage key. */
  _unheard = new Map<string, Call>()
  _greatestKey = ''
  _lastStamp = 0
  /** Counts logouts, so that what was read before one is not resumed after it. */
  _clearings = 0
  /** Records up to this stamp date from before a logout, and may still be waiting to be deleted. */
  _clearedStamp = -1
  _isSending?: boolean

  constructor(runtime: Runtime, name: string, storage: OutboxStorage) {
    this._runtime = runtime
    this._name = name
    this._connection = new ConnectionNode(runtime, name, {})
    this._peers = new Peers(name, (message) => this._hear(message))
    // The page before this one may have closed between storing a call and announcing it.
    this._peers._post({ type: 'opened' })
    // Resumed changes are laid over the keys that the restored state gives.
    this._store = new RecordStore(
      name,
      storage,
      Promise.resolve().then(() => runtime._beforeFetch._wait()),
    )
    this._takeUp(this._catchUp())
    runtime._events._on(DISPOSE, () => this._peers._close())
  }

  /** Holds replies until `resuming` has laid its calls over the queries, since one may hold such a call already. */
  _takeUp(resuming: Promise<unknown>): void {
    resuming.then(this._runtime._beforeWrite._hold()).then(() => this._sendAll())
  }

  /** Takes up the stored calls that this tab does not know, and gives the keys of those no longer stored. */
  _catchUp(): Promise<string[]> {
    const clearings = this._clearings
    return this._store
      ._step(async () => {
        const known = [...this._calls.keys()]
        const records = await this._store._records()
        // Known records are left out, since their calls may have ended during the read.
        const gone = known.filter((key) => !records.delete(key))
        if (clearings === this._clearings) this._resumeAll(records)
        return gone
      })
      .catch((error) => {
        warn(`could not read the outbox "${this._name}"`, error)
        return []
      })
  }

  _resumeAll(records: Iterable<[string, string]>): void {
    const known = this._calls.size
    for (const [key, text] of records) this._resume(key, text)
    // Calls still to be stored will be sent after these, so they show after them too.
    if (this._calls.size > known) moveLast(this._unstored)
  }

  _resume(key: string, text: string): void {
    if (this._calls.has(key) || this._store._skipped.has(key) || this._runtime._isDisposed) return
    if (stampOf(key) <= this._clearedStamp) return
    try {
      const { effect, input, idempotencyKey } = readRecord(text)
      const node = this._effects.get(effect)
      if (!node) throw new Error(`no effect "${effect}" uses this outbox`)
      const call = node._open(input, idempotencyKey)
      call._noteMayHaveLanded()
      this._enlist(key, call)
    } catch (error) {
      this._store._skipped.add(key)
      warn(`kept the outbox record "${key}" unsent: ${(error as Error).message}`)
    }
  }

  _enlist(key: string, call: Call): void {
    this._calls.set(key, call)
    this._lastStamp = Math.max(this._lastStamp, stampOf(key))
    if (key > this._greatestKey) this._greatestKey = key
    else this._calls = new Map([...this._calls].sort(byKey))
  }

  _addEffect(node: EffectNode): void {
    this._effects.set(node._name, node)
  }

  async _dispatch(call: Call): Promise<void> {
    const clearings = this._clearings
    try {
      const text = writeRecord(call._node._name, call._input, call._idempotencyKey)
      this._unstored.add(call)
      await this._store._step(async () => {
        this._unstored.delete(call)
        if (clearings !== this._clearings) return
        // Never before a record that is already there, even if the clock has been set back.
        const key = recordKey(this._name, Math.max(Date.now(), this._lastStamp + 1), call._idempotencyKey)
        await this._store._storage.set(key, text)
        // The tab that logged out may have emptied the storage just before this arrived.
        if (clearings !== this._clearings) return this._store._delete(key)
        if (!call._isCurrent()) return
        // From here on another tab may send it at any time.
        if (this._peers._locks) call._noteMayHaveLanded()
        this._enlist(key, call)
        this._peers._post({ type: 'added', key, text })
      })
      this._sendAll()
    } catch (error) {
      call._fail((error as Error) ?? new Error(`The outbox "${this._name}" could not store the call`))
    }
  }

  async _sendAll(): Promise<void> {
    if (this._isSending) return
    this._isSending = true
    while (this._calls.size && !this._runtime._isDisposed) {
      await this._peers._exclusively(async () => {
        if (this._peers._locks) for (const key of await this._catchUp()) this._awaitOutcome(key)
        while (this._calls.size && !this._runtime._isDisposed) await this._sendFirst()
      })
    }
    this._isSending = false
  }

  async _sendFirst(): Promise<void> {
    const [key, call] = this._calls.entries().next().value as [string, Call]
    let isSuccess = true
    const relay = new Relay({ _outagesAreFree: true }, 'auto', [call])
    call._promise.then(
      () => relay._remove(call),
      (reason) => relay._remove(call, reason),
    )
    call._waitFor(() => ({ _skip: () => relay._skipWait() }))
    // Sending again is safe, so the defaults are those of a query.
    const result = await call
      ._send(relay, { retry: 5, timeout: 30_000, ...call._node._options }, this._connection)
      .catch((error) => {
        isSuccess = false
        return error
      })
    if (call._isCurrent()) {
      this._peers._post(outcomeMessage(key, isSuccess, result))
      // Not behind the other steps: a long burst of calls being stored would hold this one up.
      await this._store._delete(key)
    }
    this._calls.delete(key)
    settle(call, isSuccess, result)
  }

  /** Another tab has sent this call. If that tab closed before it said how that went, it counts as a success. */
  _awaitOutcome(key: string): void {
    const call = this._calls.get(key)
    if (!call) return
    this._calls.delete(key)
    this._unheard.set(key, call)
    call._sleep(OUTCOME_GRACE).then(() => this._hear({ type: 'succeeded', key }))
  }

  _hear(message: Message): void {
    if (message.type === 'cleared') this._forget(message.stamp)
    else if (message.type === 'opened') this._takeUp(this._catchUp())
    else if (message.type === 'added') {
      // It is newer than any logout heard of so far, whatever its tab's clock says.
      this._clearedStamp = Math.min(this._clearedStamp, stampOf(message.key) - 1)
      const clearings = this._clearings
      this._takeUp(
        this._store._step(
          () => clearings === this._clearings && this._resumeAll([[message.key, message.text]]),
        ),
      )
    } else if (message.type === 'succeeded' || message.type === 'failed') {
      this._store._step(() => {
        const { key } = message
        const call = this._calls.get(key) ?? this._unheard.get(key)
        this._calls.delete(key)
        this._unheard.delete(key)
        if (call) settle(call, message.type === 'succeeded', resultOf(message))
        call?._skipWait()
        // The sender may close before it has removed the record.
        return this._store._delete(key)
      })
    }
  }

  _forget(stamp: number): void {
    this._clearedStamp = stamp
    this._lastStamp = Math.max(this._lastStamp, stamp)
    this._clearings++
    for (const node of this._effects.values()) node._halt()
    this._calls.clear()
    this._unheard.clear()
  }

  /** For logout: drops every queued call, in this tab and the others, and deletes every record. */
  _clear(): void {
    const stamp = Math.max(Date.now(), this._lastStamp)
    this._forget(stamp)
    this._peers._post({ type: 'cleared', stamp })
    this._store._empty()
  }
}
