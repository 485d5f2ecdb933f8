import type { Call } from '../effect/call.js'
import type { Dispatcher } from '../effect/dispatcher.js'
import type { EffectNode } from '../effect/effect-node.js'
import { ignore } from '../platform/errors.js'
import { onFreezeAndThaw } from '../platform/page.js'
import type { Runtime } from '../store/runtime.js'
import { DISPOSE, RESET, UPDATE } from '../store/topics.js'
import { Backlog, type OwnerOf } from './backlog.js'
import { admitAll, catchUp, storeCall } from './intake.js'
import { dropUpTo, followLogout, hearOfLogout, logOut } from './logout.js'
import { discardRecord, followOutcome } from './outcomes.js'
import type { Parts } from './parts.js'
import { type Message, type Outcome, Peers } from './peers.js'
import type { RecordStore } from './record-store.js'
import { Sender } from './sender.js'

/** One store's side of an outbox. It hears the app, the store and the other tabs, and passes each thing to its part. */
export class Queue implements Dispatcher, Parts {
  readonly _runtime: Runtime
  readonly _store: RecordStore
  readonly _backlog: Backlog
  readonly _peers: Peers
  readonly _sender: Sender
  /** By key, the outcomes that other tabs have told of, until their turn with the storage. */
  private readonly _heard = new Map<string, Outcome>()
  /** The same for the keys that they have stored. A read may find one first, and take it for an earlier page's. */
  private readonly _announced = new Set<string>()

  constructor(runtime: Runtime, store: RecordStore, ownerOf: OwnerOf | undefined) {
    const { _events: events } = runtime
    this._runtime = runtime
    this._store = store
    this._backlog = new Backlog(runtime, ownerOf, (key) => discardRecord(this, key))
    this._peers = new Peers(store._name, (message) => this._hear(message))
    this._sender = new Sender(this, () => this._followOwner())
    const thaw = (): unknown => this._sender._thaw() && this._join()
    const stopListening = this._peers._mayExist ? onFreezeAndThaw(() => this._sender._freeze(), thaw) : ignore

    store._step(() => this._followOwner())
    this._join()
    if (ownerOf) events._on(UPDATE, () => this._followOwner())
    events._on(RESET, (cause) => {
      if (cause === 'tab') {
        followLogout(this)
        this._takeUp(catchUp(this))
      } else logOut(this)
      this._sender._noteOutcome()
    })
    events._on(DISPOSE, () => {
      stopListening()
      this._backlog._close()
      this._sender._close()
      this._peers._close()
    })
  }

  _addEffect(node: EffectNode): Dispatcher {
    this._backlog._addEffect(node)
    if (this._runtime._isCreated) {
      this._peers._post({ type: 'opened' })
      this._takeUp(this._store._step(() => this._backlog._showWhatMayBe()))
    }
    return this
  }

  _describe(node: EffectNode): object {
    return { parked: this._backlog._parking._listFor(node) }
  }

  async _dispatch(call: Call): Promise<void> {
    try {
      await storeCall(this, call)
      this._sender._resume()
    } catch (error) {
      this._backlog._removeUnstored(call)
      call._fail((error as Error) ?? new Error(`The outbox "${this._store._name}" could not store the call`))
    }
  }

  _discard(calls: Call[]): Call[] {
    const { _backlog: backlog } = this
    // Last first: the tab that is sending hears of them one by one, and would start on each in turn.
    return [...calls]
      .reverse()
      .filter((call) => {
        if (backlog._removeUnstored(call)) return true
        const stored = backlog._calls._withId(call._idempotencyKey)
        if (stored && (stored._maker === 'elsewhere' || this._announced.has(stored._key))) return false
        if (stored && backlog._calls._remove(stored)) discardRecord(this, stored._key)
        return true
      })
      .reverse()
  }

  _discardAllOf(node: EffectNode): void {
    const { _backlog: backlog } = this
    const discardStored = (): void => {
      const calls = [...backlog._waiting()].filter((stored) => stored._record.effect === node._name)
      backlog._abort(calls)
      for (const { _key: key } of calls.reverse()) discardRecord(this, key)
      for (const parked of backlog._parking._listFor(node)) parked.discard()
    }
    backlog._removeUnstoredOf(node)
    discardStored()
    // The storage may not have been read yet.
    this._store._step(discardStored)
  }

  _retryNow(): void {
    this._sender._onRetry()
  }

  /** The page before this one may have closed between storing a call and announcing it, so the others read again too. */
  private _join(): void {
    this._peers._post({ type: 'opened' })
    this._takeUp(catchUp(this))
  }

  /** Holds replies until `resuming` has laid its calls over the queries, since one may hold such a call already. */
  private _takeUp(resuming: Promise<unknown>): void {
    resuming.then(this._runtime._beforeWrite._hold()).then(() => this._sender._wake())
  }

  private _followOwner(): void {
    if (!this._backlog._followOwner()) return
    this._sender._resume()
    this._runtime._flush()
  }

  private _followHeard(key: string): Promise<void> | undefined {
    const outcome = this._heard.get(key)
    if (!outcome) return
    this._heard.delete(key)
    const deleting = followOutcome(this, outcome)
    this._sender._noteOutcome()
    return deleting
  }

  private _hear(message: Message): void {
    const { _backlog: backlog, _store: store, _sender: sender } = this
    const { _calls: calls, _logouts: logouts } = backlog
    switch (message.type) {
      case 'opened': {
        const own = [...calls._all()].filter((stored) => stored._maker === 'here')
        if (own.length) this._peers._post({ type: 'claimed', keys: own.map((stored) => stored._key) })
        if (store._voidUpTo >= 0) this._peers._post({ type: 'voided', stamp: store._voidUpTo })
        sender._noteCompany()
        this._takeUp(catchUp(this))
        break
      }
      case 'added': {
        const record: [string, string] = [message.key, message.text]
        store._unvoid(message.key)
        this._announced.add(message.key)
        sender._noteCompany()
        const admit = (): unknown => {
          this._announced.delete(message.key)
          if (logouts === backlog._logouts) admitAll(this, [record], 'elsewhere')
          // A call that is known to be over ends in the same update, so that its change is never shown anew.
          return this._followHeard(message.key)
        }
        this._takeUp(store._step(admit))
        break
      }
      case 'voided':
        dropUpTo(this, message.stamp, true)
        break
      case 'claimed':
        store._step(() => message.keys.map((key) => calls._withKey(key)?._noteClaimed()))
        break
      case 'sending':
        store._step(() => calls._withKey(message.key)?._noteSent())
        break
      case 'succeeded':
      case 'failed':
        this._heard.set(message.key, message)
        store._step(() => this._followHeard(message.key))
        break
      case 'passing':
        if (calls._withKey(message.key)?._isShown) sender._resume()
        break
      case 'retry':
        sender._hurry()
        break
      case 'cleared':
        if (hearOfLogout(this, message.stamp)) this._takeUp(catchUp(this))
        sender._noteOutcome()
    }
  }
}
