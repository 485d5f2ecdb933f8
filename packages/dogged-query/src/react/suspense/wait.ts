import { sameItems } from '../../platform/compare.js'
import { startTimer } from '../../platform/timer.js'
import type { Entry } from '../../query/entry.js'
import type { QueryHandle } from '../../query/handle.js'
import type { Runtime } from '../../store/runtime.js'
import type { Job } from '../../store/scheduler.js'
import { attemptsOf } from './attempts.js'
import { Lease, type Waiter } from './lease.js'

/**
 * Nothing tells of a component that unmounts while suspended, so React is woken now and then to see if it comes back.
 * These are the least and the most ms between two such times. The longest outlasts the default retries, since a test
 * that skips through those inside one `act` gives React no turn to answer.
 */
const SHORTEST_SILENCE = 2000
const LONGEST_SILENCE = 25_000

/** Whether it waits for something that may never come: to be enabled, or for a connection. */
const isParked = ({ _handle: { _run: run } }: Lease): boolean => !run || run._progress._phase === 'paused'

type Lacks = (handle: QueryHandle) => boolean

/** A render that has suspended. It keeps its queries needed until it wakes React. */
export class Wait implements Waiter {
  readonly _promise: Promise<void>
  private readonly _runtime: Runtime
  private readonly _identity: unknown[]
  private readonly _lacks: Lacks
  /** Each lease, with the entry that its query had. */
  private readonly _leases = new Map<Lease, Entry>()
  private readonly _missing = new Set<Lease>()
  private readonly _changed = new Set<Lease>()
  private readonly _cleanUps: Job[] = []
  private _wakeReact!: Job
  private _isSubscribed = false
  private _isAskingSoon = false
  private _isOver = false

  private constructor(runtime: Runtime, handles: QueryHandle[], lacks: Lacks, identity: unknown[]) {
    this._runtime = runtime
    this._identity = identity
    this._lacks = lacks
    this._promise = new Promise((wake) => (this._wakeReact = wake))
    for (const handle of handles) {
      const lease = Lease._take(handle)
      this._leases.set(lease, handle._entry)
      if (lacks(handle)) this._missing.add(lease)
      lease._addWaiter(this, lacks(handle))
    }
    this._askAfter(LONGEST_SILENCE)
    runtime._scheduler._defer(this._review)
  }

  /**
   * React renders a suspended component many times, and one wait serves all that have the same handles and `reads`.
   * `onNew` is told if it had to be made.
   */
  static _for(
    runtime: Runtime,
    handles: QueryHandle[],
    lacks: Lacks,
    reads: unknown[] = [],
    onNew?: (wait: Wait) => void,
  ): Wait {
    const identity = [...handles, ...reads]
    for (const known of (handles[0] && Lease._on(handles[0])?._waiters) ?? []) {
      if (known instanceof Wait && sameItems(identity, known._identity)) return known
    }
    const wait = new Wait(runtime, handles, lacks, identity)
    onNew?.(wait)
    return wait
  }

  readonly _wake = (): void => {
    if (this._isOver) return
    this._abandon()
    attemptsOf(this._runtime)._noteWake()
    this._wakeReact()
  }

  _atEnd(cleanUp: Job): void {
    if (this._isOver) cleanUp()
    else this._cleanUps.push(cleanUp)
  }

  /** Its component has mounted before, so each change of its queries has React render again. */
  _noteSubscribed(): void {
    this._isSubscribed = true
  }

  _noteChange(lease: Lease): void {
    if (this._isSubscribed) attemptsOf(this._runtime)._noteWake()
    this._changed.add(lease)
    this._runtime._scheduler._defer(this._review)
  }

  /** There is cause to think that React no longer waits. */
  _askSoon(silence = 0): void {
    if (this._isOver || this._isAskingSoon) return
    this._isAskingSoon = true
    this._askAfter(Math.max(silence, SHORTEST_SILENCE))
  }

  _abandon(): void {
    this._isOver = true
    for (const cleanUp of this._cleanUps.splice(0)) cleanUp()
    for (const lease of this._leases.keys()) lease._removeWaiter(this)
  }

  private _askAfter(silence: number): void {
    if (this._leases.size && !this._runtime._isDisposed) this._atEnd(startTimer(this._wake, silence, true))
  }

  private readonly _review = (): void => {
    for (const lease of this._changed) if (!this._isOver) this._reviewLease(lease)
    this._changed.clear()
    let since = 0
    for (const lease of this._missing) {
      if (!isParked(lease)) return
      since = Math.max(since, lease._since)
    }
    // The longer it has waited, the less often React is asked.
    this._askSoon(Date.now() - since)
  }

  private _reviewLease(lease: Lease): void {
    const { _handle: handle } = lease
    const isMissing = this._missing.has(lease)
    if (handle._entry !== this._leases.get(lease)) this._wake()
    else if (isMissing && !this._lacks(handle)) {
      this._missing.delete(lease)
      lease._noteUnneeded(this)
      if (!this._missing.size) this._wake()
    } else if (isMissing && handle._error !== undefined) this._wake()
  }
}
