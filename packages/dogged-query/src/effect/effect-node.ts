import { ignorable } from '../platform/errors.js'
import type { Settling } from '../query/dependencies.js'
import { type AnyState, ownedBy, type Snapshot, type StoreNode, snapshot } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { Call } from './call.js'
import { type Dispatcher, directDispatcher } from './dispatcher.js'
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
  readonly _runtime: Runtime
  readonly _name: string
  readonly _write: Write
  readonly _options: Readonly<Options>
  readonly _dispatcher: Dispatcher
  readonly _tracker: Tracker = new Tracker((label) => this._changed(label))
  _settled = 0
  /** When it was last reset, by the store's clock. */
  _resetAt = 0
  private _snapshot: Snapshot | undefined

  private readonly _methods = {
    trigger: (input: unknown) => this._trigger(input),
    reset: () => {
      this._tracker._forget()
      this._runtime._flush()
    },
    toJSON: ownedBy(this),
  }

  constructor(runtime: Runtime, name: string, write: Write, options: Options) {
    this._runtime = runtime
    this._name = name
    this._write = write
    const { connection, describeFailure } = runtime._defaults as Options
    this._options = { connection, describeFailure, ...options }
    this._dispatcher = options.outbox?._dispatcherFor(this) ?? directDispatcher(this)
  }

  _read(): Snapshot {
    this._snapshot ??= snapshot(this._tracker._describe(), this._methods)
    return this._snapshot
  }

  _changed(label: string): void {
    this._snapshot = undefined
    this._runtime._noteChange(this, label)
  }

  /** Makes the queries that list this effect stale. */
  _noteSettled(): void {
    this._settled++
    this._changed('invalidate')
  }

  /** Makes a call and shows it, but does not send it. */
  _open(input: unknown, idempotencyKey: string, ...moreTrackers: Tracker[]): Call {
    const call = new Call(this, input, idempotencyKey, [this._tracker, ...moreTrackers])
    call._show()
    return call
  }

  _trigger(input: unknown, ...moreTrackers: Tracker[]): Promise<unknown> {
    const call = this._open(input, uniqueKey(), ...moreTrackers)
    if (this._runtime._isDisposed) Call._abortAll([call])
    else this._dispatcher._dispatch(call)
    this._runtime._flush()
    return ignorable(call._promise)
  }

  _halt(): void {
    Call._abortAll(this._tracker._unsettled())
  }

  _reset(): void {
    this._resetAt = this._runtime._clock._tick()
    this._halt()
    this._tracker._forget()
    this._dispatcher._clear?.()
  }
}
