import { ignore, misuse } from '../platform/errors.js'
import type { Deps } from '../query/dependencies.js'
import type { QueryHandle } from '../query/handle.js'
import type { Loader } from '../query/loader.js'
import type { Query, QueryContext } from '../query/query.js'
import type { Send } from '../retry/task.js'
import type { LiveSource } from './continuous.js'
import { defineLive, intervalOf, type LiveOptions } from './live.js'

function streaming(inner: Loader, handle: QueryHandle): LiveSource {
  /** Stays open from one run to the next. */
  let open: { _controller: AbortController; _items?: AsyncIterator<unknown> } | undefined

  const close = (reason?: unknown): void => {
    const source = open
    open = undefined
    if (!source) return
    // Abort listeners are the user's code, so they run when the store is whole again.
    handle._node._runtime._scheduler._defer(() => {
      source._controller.abort(reason)
      Promise.resolve(source._items?.return?.()).catch(ignore)
    })
  }

  const iterate = (iterable: unknown): AsyncIterator<unknown> => {
    const items = (iterable as AsyncIterable<unknown> | undefined)?.[Symbol.asyncIterator]?.()
    if (items) return items
    // The status makes it a failure for good, rather than an outage to wait out.
    throw Object.assign(misuse(`the source of "${handle._node._name}" must give an async iterable`), {
      status: 400,
    })
  }

  const readOn =
    (send: Send<unknown>): Send<unknown> =>
    async (getSignal) => {
      open ??= { _controller: new AbortController() }
      const source = open
      const closeOwn = (): void => {
        if (source === open) close(getSignal().reason)
      }
      getSignal().addEventListener('abort', closeOwn)
      try {
        source._items ??= iterate(await send(() => source._controller.signal))
        source._controller.signal.throwIfAborted?.()
        const step = await source._items.next()
        if (step.done) closeOwn()
        return step
      } catch (error) {
        closeOwn()
        throw error
      }
    }

  return {
    _startOver: close,
    _close: close,
    async _load(run, request) {
      for (;;) {
        const reply = await inner._load(run, { ...request, _wrapSend: readOn })
        const step = reply._value as IteratorResult<unknown>
        if (!step.done) return { ...reply, _value: step.value }
        run._throwIfOutdated()
        await run._sleep(intervalOf(handle))
      }
    },
  }
}

/** Reads an async iterable while the query is needed, each item becoming the value, and reopens it when it stops. */
export function stream<State, Value, Previous = Value>(
  source: (
    context: QueryContext<State, Previous>,
  ) => AsyncIterable<Value> | PromiseLike<AsyncIterable<Value>>,
  deps?: Deps<State>,
  options?: LiveOptions<State, NoInfer<Value>>,
): Query<State, Value> {
  return defineLive(source, deps, options, streaming, 1000)
}
