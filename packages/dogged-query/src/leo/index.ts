export { configure, type GlobalOptions, type GlobalQueryOptions } from './configure.js'
export { createEvents } from './create-events.js'
export { type Effect, effect, isEffect } from './effect.js'
export {
  type ErrorPayload,
  events,
  type LeoQueryEventTarget,
  type SettledPayload,
  type SuccessPayload,
} from './events.js'
export { hook } from './hook.js'
export type {
  UseBoundAsyncStoreOptions,
  UseBoundAsyncStoreWithoutSuspense,
  UseBoundAsyncStoreWithSuspense,
} from './hook-types.js'
export { merge, partialize } from './persist.js'
export {
  type Dependencies,
  isQuery,
  type Primitive,
  type Query,
  type QueryOptions,
  type QueryValue,
  query,
  type SetValueOptions,
} from './query.js'
export {
  createStoreContext,
  type StoreHooks,
  type StoreProvider,
  type StoreProviderProps,
  type StoreProviderPropsWithServerSideData,
  type StoreProviderWithServerSideData,
} from './store-context.js'
