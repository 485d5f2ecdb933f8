import { checkOptions, NUMBER } from '../platform/check-options.js'
import { abortError, ignorable } from '../platform/errors.js'
import { ownedBy } from '../store/node.js'
import type { QueryHandle, Reader } from './handle.js'
import { applyLayers, hasSucceeded } from './layer.js'
import type { LoadOptions, Query, QueryMethods } from './query.js'

export const QUERY_METHODS = 'trigger load watch markStale setValue retryNow cancel reset'

/** Runs a method on the handle that has this one's key now, and has the store show the result. */
export function act<Result>(handle: QueryHandle, method: (handle: QueryHandle) => Result): Result {
  const result = method(handle._present())
  handle._node._runtime._flush()
  return result
}

const trigger = (handle: QueryHandle): Promise<unknown> => handle._readUntil(handle._start('user')._promise)

function load(handle: QueryHandle, options?: LoadOptions): Promise<unknown> {
  const { signal, staleTime } = checkOptions(options, { staleTime: NUMBER })
  const { _name: name, _runtime: runtime } = handle._node
  return ignorable(
    new Promise((resolve, reject) => {
      const aborted = (): unknown => signal?.reason ?? abortError(name)
      if (signal?.aborted) return reject(aborted())
      if (handle._isFresh(staleTime)) return resolve(handle._entry._shown)
      const run = handle._run ?? handle._start('auto')
      const leave = (settle: (outcome: unknown) => void, outcome: unknown): void => {
        signal?.removeEventListener('abort', onAbort)
        handle._removeReaderNow(reader)
        settle(outcome)
      }
      const onAbort = (): void => leave(reject, aborted())
      const leaveIfBlocked = (): void => {
        const blockedBy = handle._run?._progress._blockedBy
        if (blockedBy) leave(reject, blockedBy)
      }
      const reader: Reader = { _onChange: () => runtime._scheduler._defer(leaveIfBlocked) }
      run._askFor()
      handle._addReader(reader)
      signal?.addEventListener('abort', onAbort)
      run._promise.then(
        (value) => leave(resolve, value),
        (error) => leave(reject, error),
      )
      leaveIfBlocked()
    }),
  )
}

function watch(handle: QueryHandle, listener?: (query: Query<unknown, unknown>) => void): () => void {
  let last = handle._read()
  const tell = (): void => {
    if (!handle._readers.has(reader) || last === handle._read()) return
    last = handle._read()
    listener?.(last as Query<unknown, unknown>)
  }
  const reader: Reader = { _onChange: () => handle._node._runtime._scheduler._defer(tell) }
  handle._addReader(reader)
  return () => handle._removeReader(reader)
}

function setValue(handle: QueryHandle, next: unknown): void {
  const { _entry: entry } = handle
  // The updater builds on the writes that have succeeded, but for the one whose `onSuccess` is calling it.
  const landed = entry._layers.filter((layer) => hasSucceeded(layer) && !layer._write._isReporting)
  const base = (): unknown => (entry._hasValue() ? applyLayers(landed, entry._value) : undefined)
  handle._put(typeof next === 'function' ? next(base()) : next, {
    _source: 'app',
    _began: handle._node._runtime._clock._tick(),
    _updatedAt: Date.now(),
  })
}

function retryNow(handle: QueryHandle): void {
  if (handle._run) handle._run._skipWait()
  else if (handle._error !== undefined && !handle._loader._retry?.()) trigger(handle)
}

export const queryMethods = (own: QueryHandle): QueryMethods<unknown, unknown> => ({
  trigger: () => act(own, trigger),
  load: (options) => act(own, (handle) => load(handle, options)),
  watch: (listener) => act(own, (handle) => watch(handle, listener)),
  markStale: () => act(own, (handle) => handle._node._markStale(0, handle)),
  setValue: (next) => act(own, (handle) => setValue(handle, next)),
  retryNow: () => act(own, retryNow),
  cancel: () => act(own, (handle) => handle._end()),
  reset: () => act(own, (handle) => handle._node._reset(false, handle)),
  toJSON: ownedBy(own, () => own._node._toSaved(own._present())),
})
