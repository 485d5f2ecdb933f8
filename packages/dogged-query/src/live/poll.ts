import type { Deps } from '../query/dependencies.js'
import type { Query, QueryContext } from '../query/query.js'
import type { Run } from '../query/run.js'
import { defineLive, type LiveOptions } from './live.js'
import { LiveSlot } from './live-slot.js'

class PollSlot extends LiveSlot {
  _startedAt = -Infinity

  _request(run: Run): Promise<unknown> {
    return this._fetch(run)
  }

  override _call(context: QueryContext<unknown, unknown>): unknown {
    this._startedAt = Date.now()
    return super._call(context)
  }

  override _gap(): number {
    // At least 1 ms apart, or replies that come at once would starve the event loop.
    const interval = Math.max(this._live.interval, 1)
    return Math.max(interval - Math.max(Date.now() - this._startedAt, 0), 0)
  }
}

/** Long polling while the query is needed: each reply starts the next request, which gets it as `previous`. */
export function poll<State, Value, Previous = Value>(
  fetcher: (context: QueryContext<State, Previous>) => Value | PromiseLike<Value>,
  deps?: Deps<State>,
  options?: LiveOptions<State, NoInfer<Value>>,
): Query<State, Value> {
  return defineLive(fetcher, deps, options, PollSlot, 100)
}
