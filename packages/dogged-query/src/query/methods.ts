import { BOOLEAN, checkOptions, NUMBER } from '../platform/check-options.js'
import { abortError, ignorable } from '../platform/errors.js'
import { setValue, update } from './edits.js'
import type { QueryHandle, Reader } from './handle.js'
import type { LoadOptions, Query, QueryMethods } from './query.js'

export const QUERY_METHODS = 'trigger load watch markStale setValue update retryNow cancel reset'

/** Runs a method on the handle that has this one's key now, and has the store show the result. */
export function act<Result>(handle: QueryHandle, method: (handle: QueryHandle) => Result): Result {
  const result = method(handle._present())
  handle._node._runtime._flush()
  return result
}

const trigger = (handle: QueryHandle): Promise<unknown> => handle._readUntil(handle._start('user')._promise)

/** React's `use` reads these two fields of a promise, and so need not suspend to learn that it has settled. */
const fulfilled = (value: unknown): Promise<unknown> =>
  Object.assign(Promise.resolve(value), { status: 'fulfilled', value })

function load(handle: QueryHandle, options?: LoadOptions): Promise<unknown> {
  const {
    signal,
    staleTime = handle._node._options.staleTime,
    allowStale,
  } = checkOptions(options, { staleTime: NUMBER, allowStale: BOOLEAN })
  const { _name: name, _runtime: runtime } = handle._node
  if (!signal?.aborted && handle._isFresh(staleTime)) return fulfilled(handle._entry._shown)
  return ignorable(
    new Promise((resolve, reject) => {
      const aborted = (): unknown => signal?.reason ?? abortError(name)
      if (signal?.aborted) return reject(aborted())
      const run = handle._run ?? handle._start('auto')
      const leave = (settle: (outcome: unknown) => void, outcome: unknown): void => {
        signal?.removeEventListener('abort', onAbort)
        handle._removeReaderNow(reader)
        settle(outcome)
      }
      const onAbort = (): void => leave(reject, aborted())
      const review = (): void => {
        // The promise is settled, but the reader stays until the refresh is over.
        if (allowStale && handle._entry._hasWholeValue()) resolve(handle._entry._shown)
        const blockedBy = handle._run?._progress._blockedBy
        if (blockedBy) leave(reject, blockedBy)
      }
      const reader: Reader = { _onChange: () => runtime._scheduler._defer(review) }
      run._askFor()
      handle._addReader(reader)
      signal?.addEventListener('abort', onAbort)
      run._promise.then(
        (value) => leave(resolve, value),
        (error) => leave(reject, error),
      )
      review()
    }),
  )
}

function watch(handle: QueryHandle, listener?: (query: Query<unknown, unknown>) => void): () => void {
  let last: unknown = handle._read()
  const kept: unknown[] = []
  const tell = (): void => {
    for (const next of [...kept.splice(0), handle._read()]) {
      if (next === last || !handle._readers.has(reader)) continue
      last = next
      listener?.(next as Query<unknown, unknown>)
    }
  }
  const reader: Reader = {
    _onChange: () => handle._node._runtime._scheduler._defer(tell),
    _keepSnapshot: () => kept.push(handle._read()),
  }
  handle._addReader(reader)
  return () => handle._removeReader(reader)
}

function retryNow(handle: QueryHandle): void {
  if (handle._run) handle._run._skipWait()
  else if (handle._error !== undefined && !handle._loader._retry?.()) trigger(handle)
}

export const queryMethods = (own: QueryHandle): Omit<QueryMethods<unknown, unknown>, 'toJSON'> => ({
  trigger: () => act(own, trigger),
  load: (options) => act(own, (handle) => load(handle, options)),
  watch: (listener) => act(own, (handle) => watch(handle, listener)),
  markStale: () => act(own, (handle) => handle._invalidate(handle._node._runtime._clock._tick())),
  setValue: (next) => act(own, (handle) => setValue(handle, next)),
  update: (updater) => act(own, (handle) => update(handle, updater)),
  retryNow: () => act(own, retryNow),
  cancel: () => act(own, (handle) => handle._end()),
  reset: () => act(own, (handle) => handle._node._forget(handle)),
})
