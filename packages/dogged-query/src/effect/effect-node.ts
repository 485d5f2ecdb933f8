import type { Queue } from '../outbox/queue.js'
import { guarded, ignorable } from '../platform/errors.js'
import type { Settling } from '../query/dependencies.js'
import { type AnyState, ownedBy, type Snapshot, type StoreNode, snapshot } from '../store/node.js'
import type { World } from '../store/world.js'
import { Call } from './call.js'
import type { EffectContext, EffectOptions } from './effect.js'
import { Tracker } from './tracker.js'

type Options = EffectOptions<AnyState, unknown, unknown>
type Write = (input: unknown, context: EffectContext<AnyState>) => unknown

// Not `crypto.randomUUID`, which React Native and pages on plain HTTP lack. The key need not be secret.
const uniqueKey = (): string =>
  [Date.now(), Math.random() * 2 ** 53, Math.random() * 2 ** 53].map((part) => part.toString(36)).join('-')

/** A field that holds an effect. */
export class EffectNode implements StoreNode, Settling {
  readonly _kind = 'effect'
  readonly _world: World
  readonly _name: string
  readonly _write: Write
  readonly _options: Options
  readonly _queue?: Queue
  readonly _tracker: Tracker = new Tracker((label) => this._changed(label))
  _settled = 0
  /** Counts resets of the store, so that a hook's outcome does not outlive one. */
  _resets = 0
  _snapshot?: Snapshot

  readonly _methods = {
    trigger: (input: unknown) => this._trigger(input),
    reset: () => {
      this._tracker._forget()
      this._world._flush()
    },
    toJSON: ownedBy(this),
  }

  constructor(world: World, name: string, write: Write, options: Options) {
    this._world = world
    this._name = name
    this._write = write
    this._options = { connection: (world._defaults as Options).connection, ...options }
    this._queue = options.outbox?._open(this)
  }

  _read(): Snapshot {
    this._snapshot ??= snapshot(this._tracker._describe(), this._methods)
    return this._snapshot
  }

  _changed(label: string): void {
    this._snapshot = undefined
    this._world._touch(`${this._name}/${label}`)
  }

  /** Makes a call and shows it, but does not send it. */
  _open(input: unknown, idempotencyKey: string): Call {
    const call = new Call(this, input, idempotencyKey)
    const patch = call._patch.bind(call) as never
    this._tracker._add(call)
    this._world._emit(call, 'start')
    guarded(() => this._options.optimistic?.(input, { state: this._world._state(), patch }))
    return call
  }

  _trigger(input: unknown, prepare?: (call: Call) => void): Promise<unknown> {
    const previous = this._tracker._calls.at(-1)
    const call = this._open(input, uniqueKey())
    prepare?.(call)
    const send = (): Promise<void> =>
      call._send(this._options).then(
        (result) => call._settle(true, result),
        (error) => call._settle(false, error),
      )
    call._isManual = true
    if (this._world._isDisposed) call._abort()
    else if (this._queue) this._queue._add(call)
    else if (this._options.serial && previous) previous._promise.then(send, send)
    else send()
    this._world._flush()
    return ignorable(call._promise)
  }

  _halt(): void {
    for (const call of [...this._tracker._calls]) call._abort()
  }

  _reset(): void {
    this._resets++
    this._halt()
    this._tracker._forget()
    this._queue?._clear()
  }
}
