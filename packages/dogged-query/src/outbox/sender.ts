import { ConnectionNode, type ConnectionUser } from '../connection/connection-node.js'
import type { Call } from '../effect/call.js'
import { abortError, ignore } from '../platform/errors.js'
import { takeLock } from '../platform/locks.js'
import { startTimer } from '../platform/timer.js'
import type { GateNode } from '../store/gate.js'
import type { Runtime } from '../store/runtime.js'
import type { Archive } from './archive.js'
import type { Backlog } from './backlog.js'
import type { Verdict } from './delivery.js'
import type { Peers } from './peers.js'
import type { StoredCall } from './stored-call.js'

/** How long a tab that lacks an effect leaves the lock for one that has it, in ms. */
const HAND_OVER = 100

export interface SenderHost {
  readonly _runtime: Runtime
  readonly _archive: Archive
  readonly _backlog: Backlog
  readonly _peers: Peers
  /** Reads the storage, if other tabs may have changed it. */
  _catchUp(): Promise<unknown> | undefined
  _endTurn(): void
  _deliver(stored: StoredCall, call: Call, gate: GateNode, turn: AbortSignal): Promise<Verdict>
  _conclude(stored: StoredCall, verdict: Verdict, turn: AbortSignal): Promise<void>
}

/** Asks for the lock whenever this tab has a call to send, and while it has the lock sends them one at a time. */
export class Sender implements ConnectionUser {
  /** For effects that name no connection. */
  readonly _connection: ConnectionNode
  /** Set while this tab has the lock, and so no other sends. */
  _turn: AbortSignal | undefined
  private readonly _host: SenderHost
  /** The effects that no open tab has been found to have. */
  private readonly _absent = new Set<string>()
  /** The call for which the lock was last left to others. */
  private _offered: StoredCall | undefined
  /** Aborting it gives up the lock, or the place in its queue. */
  private _claim: AbortController | undefined
  private _sending: Call | undefined
  /** The gate of the first call. */
  private _gate: GateNode | undefined
  private _cancelTimer: () => void = ignore
  /** Why it sends nothing, if so. */
  private _halt: 'offering' | 'unauthorised' | 'frozen' | 'closed' | undefined

  constructor(host: SenderHost, name: string) {
    this._connection = new ConnectionNode(host._runtime, name, {})
    this._host = host
  }

  get _isAsleep(): boolean {
    return this._halt === 'frozen' || this._halt === 'closed'
  }

  /** There may be something to send. */
  _wake(): void {
    if (this._claim || this._halt) return
    const first = this._host._backlog._next((stored) => !stored._isShown)?._call
    if (!first) {
      this._useGate(undefined)
      return
    }
    const claim = new AbortController()
    this._claim = claim
    this._listenToGateOf(first)
    takeLock(this._host._peers._lock, claim.signal, () => this._takeTurn(claim))
  }

  /** There may be something to send, and the session may be good again. */
  _resume(): void {
    if (this._halt === 'unauthorised') this._goOn()
    this._wake()
  }

  /** Another tab has opened or made a call. It may have an effect that this one lacks, and cannot send while this does. */
  _noteCompany(): void {
    this._absent.clear()
    if (this._sending && this._gate?._hasStopped()) this._gate._retryNow()
  }

  /** A call has ended in another tab. */
  _noteEnd(): void {
    if (this._halt === 'offering' && this._offered && !this._host._backlog._has(this._offered)) this._goOn()
    this._resume()
  }

  /** The app, in this tab or another, wants a try at once. */
  _hurry(): void {
    this._sending?._skipWait()
    this._resume()
  }

  _onRetry(): void {
    if (!this._sending) this._host._peers._post({ type: 'wanted', isUrgent: true })
    this._hurry()
  }

  _onRenewal(): void {
    this._resume()
  }

  _stop(halt: 'frozen' | 'closed'): void {
    this._release(halt)
    this._sending?._interrupt(abortError(this._sending._node._name))
    this._sending = undefined
    if (halt === 'closed') this._useGate(undefined)
  }

  /** Ends a halt. */
  _goOn(): void {
    this._cancelTimer()
    this._halt = this._offered = undefined
    this._absent.clear()
    for (const call of this._shownCalls()) if (call._progress._failure) call._reportQueued()
  }

  private _release(halt: Sender['_halt']): void {
    const hadLock = !!this._turn
    this._cancelTimer()
    this._claim?.abort()
    this._halt = halt
    this._claim = this._turn = undefined
    if (hadLock) this._host._endTurn()
  }

  private async _takeTurn({ signal }: AbortController): Promise<void> {
    const { _host: host } = this
    const isForAnotherTab = ({ _record: record, _dueAt: dueAt }: StoredCall): boolean =>
      host._peers._takeTurns && !this._absent.has(record.effect) && dueAt <= host._runtime._clock._tick()
    const isPassedOver = (stored: StoredCall): boolean => !stored._isShown && !isForAnotherTab(stored)
    const next = (): StoredCall | undefined => (this._halt ? undefined : host._backlog._next(isPassedOver))
    this._turn = signal
    let readAt = host._runtime._clock._tick()
    await host._catchUp()
    while (!signal.aborted) {
      let stored = next()
      if (!stored) {
        // The next tab must find in the storage all that has happened here, and nothing of it may land later.
        await host._archive._step(ignore)
        if (signal.aborted) break
        stored = next()
      }
      if (stored && readAt < stored._record.madeAt && stored._seenAt <= stored._record.madeAt) {
        // Another tab may have stored an earlier call, and closed before it could say so.
        readAt = host._runtime._clock._tick()
        await host._catchUp()
      } else if (stored?._call && stored._isShown) await this._send(stored, stored._call, signal)
      else if (stored) this._offer(stored)
      else this._release(this._halt)
    }
    this._wake()
  }

  /** Locks are granted in turn, so when this tab has the lock again, every tab that has the effect has had its chance. */
  private _offer(stored: StoredCall): void {
    if (stored === this._offered) {
      this._absent.add(stored._record.effect)
      this._offered = undefined
      return
    }
    this._offered = stored
    this._release('offering')
    this._host._peers._post({ type: 'wanted' })
    this._cancelTimer = startTimer(() => {
      this._halt = undefined
      this._wake()
    }, HAND_OVER)
  }

  private async _send(stored: StoredCall, call: Call, turn: AbortSignal): Promise<void> {
    let verdict: Verdict
    this._sending = call
    try {
      verdict = await this._host._deliver(stored, call, this._useGateOf(call), turn)
    } catch (error) {
      verdict = { _is: 'parked', _error: error as Error }
    }
    // After a freeze, a later turn may be sending by now.
    if (!turn.aborted) this._sending = undefined
    if (verdict._is !== 'unauthorised') await this._host._conclude(stored, verdict, turn)
    else if (!turn.aborted) this._pause(verdict._error, call)
  }

  /** Has each call say that the queue is paused and why. The one that met the 401 makes the event. */
  private _pause(failure: Error, first: Call): void {
    this._halt = 'unauthorised'
    for (const call of this._shownCalls()) {
      call._report({ _phase: 'paused', _failure: failure, _blockedBy: undefined }, call === first)
    }
  }

  private _shownCalls(): Call[] {
    return [...this._host._backlog._own()].flatMap((stored) => (stored._isShown && stored._call) || [])
  }

  /** So that the `retryNow()` of a connection reaches the tab that has the lock. */
  private _listenToGateOf(call: Call): void {
    try {
      this._useGateOf(call)
    } catch {
      // The call is parked with this error when its turn comes.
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
