import type { Call } from './call.js'
import type { EffectNode } from './effect-node.js'

/** Decides when an effect's calls are sent, and tells each how it went. */
export interface Dispatcher {
  _dispatch(call: Call): void
  /** The effect has been reset, and its calls aborted. */
  _clear?(): void
}

/** For the `outbox` option of `effect`. */
export interface Outbox {
  /** @internal */
  _dispatcherFor(node: EffectNode): Dispatcher
}

/** Sends each call at once, or with `serial`, when the one before it is over. */
export function directDispatcher(node: EffectNode): Dispatcher {
  let previous: Call | undefined
  return {
    _dispatch(call) {
      const send = (): Promise<void> =>
        call._send(call, node._options).then(
          (result) => call._succeed(result),
          (error) => call._fail(error),
        )
      const before = previous
      if (node._options.serial) previous = call
      if (before?._isCurrent()) before._promise.then(send, send)
      else send()
    },
  }
}
