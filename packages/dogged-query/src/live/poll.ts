import type { Deps } from '../query/dependencies.js'
import type { QueryHandle } from '../query/handle.js'
import type { Loader } from '../query/loader.js'
import type { Query, QueryContext } from '../query/query.js'
import type { Send } from '../retry/task.js'
import type { LiveSource } from './continuous.js'
import { defineLive, intervalOf, type LiveOptions } from './live.js'

function polling(inner: Loader, handle: QueryHandle): LiveSource {
  let startedAt = -Infinity
  const timed =
    (send: Send<unknown>): Send<unknown> =>
    (getSignal) => {
      startedAt = Date.now()
      return send(getSignal)
    }
  return {
    _load: (run, request) => inner._load(run, { ...request, _wrapSend: timed }),
    _gap() {
      // At least 1 ms apart, or replies that come at once would starve the event loop.
      const interval = Math.max(intervalOf(handle), 1)
      return Math.max(interval - Math.max(Date.now() - startedAt, 0), 0)
    },
  }
}

/** Long polling while the query is needed: each reply starts the next request, which gets it as `previous`. */
export function poll<State, Value, Previous = Value>(
  fetcher: (context: QueryContext<State, Previous>) => Value | PromiseLike<Value>,
  deps?: Deps<State>,
  options?: LiveOptions<State, NoInfer<Value>>,
): Query<State, Value> {
  return defineLive(fetcher, deps, options, polling, 100)
}
