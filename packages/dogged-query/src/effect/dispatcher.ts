import type { Runtime } from '../store/runtime.js'
import type { Call } from './call.js'
import type { EffectNode } from './effect-node.js'

/** Decides when an effect's calls are sent, and tells each how it went. */
export interface Dispatcher {
  _dispatch(call: Call): void
  /** More fields for the effect's snapshots. */
  _describe(node: EffectNode): object
  /** The app wants these calls gone. Gives those that it may abort. */
  _discard?(calls: Call[]): Call[]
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

const NOTHING_KEPT = { parked: [] }

/** Sends each call at once, or with `serial`, when the one before it has been answered. */
export function directDispatcher(node: EffectNode): Dispatcher {
  const queue: Call[] = []
  const send = (call: Call): Promise<void> =>
    call._send(call, node._options).then(
      (result) => call._succeed(result),
      (error) => call._fail(error),
    )
  const sendInTurn = async (): Promise<void> => {
    for (; queue[0]; queue.shift()) await send(queue[0])
  }
  return {
    _describe: () => NOTHING_KEPT,
    _dispatch(call) {
      if (!node._options.serial) send(call)
      else if (queue.push(call) === 1) sendInTurn()
    },
  }
}
