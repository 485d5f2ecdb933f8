import { ConnectionNode } from '../connection/connection-node.js'
import type { Call } from '../effect/call.js'
import { abortError, ignore } from '../platform/errors.js'
import { onFreezeAndThaw } from '../platform/page.js'
import { startTimer } from '../platform/timer.js'
import type { GateNode, GateUser } from '../store/gate.js'
import type { Runtime } from '../store/runtime.js'
import { deliver, type Verdict } from './delivery.js'
import type { Peers } from './peers.js'
import type { StoredCall } from './stored-call.js'

/** How long a call whose record has gone waits for word of its outcome from the tab that sent it, in ms. */
const OUTCOME_GRACE = 1000
/** How long a tab that lacks an effect leaves the lock for one that has it, in ms. */
const HAND_OVER = 100

/** What the sender needs of its queue. */
export interface SenderHost {
  /** The present user's calls, in order. */
  _waiting(): Iterable<StoredCall>
  _has(stored: StoredCall): boolean
  /** Reads the storage again, and gives the calls that are no longer in it. */
  _catchUp(): Promise<StoredCall[]>
  _storeAgain(calls: StoredCall[]): Promise<void>
  _conclude(stored: StoredCall, verdict: Verdict): Promise<void>
}

/** Sends a queue's calls one at a time, whenever this tab has the lock. */
export class Sender implements GateUser {
  /** For effects that name no connection. */
  readonly _connection: ConnectionNode
  private readonly _host: SenderHost
  private readonly _peers: Peers
  private readonly _stopListening: () => void
  /** The effects that no open tab has been found to have. */
  private readonly _absent = new Set<string>()
  /** The call for which the lock was last left to others. */
  private _handedOver: StoredCall | undefined
  /** Aborting it gives up the lock, or the place in its queue. */
  private _turn: AbortController | undefined
  private _sending: Call | undefined
  /** The gate of the call that is being sent or is paused. */
  private _gate: GateNode | undefined
  private _endWait: () => void = ignore
  /** Why it sends nothing, if so. */
  private _halt: 'unauthorised' | 'frozen' | 'closed' | undefined

  constructor(runtime: Runtime, name: string, host: SenderHost, peers: Peers) {
    this._connection = new ConnectionNode(runtime, name, {})
    this._host = host
    this._peers = peers
    const thaw = (): void => this._goOnFrom('frozen')
    this._stopListening = peers._mayExist ? onFreezeAndThaw(() => this._stop('frozen'), thaw) : ignore
  }

  /** There may be something to send. */
  async _wake(): Promise<void> {
    if (this._turn) return
    while (!this._halt && this._hasWork()) {
      this._turn = new AbortController()
      const { signal } = this._turn
      await this._peers._exclusively(signal, () => this._takeTurn(signal))
      if (this._handedOver && !signal.aborted && this._hasWork()) await this._wait(HAND_OVER)
    }
    this._turn = undefined
  }

  /** A call has ended in another tab. */
  _noteOutcome(): void {
    this._endWait()
    this._resume()
  }

  /** A tab may have come that has an effect which this one lacks. */
  _noteCompany(): void {
    this._absent.clear()
  }

  /** The session may be good again. */
  _resume(): void {
    this._goOnFrom('unauthorised')
  }

  _onRetry(): void {
    this._sending?._skipWait()
    this._resume()
  }

  _close(): void {
    this._stop('closed')
    this._stopListening()
    this._useGate(undefined)
  }

  private _goOnFrom(halt: Sender['_halt']): void {
    if (this._halt !== halt) return
    this._halt = undefined
    this._useGate(undefined)
    this._reportToAll(undefined)
    this._wake()
  }

  private _stop(halt: Sender['_halt']): void {
    this._halt = halt
    this._turn?.abort()
    this._endWait()
    this._sending?._interrupt(abortError(this._sending._node._name))
    this._sending = undefined
  }

  private _hasWork(): boolean {
    for (const stored of this._host._waiting()) if (stored._isShown) return true
    return false
  }

  private _wait(delay: number): Promise<void> {
    return new Promise((resolve) => {
      const cancel = startTimer(resolve, delay)
      this._endWait = () => {
        cancel()
        resolve()
      }
    })
  }

  private async _takeTurn(signal: AbortSignal): Promise<void> {
    if (this._peers._mayExist) await this._accountFor(await this._host._catchUp(), signal)
    while (!signal.aborted && !this._halt) {
      const stored = this._next()
      if (!stored) return
      await this._send(stored, signal)
    }
  }

  /** A record that is gone is no proof of success. If no tab says how its call ended, it is stored and sent again. */
  private async _accountFor(gone: StoredCall[], signal: AbortSignal): Promise<void> {
    const unheardOf = (): StoredCall[] =>
      signal.aborted ? [] : gone.filter((stored) => this._host._has(stored))
    const deadline = Date.now() + OUTCOME_GRACE
    while (unheardOf().length && Date.now() < deadline)
      await this._wait(Math.min(deadline - Date.now(), OUTCOME_GRACE))
    if (unheardOf().length) await this._host._storeAgain(unheardOf())
  }

  /** Gives nothing if the first call is for another tab to send. */
  private _next(): StoredCall | undefined {
    for (const stored of this._host._waiting()) {
      const { effect } = stored._record
      if (stored._isShown) {
        this._handedOver = undefined
        return stored
      }
      if (!this._peers._mayExist || this._absent.has(effect)) continue
      if (stored !== this._handedOver) {
        this._handedOver = stored
        return
      }
      // Locks are granted in turn, so every tab that could have sent it has had its chance.
      this._absent.add(effect)
    }
  }

  private async _send(stored: StoredCall, signal: AbortSignal): Promise<void> {
    const call = stored._call as Call
    let verdict: Verdict
    this._sending = call
    this._peers._post({ type: 'sending', key: stored._key })
    try {
      const gate = call._node._gate() ?? this._connection
      this._useGate(gate)
      verdict = await deliver(call, stored, gate)
    } catch (error) {
      verdict = { _is: 'parked', _error: error as Error }
    }
    // By now a later turn may be sending.
    if (signal.aborted) return this._host._conclude(stored, verdict)
    this._sending = undefined
    if (verdict._is === 'unauthorised') {
      this._halt = 'unauthorised'
      this._reportToAll(verdict._error, call)
      return
    }
    this._useGate(undefined)
    await this._host._conclude(stored, verdict)
  }

  private _useGate(gate: GateNode | undefined): void {
    this._gate?._removeUser(this)
    this._gate = gate
    gate?._addUser(this)
  }

  /** Has each call say that the queue is paused and why, or that it no longer is. One of them makes the event. */
  private _reportToAll(failure: Error | undefined, first?: Call): void {
    for (const { _call: call } of this._host._waiting()) {
      if (!call?._isPending || !(failure ?? call._progress._failure)) continue
      call._report(
        { _phase: failure ? 'paused' : 'loading', _failure: failure, _blockedBy: undefined },
        call === first,
      )
    }
  }
}
