import { sameItems } from '../platform/compare.js'
import type { GateNode, GateUser } from '../store/gate.js'
import { Observable } from '../store/observable.js'
import type { QueryHandle, Reader } from './handle.js'
import type { QueryNode } from './query-node.js'
import type { Run } from './run.js'

/** The run of `handle` that its dependents wait for. */
const awaitedRun = (handle: QueryHandle): Run | undefined =>
  handle._isQuiet() || handle._run?._isCatchingUp ? undefined : handle._run

/**
 * What one node depends on, while it is at work: it keeps those queries needed, and has the node's runs wait for
 * them. The nodes that depend on this one observe it in their turn.
 */
export class Upstream extends Observable implements Reader, GateUser {
  /** A query above is loading. Waiting even for those further up keeps a new value from meeting an old derived one. */
  _isBusy = false
  /** Why no run can succeed now: a fault in the dependencies, or an upstream query's error. */
  _failure: Error | undefined
  private _blockedBy: Error | undefined
  private readonly _node: QueryNode
  private readonly _waiting = new Set<() => void>()
  /** The latest run that has yet to ask for the upstream queries. */
  private _demand: Run | undefined
  private _needed: QueryHandle[] = []
  private _gate: GateNode | undefined
  private _stopListening: (() => void) | undefined

  constructor(node: QueryNode) {
    super()
    this._node = node
  }

  _onChange(): void {
    this._node._runtime._scheduler._revisit(this._node)
  }

  _onReopen(): void {
    this._node._wake('online')
  }

  /** Whether a run has been started since the node last followed the state. */
  _hasDemand(): boolean {
    return !!this._demand
  }

  _noteDemand(run: Run): void {
    if (!this._demand?._isCurrent() || run._reason === 'user') this._demand = run
    this._onChange()
  }

  /** While the node is needed, so is all that it depends on. */
  _keepNeeded(isNeeded: boolean): void {
    const { _upstream: upstream, _gate: named } = this._node._dependencies
    const needed = isNeeded ? upstream : []
    const gate = isNeeded ? named : undefined
    if (gate !== this._gate) {
      this._gate?._removeUser(this)
      gate?._addUser(this)
      this._gate = gate
    }
    if (!sameItems(needed, this._needed)) {
      for (const handle of this._needed) handle._removeReader(this)
      for (const handle of needed) handle._addReader(this)
      this._needed = needed
    }
    if (isNeeded)
      this._stopListening ??= this._node._runtime._page._listen((signal) => this._node._wake(signal))
    else this._stopListening = void this._stopListening?.()
  }

  /** Works out whether runs must wait for upstream queries, or fail with them. */
  _follow(): void {
    const { _upstream: upstream, _fault: fault } = this._node._dependencies
    const demand = this._demand
    let isBusy = false
    let blockedBy: Error | undefined
    this._demand = undefined
    this._failure = fault
    for (const handle of upstream) {
      const isUnloaded = !handle._run && (handle._error !== undefined || !handle._entry._hasValue())
      if (
        isUnloaded &&
        demand?._isCurrent() &&
        (demand._isAskedFor || handle._node._dependencies._isEnabled)
      ) {
        const started = handle._start(demand._reason)
        if (demand._isAskedFor) started._askFor()
      }
      const run = awaitedRun(handle)
      const above = this._above(handle)
      isBusy ||= !!run || !!above?._isBusy
      blockedBy ??= run?._progress._blockedBy ?? above?._blockedBy
      this._failure ??= handle._error
    }
    if (isBusy === this._isBusy && blockedBy === this._blockedBy) return
    this._isBusy = isBusy
    this._blockedBy = blockedBy
    this._notify()
    for (const wake of this._waiting) wake()
    this._waiting.clear()
  }

  /** Resolves once nothing above is loading. Meanwhile the run is paused whenever what it waits for is. */
  async _waitOn(run: Run): Promise<void> {
    for (;;) {
      run._throwIfOutdated()
      const blockedBy = this._blockedBy
      if (run._progress._blockedBy !== blockedBy) {
        run._report({ _phase: blockedBy ? 'paused' : 'loading', _failure: blockedBy, _blockedBy: blockedBy })
      }
      if (!this._isBusy) return
      await run._waitFor((end) => {
        this._waiting.add(end)
        return { _skip: () => this._skipWaits(), _cancel: () => this._waiting.delete(end) }
      })
      this._node._runtime._flush()
    }
  }

  private _above({ _node: node }: QueryHandle): Upstream | undefined {
    return node._runtime === this._node._runtime ? node._upstream : undefined
  }

  private _skipWaits(): void {
    const busy = this._node._dependencies._upstream.find(
      (handle) => awaitedRun(handle) || this._above(handle)?._isBusy,
    )
    const run = busy && awaitedRun(busy)
    if (run) run._skipWait()
    else busy?._node._upstream._skipWaits()
  }
}
