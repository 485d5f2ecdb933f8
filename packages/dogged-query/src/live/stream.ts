import type { RegisteredState } from '../platform/register.js'
import type { Deps } from '../query/dependencies.js'
import type { QueryHandle } from '../query/handle.js'
import type { Loader } from '../query/loader.js'
import type { Query, QueryContext, ResolvedDeps, WithDeps } from '../query/query.js'
import type { Send } from '../retry/task.js'
import type { LiveSource } from './continuous.js'
import { defineLive, intervalOf, type LiveOptions } from './live.js'
import { itemsAsNews, noteHealthy } from './news.js'
import { LONGEST_BURST, OpenStream } from './open-stream.js'

function streaming(inner: Loader, handle: QueryHandle): LiveSource {
  const { _name: name, _runtime: runtime } = handle._node
  let open: OpenStream | undefined
  /** What the server's latest `retry:` asked for, in ms. */
  let retry: number | undefined
  let wasBurstCut = false
  const hints = { _setRetry: (delay: number) => (retry = delay), _bookmarks: new Map() }

  const close = (reason?: unknown): void => {
    const source = open
    open = undefined
    // Abort listeners are the user's code, so they run when the store is whole again.
    if (source) runtime._scheduler._defer(() => source._close(reason))
  }

  /** Each sign of life ends an attempt, which starts the timeout again and shows a connection that the server is up. */
  const listen =
    (send: Send<unknown>, hasWaited: () => boolean): Send<unknown> =>
    async (getSignal) => {
      // It failed in the outage that this run has just sat out, which is no news to the connection.
      if (open?._hasFailed() && hasWaited()) close()
      open ??= new OpenStream(name, runtime._clock, send, hints)
      const source = open
      const closeOwn = (): void => {
        if (source === open) close(getSignal().reason)
      }
      getSignal().addEventListener('abort', closeOwn)
      try {
        return await source._listen()
      } catch (error) {
        closeOwn()
        throw error
      }
    }

  return {
    _startOver() {
      hints._bookmarks.clear()
      close()
    },
    _close: close,
    _neverWaits: true,
    _leastWait: () => retry,
    // A source that never pauses must not starve the event loop.
    _gap: () => +wasBurstCut,
    async _load(run, request) {
      for (;;) {
        const { _progress: before } = run
        const wrapSend = (send: Send<unknown>): Send<unknown> => listen(send, () => run._progress !== before)
        const { _value: heard } = await inner._load(run, { ...request, _wrapSend: wrapSend })
        run._throwIfOutdated()
        if (heard === 'item') {
          const [items, heardAt] = await (open as OpenStream)._takeBurst()
          wasBurstCut = items.length === LONGEST_BURST
          return itemsAsNews(handle, items, heardAt)
        }
        noteHealthy(run)
        if (heard === 'end') {
          run._throwIfOutdated()
          close()
          await run._rest(retry ?? intervalOf(handle))
        }
      }
    },
  }
}

/** Reads an async iterable while the query is needed, each item becoming the value, and reopens it when it stops. */
export function stream<
  State = RegisteredState,
  Value = unknown,
  const List extends readonly unknown[] = [],
  Previous = Value,
>(
  definition: WithDeps<State, List> & {
    fetch: (
      context: QueryContext<State, Previous, ResolvedDeps<List>>,
    ) => AsyncIterable<Value> | PromiseLike<AsyncIterable<Value>>
  } & LiveOptions<State, NoInfer<Value>>,
): Query<State, Value>
/** The same, with the source, its dependencies and the options as three arguments. */
export function stream<State = RegisteredState, Value = unknown, Previous = Value>(
  source: (
    context: QueryContext<State, Previous>,
  ) => AsyncIterable<Value> | PromiseLike<AsyncIterable<Value>>,
  deps?: Deps<State>,
  options?: LiveOptions<State, NoInfer<Value>>,
): Query<State, Value>
export function stream(...args: unknown[]): unknown {
  return defineLive(args, streaming, 1000)
}
