import type { ConnectionNode } from '../connection/connection-node.js'
import { abortError, guarded } from '../platform/errors.js'
import type { Entry, Write } from '../query/entry.js'
import type { Slot } from '../query/slot.js'
import { Job } from '../retry/job.js'
import { retryLoop } from '../retry/loop.js'
import { mayRetry, type RetryOptions } from '../retry/policy.js'
import { expectOwner } from '../store/node.js'
import type { EffectNode } from './effect-node.js'
import type { Tracker } from './tracker.js'

/** One call of an effect, from its optimistic changes to its callbacks. */
export class Call extends Job implements Write {
  readonly _node: EffectNode
  readonly _input: unknown
  readonly _idempotencyKey: string
  _trackers: Tracker[] = []
  _patched: Entry[] = []
  /** Set once it is over; `idle` if it was aborted. */
  _outcome?: 'success' | 'error' | 'idle'
  _value: unknown
  _error?: Error
  _wasSent?: boolean
  _succeededAt?: number
  _isReporting?: boolean
  /** Runs after the effect's own callback. */
  _onSettled?: () => void

  constructor(node: EffectNode, input: unknown, idempotencyKey: string) {
    super()
    this._node = node
    this._input = input
    this._idempotencyKey = idempotencyKey
  }

  _isCurrent(): boolean {
    return !this._outcome
  }

  _changed(isRetry?: boolean): void {
    this._node._world._emit(this, isRetry ? 'retry' : undefined, this._failure)
    for (const tracker of this._trackers) tracker._changed(this._phase === 'paused' ? 'pause' : 'retry')
  }

  _patch(query: unknown, update: (value: unknown) => unknown): void {
    const slot = expectOwner<Slot>(query, 'query', `patch() in "${this._node._name}"`)._present()
    slot._entry._addLayer({ _write: this, _apply: update })
    slot._changed('patch')
    this._patched.push(slot._entry)
  }

  async _send(options: RetryOptions, ownConnection?: ConnectionNode): Promise<unknown> {
    const { _world, _name, _options, _write } = this._node
    const connection = _options.connection
      ? expectOwner<ConnectionNode>(
          _options.connection(_world._state()),
          'connection',
          `the connection of "${_name}"`,
        )
      : ownConnection
    if (!this._isTireless) this._mayResend = (error) => mayRetry(options, this._attempt, error)
    const send = (signal: AbortSignal): unknown => {
      this._wasSent = true
      _world._emit(this)
      const idempotencyKey = this._idempotencyKey
      return _write(this._input, { state: _world._state(), signal, attempt: this._attempt, idempotencyKey })
    }
    return retryLoop(this, options, send, connection)
  }

  _close(outcome: NonNullable<Call['_outcome']>): void {
    const type = outcome === 'idle' ? 'drop' : outcome
    this._outcome = outcome
    if (outcome === 'success') this._succeededAt = Date.now()
    else {
      for (const entry of this._patched) {
        entry._dropLayers((layer) => layer._write === this)
        entry._slot?._changed('unpatch')
      }
    }
    for (const tracker of this._trackers) tracker._remove(this, type)
    this._node._world._emit(this, type, this._error)
  }

  /** The fields change, then the callbacks run, then dependent queries go stale, then the promise settles. */
  _settle(isSuccess: boolean, result: unknown): void {
    if (this._outcome) return
    const { _input: input, _node: node } = this
    const { _world: world, _options: options } = node
    if (isSuccess) this._value = result
    else this._error = result as Error
    this._close(isSuccess ? 'success' : 'error')
    world._flush()
    this._isReporting = true
    guarded(() => options[isSuccess ? 'onSuccess' : 'onError']?.(result as Error, input, world._state()))
    guarded(() => this._onSettled?.())
    this._isReporting = false
    node._settled++
    node._changed('invalidate')
    guarded(() => {
      for (const stale of options.invalidates?.(input, world._state()) ?? []) stale.markStale()
    })
    world._flush()
    if (isSuccess) this._resolve(result)
    else this._fail(result)
  }

  _abort(): void {
    if (this._outcome) return
    const reason = abortError(this._node._name)
    this._close('idle')
    this._node._world._defer(() => this._interrupt?.(reason))
    this._fail(reason)
  }
}
