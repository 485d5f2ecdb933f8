import { isSent } from '../ledger/patch.js'
import { ignorable } from '../platform/errors.js'
import type { Settling } from '../query/dependencies.js'
import type { Topic } from '../store/emitter.js'
import { expectGate, type GateNode } from '../store/gate.js'
import { type AnyState, ownedBy, type Snapshot, type StoreNode, snapshot } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { Call } from './call.js'
import { type Dispatcher, directDispatcher } from './dispatcher.js'
import type { EffectContext, EffectOptions } from './effect.js'
import { Tracker } from './tracker.js'

type Options = EffectOptions<AnyState, unknown, unknown>
type Write = (input: unknown, context: EffectContext<AnyState>) => unknown

export interface EffectSpec {
  readonly _write: Write
  readonly _options: Options
}

// Not `crypto.randomUUID`, which React Native and pages on plain HTTP lack. The key need not be secret.
const uniqueKey = (): string =>
  [Date.now(), Math.random() * 2 ** 53, Math.random() * 2 ** 53].map((part) => part.toString(36)).join('-')

/** An effect has made the queries that list it stale. */
export const SETTLE: Topic<(node: EffectNode, at: number) => void> = 'settle'

/** A field that holds an effect. */
export class EffectNode implements StoreNode, Settling {
  readonly _kind = 'effect'
  readonly _runtime: Runtime
  readonly _name: string
  _write!: Write
  _options!: Readonly<Options>
  readonly _dispatcher: Dispatcher
  readonly _tracker: Tracker = new Tracker((label) => this._changed(label))
  _settled = 0
  _settledAt = 0
  /** When it was last reset, by the store's clock. */
  _resetAt = 0
  private _snapshot: Snapshot | undefined

  private readonly _methods = {
    trigger: (input: unknown) => this._trigger(input),
    reset: () => {
      this._tracker._forget()
      this._runtime._flush()
    },
    cancel: () => this._cancel(this._tracker),
    retryNow: () => this._retryNow(this._tracker),
    toJSON: ownedBy(this),
  }

  constructor(runtime: Runtime, name: string, spec: EffectSpec) {
    this._runtime = runtime
    this._name = name
    this._redefine(spec)
    this._dispatcher = spec._options.outbox?._dispatcherFor(this) ?? directDispatcher(this)
  }

  /** Its calls stay with the dispatcher that it has. */
  _redefine({ _write: write, _options: options }: EffectSpec): void {
    const { connection, describeFailure } = this._runtime._defaults as Options
    this._write = write
    this._options = { connection, describeFailure, ...options }
  }

  _read(): Snapshot {
    this._snapshot ??= snapshot(this._tracker._describe(), this._dispatcher._describe(this), this._methods)
    return this._snapshot
  }

  _changed(label: string): void {
    this._snapshot = undefined
    this._runtime._noteChange(this, label)
  }

  _gate(): GateNode | undefined {
    const { connection } = this._options
    return connection && expectGate(connection(this._runtime._state()), this._name)
  }

  /** Makes the queries that list this effect stale as of `at`. */
  _invalidate(at: number): void {
    if (at === this._settledAt) return
    this._settled++
    this._settledAt = at
    this._runtime._events._emit(SETTLE, this, at)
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
    if (this._options.populate) call._changes._noteBeginning()
    return this._dispatch(call)
  }

  /** Sends a call that the app has just made, or has asked to be tried again. */
  _dispatch(call: Call): Promise<unknown> {
    if (this._runtime._isDisposed) Call._abortAll([call])
    else this._dispatcher._dispatch(call)
    this._runtime._flush()
    return ignorable(call._promise)
  }

  _cancel(tracker: Tracker): void {
    const pending = tracker._unsettled()
    const calls = this._dispatcher._discard?.(pending) ?? pending
    const inDoubt = calls.filter((call) => call._isCurrent() && isSent(call._changes))
    const at = this._runtime._clock._tick()
    Call._abortAll(calls)
    for (const call of inDoubt) call._invalidate(at)
    this._runtime._flush()
  }

  _retryNow(tracker: Tracker): void {
    for (const call of tracker._unsettled()) call._skipWait()
    this._dispatcher._retryNow?.()
    this._runtime._flush()
  }

  _halt(): void {
    Call._abortAll(this._tracker._unsettled())
  }

  _reset(toInitial?: boolean): void {
    this._resetAt = this._runtime._clock._tick()
    this._halt()
    this._tracker._forget()
    if (toInitial) this._dispatcher._discardAllOf?.(this)
  }
}
