import type { Effect } from './effect.js'
import type { Untyped } from './field.js'
import type { Query, QueryValue } from './query.js'

/** The options of one reader of one query. */
export interface UseBoundAsyncStoreOptions<Value> {
  /** Whether the query counts as loading while a query or effect that it depends on is. Default `true`. */
  readonly followDeps?: boolean
  /** The query's value, if it has none yet. */
  readonly initialValue?: Value
  /** The query's value, if `timestamp` is later than that of the one it has. */
  readonly value?: Value
  /** When `value` was fetched, in epoch ms. Required with `value`. */
  readonly timestamp?: number
  /** This reader starts no load until the promise settles. */
  readonly hydration?: Promise<void>
}

type QuerySelector<State, Value> = (state: State) => Query<State, Value>

type QuerySelectors<State, Values> = {
  [Index in keyof Values]:
    | QuerySelector<State, Values[Index]>
    | { selector: QuerySelector<State, Values[Index]>; opts: UseBoundAsyncStoreOptions<Values[Index]> }
}

/** What `hook(store)` gives. It suspends during every load, and throws a query's error to the boundary. */
export type UseBoundAsyncStoreWithSuspense<State> = {
  /** A query's value. */
  <Value>(selector: QuerySelector<State, Value>, options?: UseBoundAsyncStoreOptions<Value>): Value
  /** The values of several queries, loaded in parallel. */
  <Values extends Untyped[]>(selectors: QuerySelectors<State, Values>): Values
  /** An effect's `trigger`. It suspends while a call is under way. */
  <Args extends Untyped[] = []>(selector: (state: State) => Effect<State, Args>): () => Promise<void>
}

/** What `hook(store, false)` gives. */
export type UseBoundAsyncStoreWithoutSuspense<State> = {
  /** A query's value, whether it is loading, and its error. */
  <Value>(
    selector: QuerySelector<State, Value>,
    options?: UseBoundAsyncStoreOptions<Value>,
  ): QueryValue<Value>
  /** The same for several queries. */
  <Values extends Untyped[]>(
    selectors: QuerySelectors<State, Values>,
  ): { [Index in keyof Values]: QueryValue<Values[Index]> }
  /** An effect's `trigger`. */
  <Args extends Untyped[] = []>(selector: (state: State) => Effect<State, Args>): () => Promise<void>
}
