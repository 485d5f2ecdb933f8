import { ConnectionNode } from '../connection/connection-node.js'
import { checkValue, FUNCTION, NUMBER } from '../platform/check-options.js'
import type { Deps } from '../query/dependencies.js'
import { QUERY_METHODS } from '../query/methods.js'
import type { QueryOptions } from '../query/options.js'
import { querySpec } from '../query/query.js'
import { SingleNode } from '../query/single-node.js'
import type { Slot } from '../query/slot.js'
import { define } from '../store/node.js'
import type { LiveSlot, Seat } from './live-slot.js'

/** What `acrossTabs` gives. */
export interface Share {
  /** @internal */
  _join(slot: LiveSlot): Seat | undefined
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

export function defineLive<Field>(
  fetcher: (context: never) => unknown,
  deps: Deps<never> | undefined,
  options: { share?: Share } | undefined,
  slotClass: typeof Slot,
  interval: number,
): Field {
  const spec = querySpec(fetcher, deps, options, slotClass, { interval: NUMBER })
  if (options?.share !== undefined) checkValue('share, from acrossTabs(),', options.share?._join, FUNCTION)
  return define(QUERY_METHODS, (world, name) => {
    const settings = {
      ...world._defaults,
      interval,
      timeout: 90_000,
      refetchInterval: false,
      ...spec._options,
    }
    const own = 'connection' in settings ? undefined : new ConnectionNode(world, name, {})
    return new SingleNode(world, name, { ...spec, _options: { connection: () => own?._read(), ...settings } })
  })
}
