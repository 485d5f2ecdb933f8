import { sameItems } from '../platform/compare.js'
import type { QueryHandle, Reader } from '../query/handle.js'
import { moveObserver, type Observable, type Observer } from '../store/observable.js'
import type { Runtime } from '../store/runtime.js'
import { DISPOSE } from '../store/topics.js'
import { SuspenseHold } from './suspense-hold.js'

/** Nothing tells of a component that unmounts while suspended, so after this many ms React is asked to come again. */
const LONGEST_SILENCE = 25_000

/** One store's suspended components. */
class Suspensions {
  readonly _byHandle = new Map<QueryHandle, Set<Suspension>>()
  readonly _lastHolds = new WeakMap<QueryHandle, SuspenseHold>()
  readonly _waiting = new Set<Suspension>()
  /** Whether a component has suspended in the present task. */
  _hasJustSuspended = false

  constructor(runtime: Runtime) {
    runtime._events._on(DISPOSE, () => {
      for (const suspensions of this._byHandle.values())
        for (const suspension of suspensions) suspension._end()
    })
  }

  _on(handle: QueryHandle): Suspension[] {
    return [...(this._byHandle.get(handle) ?? [])]
  }

  async _noteSuspending(): Promise<void> {
    this._hasJustSuspended = true
    // Two turns, so that it outlasts the question that a throw in the same task leaves behind.
    await undefined
    await undefined
    this._hasJustSuspended = false
  }
}

const suspensionsOf = ({ _node: node }: QueryHandle): Suspensions =>
  node._runtime._feature('suspensions', (runtime) => new Suspensions(runtime))

export const isEmpty = (handle: QueryHandle): boolean => !handle._entry._hasValue()

export const hasFailed = (handle: QueryHandle): boolean => isEmpty(handle) && handle._error !== undefined

/**
 * A render that waits for some queries. It is their reader until React has been woken and has had time to come back.
 * While other components wait, React may yet come back much later, so the outcomes are then kept, though not read.
 */
class Suspension implements Reader, Observer {
  readonly _promise: Promise<void>
  private readonly _all: Suspensions
  private readonly _handles: QueryHandle[]
  private readonly _reads: Observable[]
  private readonly _pick: () => unknown[]
  private readonly _hold: SuspenseHold
  private readonly _held = new Set<QueryHandle>()
  private _wakeReact!: () => void
  /** Something that the selector read has changed, other than the queries that it gave. */
  private _hasSelectionChanged = false
  private readonly _selectionObserver: Observer = {
    _onChange: () => {
      this._hasSelectionChanged = true
      this._onChange()
    },
  }

  constructor(handles: QueryHandle[], reads: Observable[], pick: () => unknown[]) {
    const first = handles.find(isEmpty) as QueryHandle
    const all = suspensionsOf(first)
    this._all = all
    this._handles = handles
    this._reads = reads
    this._pick = pick
    this._promise = new Promise((wake) => (this._wakeReact = wake))
    this._hold = new SuspenseHold(() => this._letGo(), all._lastHolds.get(first))
    for (const handle of handles) {
      const earlier = all._on(handle)
      handle._observe(this)
      if (!isEmpty(handle) && !earlier.length) continue
      if (isEmpty(handle)) {
        handle._addReader(this)
        handle._refresh()
        all._lastHolds.set(handle, this._hold)
      }
      this._held.add(handle)
      all._byHandle.set(handle, (all._byHandle.get(handle) ?? new Set()).add(this))
      for (const suspension of earlier) suspension._release(handle)
    }
    const own = new Set<Observable>(handles)
    moveObserver(
      this._selectionObserver,
      [],
      reads.filter((read) => !own.has(read)),
    )
    all._waiting.add(this)
    this._hold._endLater(() => this._wake(), LONGEST_SILENCE)
  }

  _onChange(): void {
    if (this._all._waiting.has(this)) this._handles[0]?._node._runtime._scheduler._defer(this._review)
  }

  _isWaitingFor(handles: QueryHandle[], reads: Observable[]): boolean {
    return this._all._waiting.has(this) && sameItems(handles, this._handles) && sameItems(reads, this._reads)
  }

  /** Something else reads `handle` now. One that still waits keeps it all the same. */
  _release(handle: QueryHandle): void {
    if (this._all._waiting.has(this)) return
    this._drop(handle)
    if (!this._held.size) this._end()
  }

  _noteThrow(): void {
    this._wake()
    this._hold._noteThrow(() => {
      if (this._all._hasJustSuspended) this._hold._endLater(() => this._linger(true))
      return this._all._hasJustSuspended
    })
  }

  _end(): void {
    this._hold._end()
  }

  private readonly _review = (): void => {
    const handles = this._handles
    if (!this._all._waiting.has(this)) return
    if (handles.some(hasFailed) || !handles.some(isEmpty)) return void this._wake()
    if (!this._hasSelectionChanged) return
    this._hasSelectionChanged = false
    let picked: unknown[] = []
    try {
      picked = this._pick()
    } catch {
      // The next render throws this where a boundary can catch it.
    }
    if (sameItems(picked, handles)) return
    this._wake()
    for (const handle of handles) if (!picked.includes(handle)) this._release(handle)
  }

  private _wake(): void {
    if (!this._all._waiting.delete(this)) return
    this._wakeReact()
    this._hold._endLater(() => this._linger(false))
  }

  /** `wasAwaited` if another component was waiting at the last look, and so may have woken React only just now. */
  private _linger(wasAwaited: boolean): void {
    const isAwaited = this._all._waiting.size > 0
    if (!isAwaited && !wasAwaited) return void this._end()
    for (const handle of this._handles) handle._removeReader(this)
    this._hold._endLater(() => this._linger(isAwaited))
  }

  private _drop(handle: QueryHandle): void {
    const { _byHandle: byHandle } = this._all
    handle._removeReader(this)
    handle._unobserve(this)
    this._held.delete(handle)
    byHandle.get(handle)?.delete(this)
    if (!byHandle.get(handle)?.size) byHandle.delete(handle)
  }

  private _letGo(): void {
    this._all._waiting.delete(this)
    moveObserver(this._selectionObserver, this._reads, [])
    for (const handle of this._handles) this._drop(handle)
  }
}

/** Whether `handle` has been loaded for a suspended component. */
export const wasAwaited = (handle: QueryHandle): boolean => suspensionsOf(handle)._byHandle.has(handle)

/** A component that reads `handle` has mounted. */
export function releaseSuspensions(handle: QueryHandle): void {
  for (const suspension of suspensionsOf(handle)._on(handle)) suspension._release(handle)
}

/** Starts what a render lacks, and gives what it is to throw: a query's error, or a promise. */
export function suspend(handles: QueryHandle[], reads: Observable[], pick: () => unknown[]): unknown {
  const first = handles.find(isEmpty) as QueryHandle
  const all = suspensionsOf(first)
  const known = handles.find((handle) => hasFailed(handle) && wasAwaited(handle))
  if (known) {
    for (const suspension of all._on(known)) suspension._noteThrow()
    return known._error
  }
  const suspension =
    all._on(first).find((one) => one._isWaitingFor(handles, reads)) ?? new Suspension(handles, reads, pick)
  // One that may not load keeps its error.
  const failed = handles.find(hasFailed)
  if (failed) suspension._noteThrow()
  else all._noteSuspending()
  return failed ? failed._error : suspension._promise
}
