import { checkOptions, NUMBER } from '../platform/check-options.js'
import { abortError, ignorable } from '../platform/errors.js'
import { ownedBy } from '../store/node.js'
import type { LoadOptions, Query, QueryMethods } from './query.js'
import type { Slot } from './slot.js'

export const QUERY_METHODS = 'trigger load watch markStale setValue retryNow cancel reset'

/** Runs a method on the slot that has this one's key now, and has the store show the result. */
export function act<Result>(slot: Slot, method: (slot: Slot) => Result): Result {
  const result = method(slot._present())
  slot._node._world._flush()
  return result
}

function load(slot: Slot, options?: LoadOptions): Promise<unknown> {
  const { signal, staleTime } = checkOptions(options, { staleTime: NUMBER })
  return ignorable(
    new Promise((resolve, reject) => {
      const aborted = (): unknown => signal?.reason ?? abortError(slot._node._name)
      if (signal?.aborted) return reject(aborted())
      if (slot._isFresh(staleTime)) return resolve(slot._entry._shown)
      const run = slot._run ?? slot._begin()
      run._isAskedFor = true
      slot._retain()
      const leave = (settle: (outcome: unknown) => void, outcome: unknown): void => {
        if (!slot._observers.delete(checkConnection)) return
        signal?.removeEventListener('abort', onAbort)
        slot._releaseNow()
        settle(outcome)
      }
      const onAbort = (): void => leave(reject, aborted())
      const checkConnection = (): void => slot._run?._offline && leave(reject, slot._run._offline)
      slot._observers.add(checkConnection)
      signal?.addEventListener('abort', onAbort)
      run._promise.then(
        (value) => leave(resolve, value),
        (error) => leave(reject, error),
      )
      checkConnection()
    }),
  )
}

function watch(slot: Slot, listener?: (query: Query<unknown, unknown>) => void): () => void {
  let last = slot._read()
  const observer = (): void => {
    if (!slot._observers.has(observer) || last === slot._read()) return
    last = slot._read()
    listener?.(last as Query<unknown, unknown>)
  }
  slot._observers.add(observer)
  slot._retain()
  return () => {
    if (slot._observers.delete(observer)) slot._release()
  }
}

export const queryMethods = (own: Slot): QueryMethods<unknown, unknown> => ({
  trigger: () => act(own, (slot) => slot._await(slot._begin(0, true))),
  load: (options) => act(own, (slot) => load(slot, options)),
  watch: (listener) => act(own, (slot) => watch(slot, listener)),
  markStale: () => act(own, (slot) => slot._node._markStale(0, slot)),
  setValue: (next) =>
    act(own, (slot) => slot._setValue((value) => (typeof next === 'function' ? next(value) : next))),
  retryNow: () => act(own, (slot) => slot._retryNow()),
  cancel: () => act(own, (slot) => slot._end()),
  reset: () => act(own, (slot) => slot._node._reset(false, slot)),
  toJSON: ownedBy(own, () => own._node._saved(own._present())),
})
