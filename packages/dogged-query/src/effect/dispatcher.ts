import type { Runtime } from '../store/runtime.js'
import type { Call } from './call.js'
import type { EffectNode } from './effect-node.js'

/** Decides when an effect's calls are sent, and tells each how it went. */
export interface Dispatcher {
  /** Throws if the call's input is not fit to send. If it stores the call, it says whether that has worked. */
  _dispatch(call: Call): Promise<boolean> | undefined
  /** More fields for the effect's snapshots. */
  _describe(node: EffectNode): object
  /** The app wants these calls gone, and with `isNamed` has picked them itself. Gives those that are left to abort. */
  _discard?(calls: Call[], isNamed?: boolean): Call[]
  _retryNow?(): void
  /** The effect has been set back to its initial state, and its calls aborted. */
  _discardAllOf?(node: EffectNode): void
}

/** For the `outbox` option of `effect`. */
export interface Outbox {
  /** @internal */
  _dispatcherFor(node: EffectNode): Dispatcher
  /** @internal Has it read its calls, and follow the store's logouts. */
  _open(runtime: Runtime): unknown
  /** @internal */
  _isOpen(runtime: Runtime): boolean
}
