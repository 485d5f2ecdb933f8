import { startTimer } from '../../platform/timer.js'
import { weakly } from '../../platform/weak.js'
import type { Entry } from '../../query/entry.js'
import type { QueryHandle, Reader } from '../../query/handle.js'
import type { Observer } from '../../store/observable.js'
import type { Runtime } from '../../store/runtime.js'
import type { Job } from '../../store/scheduler.js'
import { DISPOSE } from '../../store/topics.js'
import { attemptsOf } from './attempts.js'
import { Failure, type Guesses } from './failure.js'

/** How long React has to come back after it has been woken, in ms. */
const GRACE = 5000
/** How long an outcome is kept after a render that used it, in ms. It outlasts the longest silence of a sibling. */
const UNCOMMITTED_GRACE = 30_000

/** A suspended render, as its leases see it. */
export interface Waiter {
  /** Called at once, in the middle of the change. It may only take note. */
  _noteChange(lease: Lease): void
  /** The store has been disposed of. */
  _abandon(): void
}

function leasesOf(runtime: Runtime): Map<QueryHandle, Lease> {
  return runtime._feature('leases', () => {
    const leases = new Map<QueryHandle, Lease>()
    runtime._events._on(DISPOSE, () => {
      for (const lease of leases.values()) lease._end()
    })
    return leases
  })
}

/** The timer refers to it weakly, since on a server nothing commits, and the store must be collected all the same. */
function later(lease: Lease, method: (this: Lease) => void, delay: number): Job {
  const ref = weakly(lease)
  const call = (): void => {
    const alive = ref.deref()
    if (alive) method.call(alive)
  }
  return startTimer(call, delay, true)
}

/**
 * Stands in for components that have not been committed, and so have no effects. It reads a query while a render
 * lacks it, and then only keeps the outcome, for as long as React may come back for that.
 */
export class Lease implements Observer {
  readonly _handle: QueryHandle
  /** In epoch ms. */
  readonly _since: number = Date.now()
  /** The renders that list the query, and those of them that lack it. */
  readonly _waiters = new Set<Waiter>()
  private readonly _lacking = new Set<Waiter>()
  private readonly _runtime: Runtime
  private readonly _reader: Reader = {}
  /** The entry that has been loaded on a render's behalf. */
  private _loaded: Entry | undefined
  private _failure: Failure | undefined
  private _guesses: Guesses | undefined
  private _cancelReadingTimer: Job | undefined
  private _cancelEndTimer: Job | undefined

  private constructor(handle: QueryHandle) {
    this._handle = handle
    this._runtime = handle._node._runtime
    handle._observe(this)
    leasesOf(this._runtime).set(handle, this)
  }

  static _on(handle: QueryHandle): Lease | undefined {
    return leasesOf(handle._node._runtime).get(handle)
  }

  static _take(handle: QueryHandle): Lease {
    return Lease._on(handle) ?? new Lease(handle)
  }

  _onChange(): void {
    const { _run: run, _entry: entry, _error: error } = this._handle
    if (run && this._handle._readers.has(this._reader)) this._loaded = entry
    if (error === undefined) this._forgetFailure()
    else if (this._lacking.size) this._failure ??= this._newFailure()
    for (const waiter of this._waiters) waiter._noteChange(this)
  }

  _addWaiter(waiter: Waiter, isLacking: boolean): void {
    this._cancelEndTimer?.()
    this._waiters.add(waiter)
    if (!isLacking) return
    this._cancelReadingTimer?.()
    this._lacking.add(waiter)
    this._handle._addReader(this._reader)
    if (this._handle._run) this._loaded = this._handle._entry
  }

  /** Reading goes on a little longer, so that a stream is not closed just before its component mounts. */
  _noteUnneeded(waiter: Waiter): void {
    if (this._lacking.delete(waiter) && !this._lacking.size)
      this._cancelReadingTimer = later(this, Lease.prototype._stopReading, GRACE)
  }

  _removeWaiter(waiter: Waiter): void {
    this._noteUnneeded(waiter)
    this._waiters.delete(waiter)
    this._endLater(GRACE)
  }

  /** Whether a component that mounts now has had its load, however short its `staleTime`. */
  _hasLoaded(): boolean {
    const { _entry: entry, _loader: loader } = this._handle
    return entry === this._loaded && !entry._isStale && !loader._isDue?.()
  }

  /** Whether a render is to throw the query's error, rather than load again. */
  _owesError(mounted?: object): boolean {
    return !!this._failure && !this._failure._isReset(mounted)
  }

  _noteRender(): void {
    this._endLater(UNCOMMITTED_GRACE)
  }

  _noteThrow(mounted?: object): void {
    this._failure ??= this._newFailure()
    this._failure._noteThrow(mounted)
    if (!this._lacking.size) this._stopReading()
    this._noteRender()
  }

  _noteCommit(): void {
    attemptsOf(this._runtime)._noteCommit()
    // The other components of this commit have yet to subscribe.
    Promise.resolve().then(() => this._waiters.size || this._end())
  }

  _end(): void {
    if (Lease._on(this._handle) !== this) return
    for (const waiter of this._waiters) waiter._abandon()
    this._cancelEndTimer?.()
    this._stopReading()
    this._forgetFailure()
    this._handle._unobserve(this)
    leasesOf(this._runtime).delete(this._handle)
  }

  private _endLater(delay: number): void {
    this._cancelEndTimer?.()
    if (!this._waiters.size) this._cancelEndTimer = later(this, Lease.prototype._end, delay)
  }

  private _stopReading(): void {
    this._cancelReadingTimer?.()
    this._handle._removeReader(this._reader)
  }

  private _newFailure(): Failure {
    return new Failure(attemptsOf(this._runtime), GRACE, this._guesses)
  }

  private _forgetFailure(): void {
    if (this._failure) this._guesses = this._failure._end()
    this._failure = undefined
  }
}
