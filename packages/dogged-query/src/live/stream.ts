import { ignore, misuse } from '../platform/errors.js'
import type { Deps } from '../query/dependencies.js'
import type { Query, QueryContext } from '../query/query.js'
import type { Run } from '../query/run.js'
import { defineLive, type LiveOptions } from './live.js'
import { LiveSlot } from './live-slot.js'

interface Source {
  _controller: AbortController
  _items?: AsyncIterator<unknown>
}

class StreamSlot extends LiveSlot {
  /** Stays open from one run to the next. */
  _source?: Source

  async _request(run: Run): Promise<unknown> {
    // Only the run that follows an item reads on. Any other asks for the present state, as a refetch does.
    if (run !== this._sequel) this._closeSource()
    this._sequel = undefined
    for (;;) {
      const step = (await this._fetch(run)) as IteratorResult<unknown>
      if (!step.done) return step.value
      run._check()
      await run._sleep(this._live.interval)
    }
  }

  override async _call(context: QueryContext<unknown, unknown>): Promise<IteratorResult<unknown>> {
    this._source ??= { _controller: new AbortController() }
    const source = this._source
    const close = (): void => {
      if (source === this._source) this._closeSource(context.signal.reason)
    }
    context.signal.addEventListener('abort', close)
    try {
      source._items ??= this._open(await super._call({ ...context, signal: source._controller.signal }))
      source._controller.signal.throwIfAborted?.()
      const step = await source._items.next()
      if (step.done) close()
      return step
    } catch (error) {
      close()
      throw error
    }
  }

  _open(iterable: unknown): AsyncIterator<unknown> {
    const items = (iterable as AsyncIterable<unknown> | undefined)?.[Symbol.asyncIterator]?.()
    if (items) return items
    // The status makes it a failure for good, rather than an outage to wait out.
    throw Object.assign(misuse(`the source of "${this._node._name}" must give an async iterable`), {
      status: 400,
    })
  }

  _closeSource(reason?: unknown): void {
    const source = this._source
    this._source = undefined
    if (!source) return
    // Abort listeners are the user's code, so they run when the store is whole again.
    this._node._world._defer(() => {
      source._controller.abort(reason)
      Promise.resolve(source._items?.return?.()).catch(ignore)
    })
  }

  override _close(): void {
    super._close()
    this._closeSource()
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
  return defineLive(source, deps, options, StreamSlot, 1000)
}
