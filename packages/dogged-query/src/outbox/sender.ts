import { ConnectionNode, type ConnectionUser } from '../connection/connection-node.js'
import type { Call } from '../effect/call.js'
import { abortError, ignore } from '../platform/errors.js'
import { startTimer } from '../platform/timer.js'
import type { GateNode } from '../store/gate.js'
import { deliver, type Verdict } from './delivery.js'
import { catchUp, storeAgain } from './intake.js'
import { conclude } from './outcomes.js'
import type { Parts } from './parts.js'
import type { StoredCall } from './stored-call.js'

/** How long a call whose record has gone waits for word of its outcome from the tab that sent it, in ms. */
const OUTCOME_GRACE = 1000
/** How long a tab that lacks an effect leaves the lock for one that has it, in ms. */
const HAND_OVER = 100

/** Sends an outbox's calls one at a time, whenever this tab has the lock. */
export class Sender implements ConnectionUser {
  /** For effects that name no connection. */
  readonly _connection: ConnectionNode
  private readonly _parts: Parts
  /** `owner` may read what is not in the store, and then no update tells of a change. */
  private readonly _checkOwner: () => void
  /** The effects that no open tab has been found to have. */
  private readonly _absent = new Set<string>()
  /** The call for which the lock was last left to others. */
  private _handedOver: StoredCall | undefined
  /** Aborting it gives up the lock, or the place in its queue. */
  private _turn: AbortController | undefined
  private _sending: Call | undefined
  /** The gate of the first call. */
  private _gate: GateNode | undefined
  /** Has the present wait see whether it is over. */
  private _reviewWait: () => void = ignore
  /** Why it sends nothing, if so. */
  private _halt: 'unauthorised' | 'frozen' | 'closed' | undefined

  constructor(parts: Parts, checkOwner: () => void) {
    this._connection = new ConnectionNode(parts._runtime, parts._store._name, {})
    this._parts = parts
    this._checkOwner = checkOwner
  }

  /** There may be something to send. */
  async _wake(): Promise<void> {
    const { _backlog: backlog, _peers: peers } = this._parts
    if (this._turn) return
    for (let first = backlog._firstShown(); first && !this._halt; first = backlog._firstShown()) {
      this._turn = new AbortController()
      const { signal } = this._turn
      this._listenToGateOf(first)
      await peers._exclusively(signal, () => this._takeTurn(signal))
      const passed = this._handedOver
      if (passed && backlog._firstShown())
        await this._waitWhile(() => !signal.aborted && backlog._calls._has(passed), HAND_OVER)
    }
    this._turn = undefined
    if (this._halt !== 'unauthorised') this._useGate(undefined)
  }

  /** A call has ended in another tab. */
  _noteOutcome(): void {
    this._reviewWait()
    this._resume()
  }

  /** A tab has opened or made a call. It may have an effect which this one lacks, and it cannot send while this does. */
  _noteCompany(): void {
    this._absent.clear()
    this._handedOver = undefined
    if (this._sending && this._gate?._hasStopped()) this._gate._retryNow()
    this._resume()
  }

  /** There may be something to send, and the session may be good again. */
  _resume(): void {
    this._goOnFrom('unauthorised')
    this._wake()
  }

  /** The app, in this tab or another, wants a try at once. */
  _hurry(): void {
    this._sending?._skipWait()
    this._resume()
  }

  _onRetry(): void {
    if (!this._sending) this._parts._peers._post({ type: 'retry' })
    this._hurry()
  }

  _onRenewal(): void {
    this._resume()
  }

  _freeze(): void {
    this._stop('frozen')
  }

  /** Says whether it was frozen. */
  _thaw(): boolean {
    return this._goOnFrom('frozen')
  }

  _close(): void {
    this._stop('closed')
    this._useGate(undefined)
  }

  private _goOnFrom(halt: Sender['_halt']): boolean {
    if (this._halt !== halt) return false
    this._halt = this._handedOver = undefined
    this._absent.clear()
    for (const call of this._shownCalls()) if (call._progress._failure) call._reportQueued()
    return true
  }

  private _stop(halt: Sender['_halt']): void {
    this._halt = halt
    this._turn?.abort()
    this._reviewWait()
    this._sending?._interrupt(abortError(this._sending._node._name))
    this._sending = undefined
  }

  /** Has each call say that the queue is paused and why. The one that met the 401 makes the event. */
  private _pause(failure: Error, first: Call): void {
    this._halt = 'unauthorised'
    for (const call of this._shownCalls())
      call._report({ _phase: 'paused', _failure: failure, _blockedBy: undefined }, call === first)
  }

  private _shownCalls(): Call[] {
    return [...this._parts._backlog._waiting()].flatMap((stored) =>
      stored._isShown ? (stored._call as Call) : [],
    )
  }

  private _waitWhile(isWaiting: () => unknown, longest: number): Promise<void> {
    return new Promise((resolve) => {
      const end = (): void => {
        this._reviewWait = ignore
        cancel()
        resolve()
      }
      const cancel = startTimer(end, longest)
      this._reviewWait = () => isWaiting() || end()
      this._reviewWait()
    })
  }

  private async _takeTurn(signal: AbortSignal): Promise<void> {
    if (this._parts._peers._mayExist) await this._checkRecords(signal)
    while (!signal.aborted && !this._halt) {
      this._checkOwner()
      const stored = this._next()
      if (!stored) return
      if (stored._whereabouts !== 'found') await this._checkRecords(signal)
      else await conclude(this._parts, stored, await this._send(stored, signal))
    }
  }

  /** A record that is gone is no proof of success. If no tab says how its call ended, it is stored and sent again. */
  private async _checkRecords(signal: AbortSignal): Promise<void> {
    const { _calls: calls } = this._parts._backlog
    await catchUp(this._parts)
    const gone = [...calls._all()].filter((stored) => stored._whereabouts === 'gone')
    const isUnheardOf = (): boolean => !signal.aborted && gone.some((stored) => calls._has(stored))
    if (isUnheardOf()) await this._waitWhile(isUnheardOf, OUTCOME_GRACE)
    if (isUnheardOf()) await storeAgain(this._parts, gone)
  }

  /** Gives nothing if the first call is for another tab to send. */
  private _next(): StoredCall | undefined {
    const { _backlog: backlog, _peers: peers } = this._parts
    for (const stored of backlog._waiting()) {
      const { effect } = stored._record
      if (stored._isShown) {
        this._handedOver = undefined
        return stored
      }
      if (!peers._mayExist || this._absent.has(effect)) continue
      if (stored !== this._handedOver) {
        this._handedOver = stored
        peers._post({ type: 'passing', key: stored._key })
        return
      }
      // Locks are granted in turn, so every tab that could have sent it has had its chance.
      this._absent.add(effect)
    }
  }

  private async _send(stored: StoredCall, signal: AbortSignal): Promise<Verdict> {
    const { _peers: peers } = this._parts
    const call = stored._call as Call
    let verdict: Verdict
    this._sending = call
    if (peers._mayBeSilent) stored._noteSent()
    peers._post({ type: 'sending', key: stored._key })
    try {
      verdict = await deliver(call, stored, this._useGateOf(call), this._checkOwner)
    } catch (error) {
      verdict = { _is: 'parked', _error: error as Error }
    }
    // By now a later turn may be sending.
    if (signal.aborted) return verdict
    this._sending = undefined
    if (verdict._is === 'unauthorised') this._pause(verdict._error, call)
    return verdict
  }

  /** So that the `retryNow()` of a connection reaches the tab that has the lock. */
  private _listenToGateOf({ _call: call }: StoredCall): void {
    try {
      this._useGateOf(call as Call)
    } catch {
      // The call fails with this error when its turn comes.
    }
  }

  private _useGateOf(call: Call): GateNode {
    const gate = call._node._gate() ?? this._connection
    this._useGate(gate)
    return gate
  }

  private _useGate(gate: GateNode | undefined): void {
    this._gate?._removeUser(this)
    this._gate = gate
    gate?._addUser(this)
  }
}
