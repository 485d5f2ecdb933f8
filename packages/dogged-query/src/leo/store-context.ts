import {
  type Context,
  createContext,
  createElement,
  type FC,
  type ReactNode,
  useContext,
  useEffect,
  useState,
} from 'react'
import { type StoreApi, type UseBoundStore, useStore } from 'zustand'
import { bindingOf } from './binding.js'
import type { Untyped } from './field.js'
import { asyncHook } from './hook.js'
import type { UseBoundAsyncStoreWithoutSuspense, UseBoundAsyncStoreWithSuspense } from './hook-types.js'
import { checkFunction, misuse } from './internals.js'

/** The props of a provider whose store needs no data. */
export interface StoreProviderProps<_State> {
  readonly children: ReactNode
}

/** The props of a provider whose store is made from data. */
export interface StoreProviderPropsWithServerSideData<State, Data> extends StoreProviderProps<State> {
  /** Passed to the function that makes the store, once. */
  readonly serverSideData: Data
}

/** What a provider puts in its context. */
export interface StoreHooks<State> {
  /** Zustand's own hook for the store. */
  readonly hook: UseBoundStore<StoreApi<State>>
  readonly hookAsync: UseBoundAsyncStoreWithoutSuspense<State>
  readonly hookAsyncSuspense: UseBoundAsyncStoreWithSuspense<State>
  readonly store: StoreApi<State>
  /** Whether `persist` has read its storage. Always `false` for a store without `persist`. */
  hasHydrated: boolean
  /** Resolves when `persist` has read its storage. Absent for a store without `persist`. */
  hydration?: Promise<void>
}

interface ContextHooks<State> {
  readonly Context: Context<StoreHooks<State> | null>
  /** Zustand's own hook, for the nearest provider's store. */
  readonly useStore: UseBoundStore<StoreApi<State>>
  /** As `hook(store, false)`. */
  readonly useStoreAsync: UseBoundAsyncStoreWithoutSuspense<State>
  /** As `hook(store)`. */
  readonly useStoreSuspense: UseBoundAsyncStoreWithSuspense<State>
  /** Whether `persist` has read its storage. */
  readonly useHasHydrated: () => boolean
}

/** What `createStoreContext` gives for a store that needs no data. */
export interface StoreProvider<State> extends ContextHooks<State> {
  readonly Provider: FC<StoreProviderProps<State>>
}

/** What `createStoreContext` gives for a store that is made from data. */
export interface StoreProviderWithServerSideData<State, Data> extends ContextHooks<State> {
  readonly Provider: FC<StoreProviderPropsWithServerSideData<State, Data>>
}

interface Persisted {
  persist?: { getOptions(): { skipHydration?: boolean }; rehydrate(): unknown }
}

/** A store's hooks, and the function that has `persist` read its storage, once. */
function prepare(store: StoreApi<object> & Persisted): [StoreHooks<object>, () => void] {
  const binding = bindingOf(store)
  const { persist } = store
  if (persist && !persist.getOptions().skipHydration) {
    throw misuse('a store in createStoreContext needs skipHydration: true in its persist options')
  }
  let start = (): void => {}
  const hydration =
    persist &&
    new Promise<void>((resolve) => {
      start = resolve
    }).then(async () => void (await persist.rehydrate()))
  const hooks = {
    hook: Object.assign((selector: Untyped) => useStore(store, selector), store),
    hookAsync: asyncHook(binding, false, hydration),
    hookAsyncSuspense: asyncHook(binding, true, hydration),
    store,
    hasHydrated: false,
    hydration,
  }
  return [hooks as StoreHooks<object>, start]
}

/** A provider that makes a store for its tree, so that a server shares none between requests, and its hooks. */
export function createStoreContext<State extends object>(
  createStore: () => StoreApi<State>,
): StoreProvider<State>
/** The same for a store that is made from the provider's `serverSideData`. */
export function createStoreContext<State extends object, Data>(
  createStore: (serverSideData: Data) => StoreApi<State>,
): StoreProviderWithServerSideData<State, Data>
export function createStoreContext(createStore: (serverSideData: unknown) => StoreApi<object>): unknown {
  checkFunction("createStoreContext's argument", createStore)
  const StoreContext = createContext<StoreHooks<object> | null>(null)

  // biome-ignore lint/correctness/noComponentHookFactories: apps call this factory once, at module level
  function Provider({
    children,
    serverSideData,
  }: StoreProviderPropsWithServerSideData<object, unknown>): ReactNode {
    const [[first, hydrate]] = useState(() => prepare(createStore(serverSideData)))
    const [hooks, setHooks] = useState(first)
    useEffect(() => {
      hydrate()
      first.hydration?.then(() => setHooks({ ...first, hasHydrated: true }))
    }, [first, hydrate])
    return createElement(StoreContext.Provider, { value: hooks }, children)
  }

  // biome-ignore lint/correctness/noComponentHookFactories: as above
  function useHooks(): Untyped {
    const hooks = useContext(StoreContext)
    if (hooks) return hooks
    throw misuse("a hook from createStoreContext must be used inside that context's Provider")
  }

  return {
    Provider,
    Context: StoreContext,
    useStore: (selector: unknown) => useHooks().hook(selector),
    useStoreAsync: (...args: unknown[]) => useHooks().hookAsync(...args),
    useStoreSuspense: (...args: unknown[]) => useHooks().hookAsyncSuspense(...args),
    useHasHydrated: () => useHooks().hasHydrated,
  }
}
