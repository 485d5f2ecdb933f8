import { ConnectionNode } from '../connection/connection-node.js'
import { NUMBER } from '../platform/check-options.js'
import { misuse } from '../platform/errors.js'
import type { QueryHandle } from '../query/handle.js'
import type { Loader } from '../query/loader.js'
import { QUERY_METHODS } from '../query/methods.js'
import type { QueryOptions } from '../query/options.js'
import { SingleNode } from '../query/single-node.js'
import { querySpec } from '../query/spec.js'
import { define } from '../store/node.js'
import { continuous, type LiveSource } from './continuous.js'

/** What `acrossTabs` gives. */
export interface Share {
  /** @internal */
  _wrap(source: LiveSource, handle: QueryHandle): LiveSource
}

export interface LiveOptions<State, Value>
  extends Omit<QueryOptions<State, Value>, 'refetchInterval' | 'retryDelay' | 'timeout'> {
  /**
   * For a poll, the least ms between the starts of two requests: default 100.
   * For a stream, the ms before it is reopened after it ends: default 1,000.
   */
  interval?: number
  /** The longest wait for one reply or item, in ms. Default 90,000. */
  timeout?: number
  /** `acrossTabs(name)` makes one tab hold the request for all. */
  share?: Share
}

export const intervalOf = (handle: QueryHandle): number =>
  (handle._node._options as Required<LiveOptions<unknown, unknown>>).interval

export function defineLive(
  args: unknown[],
  createSource: (inner: Loader, handle: QueryHandle) => LiveSource,
  interval: number,
): unknown {
  const wrapLoader = (inner: Loader, handle: QueryHandle): Loader => {
    const source = createSource(inner, handle)
    return continuous(share?._wrap(source, handle) ?? source, handle)
  }
  const spec = querySpec(args, wrapLoader, { interval: NUMBER })
  const { share }: LiveOptions<unknown, unknown> = spec._options
  if (share !== undefined && !share?._wrap) throw misuse('share must come from acrossTabs()')
  return define(QUERY_METHODS, SingleNode, (runtime, name) => {
    const settings = {
      ...runtime._defaults,
      interval,
      timeout: 90_000,
      refetchInterval: false,
      ...spec._options,
    }
    const own = 'connection' in settings ? undefined : new ConnectionNode(runtime, name, {})
    return { ...spec, _options: { connection: () => own?._read(), ...settings } }
  })
}
