import { checkValue, NUMBER } from '../platform/check-options.js'
import { guarded, ignorable, misuse } from '../platform/errors.js'
import type { Settling } from '../query/dependencies.js'
import type { Topic } from '../store/emitter.js'
import { expectGate, type GateNode } from '../store/gate.js'
import {
  type AnyState,
  type Owner,
  ownedBy,
  ownerOf,
  resolveLinks,
  type Snapshot,
  type StoreNode,
  snapshot,
} from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { Call } from './call.js'
import { directDispatcher } from './direct.js'
import type { Dispatcher } from './dispatcher.js'
import type { CallPromise, EffectContext, EffectOptions, EffectState, TriggerOptions } from './effect.js'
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
  _dispatcher: Dispatcher
  /** What the field and every hook show, whatever their calls do. */
  _fixedState: Partial<EffectState<unknown, unknown>> | undefined
  readonly _tracker: Tracker = new Tracker((label) => this._changed(label))
  _settled = 0
  _settledAt = 0
  /** When it was last reset, by the store's clock. */
  _resetAt = 0
  private _snapshot: Snapshot | undefined

  private readonly _methods = {
    trigger: (input: unknown, options?: TriggerOptions) => this._trigger(input, options),
    reset: () => {
      this._tracker._forget()
      this._runtime._flush()
    },
    cancel: () => this._cancel(this._tracker._unsettled()),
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
    if (options.latestWins && !options.subject)
      throw misuse(`"${this._name}" has latestWins, and so needs a subject`)
    this._write = write
    this._options = { connection, describeFailure, ...options }
  }

  _read(): Snapshot {
    this._snapshot ??= snapshot(
      this._describe(this._tracker),
      this._dispatcher._describe(this),
      this._methods,
    )
    return this._snapshot
  }

  _describe(tracker: Tracker): EffectState<unknown, unknown> {
    return { ...tracker._describe(), ...this._fixedState }
  }

  /** Shows `state` from now on, and keeps its calls in memory. */
  _fix(state: Partial<EffectState<unknown, unknown>>): void {
    this._fixedState = state
    this._dispatcher = directDispatcher(this)
    this._reset()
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

  /** Makes stale whatever the effect says that a call with this input changes. */
  _invalidateFor(input: unknown, at: number): void {
    const { _runtime: runtime } = this
    const refuse = (): Error => misuse(`the invalidates of "${this._name}" must give an array of queries`)
    const markStale = (listed: unknown): void => {
      const stale = resolveLinks(listed, runtime) as { markStale?(): void }
      const owner = ownerOf(stale) as (Owner & { _node?: StoreNode; _runtime?: Runtime }) | undefined
      if (!stale.markStale) throw refuse()
      // A stamp means nothing to another store.
      if ((owner?._node ?? owner)?._runtime === runtime && owner?._invalidate) owner._invalidate(at)
      else stale.markStale()
    }
    this._invalidate(at)
    guarded(() => {
      const list = this._options.invalidates?.(input, runtime._state()) ?? []
      if (!list[Symbol.iterator]) throw refuse()
      for (const listed of list) if (listed) guarded(() => markStale(listed))
    })
  }

  _trigger(input: unknown, options?: TriggerOptions, ...moreTrackers: Tracker[]): CallPromise<unknown> {
    const delay = options?.delay ?? this._options.delay
    const call = new Call(this, input, uniqueKey(), [this._tracker, ...moreTrackers], delay)
    let stored: Promise<boolean> | undefined
    call._show()
    if (this._options.populate) call._changes._noteBeginning()
    try {
      checkValue(`the delay of "${this._name}"`, delay ?? 0, NUMBER)
      if (this._runtime._isDisposed) Call._abortAll([call])
      else stored = this._dispatcher._dispatch(call)
    } catch (error) {
      call._fail(error as Error)
    }
    this._runtime._flush()
    return Object.assign(ignorable(call._promise), {
      cancel: call._cancel,
      stored: stored ?? Promise.resolve(false),
    })
  }

  /** With `isNamed` the app has picked these calls itself. */
  _cancel(calls: Call[], isNamed?: boolean): void {
    Call._cancelAll(this._dispatcher._discard?.(calls, isNamed) ?? calls)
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
