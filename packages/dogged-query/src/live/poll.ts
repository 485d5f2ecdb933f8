import { EMPTY_REPLY } from '../http/read-reply.js'
import { monotonicNow } from '../platform/monotonic.js'
import type { RegisteredState } from '../platform/register.js'
import type { Deps } from '../query/dependencies.js'
import type { QueryHandle } from '../query/handle.js'
import type { Loader } from '../query/loader.js'
import type { Query, QueryContext, ResolvedDeps, WithDeps } from '../query/query.js'
import { describeFailure } from '../retry/failure.js'
import type { Send } from '../retry/task.js'
import type { LiveSource } from './continuous.js'
import { defineLive, intervalOf, type LiveOptions } from './live.js'
import { noNews, noteHealthy, type Repeat, repeatOf } from './news.js'

/** `undefined` is no news, and so is no part of the value's type. */
type Polled<Value> = Value | undefined | PromiseLike<Value | undefined>

/** These, and an empty 200, are how a long poll ends when nothing has happened. */
const QUIET_STATUSES = [204, 304]

function polling(inner: Loader, handle: QueryHandle): LiveSource {
  let startedAt = -Infinity
  /** The value that the latest request was given, if it was given one. */
  let previous: Repeat | undefined

  const ask =
    (send: Send<unknown>): Send<unknown> =>
    async (getSignal) => {
      startedAt = monotonicNow()
      previous = handle._entry._hasWholeValue() ? repeatOf(handle._entry) : undefined
      try {
        return await send(getSignal)
      } catch (error) {
        const { status = 0 } = error ? describeFailure(error as Error, handle._node._options) : {}
        if (!QUIET_STATUSES.includes(status) && (error as Error | undefined)?.name !== EMPTY_REPLY)
          throw error
      }
    }

  const gap = (): number => {
    // At least 1 ms apart, or replies that come at once would starve the event loop.
    const interval = Math.max(intervalOf(handle), 1)
    return Math.max(interval - (monotonicNow() - startedAt), 0)
  }

  return {
    _gap: gap,
    async _load(run, request) {
      for (;;) {
        // The server must not take a part of a value for all that this tab needs to know.
        const afresh = !handle._entry._hasWholeValue() && { _context: { previous: undefined } }
        const reply = await inner._load(run, { ...request, ...afresh, _wrapSend: ask })
        if (reply._value !== undefined) return reply
        if (previous) return noNews(run, previous, reply._began)
        noteHealthy(run)
        run._throwIfOutdated()
        await run._rest(gap())
      }
    },
  }
}

/**
 * Long polling while the query is needed: each reply starts the next request, which gets it as `previous`.
 * `undefined`, a 204 and a 304 are no news, and leave the value as it is.
 */
export function poll<
  State = RegisteredState,
  Value = unknown,
  const List extends readonly unknown[] = [],
  Previous = Value,
>(
  definition: WithDeps<State, List> & {
    fetch: (context: QueryContext<State, Previous, ResolvedDeps<List>>) => Polled<Value>
  } & LiveOptions<State, NoInfer<Value>>,
): Query<State, Value>
/** The same, with the fetcher, its dependencies and the options as three arguments. */
export function poll<State = RegisteredState, Value = unknown, Previous = Value>(
  fetcher: (context: QueryContext<State, Previous>) => Polled<Value>,
  deps?: Deps<State>,
  options?: LiveOptions<State, NoInfer<Value>>,
): Query<State, Value>
export function poll(...args: unknown[]): unknown {
  return defineLive(args, polling, 100)
}
