import { abortError, ignorable, ignore } from '../platform/errors.js'
import { Job } from '../retry/job.js'
import type { AnyState } from '../store/node.js'
import type { Milestone } from '../store/world.js'
import { hasSucceeded, type Layer } from './entry.js'
import { warnOfMissingDeps } from './missing-deps.js'
import type { Slot } from './slot.js'

/** One attempt to get a query its value, from waiting for its dependencies to writing the result. */
export class Run extends Job {
  readonly _slot: Slot
  /** The store and the dependencies as they were when fetching began; unset until then. */
  _state?: AnyState
  _deps?: unknown[]
  _eventKey: unknown
  /** Someone called for this run, so it goes ahead while the query is disabled. */
  _isAskedFor?: boolean
  /** The result adds to the value rather than replacing it, so it has no bearing on layers. */
  _isPartial?: boolean

  constructor(slot: Slot, isManual?: boolean) {
    super()
    this._slot = slot
    this._isManual = this._isAskedFor = isManual
  }

  /** A run is its promise: it is current for as long as `__trigger` holds that promise. */
  _isCurrent(): boolean {
    return this._slot._run?._promise === this._promise
  }

  _changed(isRetry?: boolean): void {
    const slot = this._slot
    if (!this._isCurrent()) return
    if (!slot._wants(this)) return void slot._end()
    this._emit(isRetry ? 'retry' : undefined, this._failure)
    slot._changed(this._phase === 'paused' ? 'pause' : 'retry')
  }

  /** A run that still waits for its dependencies has not started, and is no news. */
  _emit(type?: Milestone, error?: Error): void {
    if (this._state) this._slot._node._world._emit(this, type, error)
  }

  /** Called once the run is no longer current. Its promise follows `successor`, or rejects if there is none. */
  _drop(successor?: Promise<unknown>): void {
    const { _world, _name } = this._slot._node
    this._emit('drop')
    // Abort listeners are the user's code, so they run when the store is whole again.
    if (this._interrupt) _world._defer(() => this._interrupt?.(abortError(_name)))
    ignorable(this._promise)
    if (successor) this._resolve(successor)
    else this._reject(abortError(_name))
  }

  async _execute(delay?: number): Promise<void> {
    const slot = this._slot
    const node = slot._node
    const world = node._world
    try {
      // At least one microtask, so that the triggers and changes of one tick make one request.
      await world._hydration
      world._flush()
      // A reader that left in that tick has had its chance to return.
      slot._review()
      this._check()
      if (delay && !world._isDisposed) await this._sleep(delay)
      while (node._blocker) await this._waitForUpstream()
      this._check()
      if (world._isDisposed || (node._lacksInput && !node._failure)) return slot._end()

      const entry = slot._entry
      entry._inputs = node._inputs
      this._state = world._state()
      if (process.env.NODE_ENV !== 'production') this._state = warnOfMissingDeps(node, this._state)
      this._deps = node._dependencies._values
      this._eventKey = slot._id ? slot._key : node._dependencies._plain
      this._emit('start')
      if (node._failure) return slot._fail(this, node._failure, true)

      let value: unknown
      let replaced: Layer[]
      do {
        replaced = entry._layers.filter(hasSucceeded)
        value = await slot._load(this)
        if (world._resumption) await world._resumption
        // A reply that overlapped a write may or may not hold it. Wait for the write, and if it succeeded ask again.
        for (let layer = this._overlapping(); layer; layer = this._overlapping()) {
          await layer._write._promise.catch(ignore)
        }
      } while (!this._isPartial && entry._layers.filter(hasSucceeded).length > replaced.length)
      slot._succeed(this, value, (layer) => !this._isPartial && hasSucceeded(layer))
    } catch (error) {
      if (this._isCurrent()) slot._fail(this, error as Error)
    }
  }

  _overlapping(): Layer | undefined {
    this._check()
    if (this._isPartial) return
    return this._slot._entry._layers.find((layer) => layer._write._wasSent && !hasSucceeded(layer))
  }

  async _waitForUpstream(): Promise<void> {
    const node = this._slot._node
    for (;;) {
      this._check()
      if (this._offline !== node._blockerOffline) {
        this._failure = this._offline = node._blockerOffline
        this._enter(this._offline ? 'paused' : 'loading')
      }
      if (!node._blocker) return
      this._skip = () => node._blocker?._skip?.()
      await new Promise<void>((wake) => node._blocked.push(wake))
      node._world._flush()
    }
  }
}
