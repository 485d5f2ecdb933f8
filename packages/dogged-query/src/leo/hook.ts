import type { StoreApi } from 'zustand/vanilla'
import { type Binding, bindingOf } from './binding.js'
import type {
  UseBoundAsyncStoreOptions,
  UseBoundAsyncStoreWithoutSuspense,
  UseBoundAsyncStoreWithSuspense,
} from './hook-types.js'
import { type Reading, type Request, resolve } from './reading.js'
import { useReadings } from './use-readings.js'

/** Either hook, without its public types. `hydration` is that of the store's provider, if it has one. */
export function asyncHook(binding: Binding, suspends: boolean, hydration?: Promise<void>): unknown {
  return (selector: Request | Request[], opts?: UseBoundAsyncStoreOptions<unknown>): unknown => {
    const requests = Array.isArray(selector) ? selector : [{ selector, opts } as Request]
    const read = (): Reading[] => requests.map((request) => resolve(binding, request, hydration))
    const results = useReadings(binding, read, suspends)
    return Array.isArray(selector) ? results : results[0]
  }
}

/** Binds the store's queries and effects, and returns the hook that reads them, with Suspense. */
export function hook<State extends object>(
  store: StoreApi<State>,
  suspense?: true,
): UseBoundAsyncStoreWithSuspense<State>
/** Binds the store's queries and effects, and returns the hook that reads them, without Suspense. */
export function hook<State extends object>(
  store: StoreApi<State>,
  suspense: false,
): UseBoundAsyncStoreWithoutSuspense<State>
export function hook<State extends object>(store: StoreApi<State>, suspense = true): unknown {
  return asyncHook(bindingOf(store), suspense)
}
