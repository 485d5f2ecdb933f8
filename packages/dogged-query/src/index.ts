export { batched } from './batch/batched.js'
export { type ConnectionOptions, connection } from './connection/connection.js'
export {
  type CallPromise,
  type Effect,
  type EffectContext,
  type EffectOptions,
  effect,
  type ParkedCall,
  type PendingCall,
  type TriggerOptions,
} from './effect/effect.js'
export { onQueryEvent, type QueryEvent } from './events/query-events.js'
export { bindFields, type Field, field } from './fields/field.js'
export { fetchJson } from './http/fetch-json.js'
export { HttpError } from './http/http-error.js'
export { SchemaError } from './http/schema.js'
export { poll } from './live/poll.js'
export { stream } from './live/stream.js'
export {
  type InfiniteQuery,
  type InfiniteQueryFamily,
  infiniteQuery,
  infiniteQueryFamily,
} from './pages/infinite-query.js'
export type { Register } from './platform/register.js'
export { queries, type StoreOptions } from './queries.js'
export { type QueryFamily, queryFamily } from './query/family.js'
export { fromStore } from './query/from-store.js'
export { markQueriesStale, type QueryFilter } from './query/mark-stale.js'
export type { QueryDefaults, QueryOptions } from './query/options.js'
export { type Query, type QueryContext, query, type Status } from './query/query.js'
export { type RecordRef, type Records, records } from './records/records.js'
export {
  type Backoff,
  calculateBackoffDelay,
  constantBackoff,
  exponentialBackoff,
  linearBackoff,
  withJitter,
} from './retry/backoff.js'
export type { FailureDescription } from './retry/failure.js'
export { type DehydratedQueries, dehydrate, hydrate } from './ssr/hand-over.js'
export type { FieldSelector } from './store/field-selector.js'
export type { Connection, ConnectionStatus } from './store/gate.js'
export { disposeQueries, notifyQueries, resetQueries } from './store/store-functions.js'
