import { ConnectionNode } from '../connection/connection-node.js'
import { checkValue, FUNCTION, NUMBER } from '../platform/check-options.js'
import type { Deps } from '../query/dependencies.js'
import type { QueryHandle } from '../query/handle.js'
import type { Loader } from '../query/loader.js'
import { QUERY_METHODS } from '../query/methods.js'
import type { QueryOptions } from '../query/options.js'
import { querySpec } from '../query/query.js'
import { SingleNode } from '../query/single-node.js'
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
  (handle._node._options as LiveOptions<unknown, unknown>).interval as number

export function defineLive<Field>(
  fetcher: (context: never) => unknown,
  deps: Deps<never> | undefined,
  options: { share?: Share } | undefined,
  createSource: (inner: Loader, handle: QueryHandle) => LiveSource,
  interval: number,
): Field {
  const wrapLoader = (inner: Loader, handle: QueryHandle): Loader => {
    const source = createSource(inner, handle)
    return continuous(options?.share?._wrap(source, handle) ?? source, handle)
  }
  const spec = querySpec(fetcher, deps, options, wrapLoader, { interval: NUMBER })
  if (options?.share !== undefined) checkValue('share, from acrossTabs(),', options.share?._wrap, FUNCTION)
  return define(QUERY_METHODS, (runtime, name) => {
    const settings = {
      ...runtime._defaults,
      interval,
      timeout: 90_000,
      refetchInterval: false,
      ...spec._options,
    }
    const own = 'connection' in settings ? undefined : new ConnectionNode(runtime, name, {})
    return new SingleNode(runtime, name, {
      ...spec,
      _options: { connection: () => own?._read(), ...settings },
    })
  })
}
