import { type GlobalQueryOptions, withDefaults } from './configure.js'
import type { Effect } from './effect.js'
import { bound, define, type Untyped } from './field.js'
import { checkFunction } from './internals.js'
import { QueryLink, type QuerySpec } from './query-link.js'

/** What a hook without Suspense gives for a query. */
export interface QueryValue<Value> {
  /** The last good value. It stays through refreshes and failures. */
  value: Value | undefined
  /** A load is under way, be it the first or a refresh. */
  isLoading: boolean
  /** Why the last load gave up. */
  error: Untyped
}

/** The part of a query that changes. */
export interface QueryState<Value> extends QueryValue<Value> {
  /** Whether there is a value, which may be `undefined`. */
  readonly __isInitialized: boolean
  /** The current run's promise. A run that is no longer found here never tries or writes again. */
  readonly __trigger: Promise<Value> | undefined
}

/** A field of the store that loads its own value. It is replaced on every change. */
export interface Query<State, Value> extends QueryState<Value> {
  readonly __type: 'Query'
  /** The name of its field. */
  key: keyof State
  /** Loads now, outdating the current run unless that is younger than `debounce`. */
  trigger: () => Promise<Value>
  /** Refetches now if the query has a reader, else when it gets one. */
  markStale: () => void
  /** Writes a fresh value, outdating any current run. */
  setValue: (value: Value) => Query<State, Value>
  /** A copy with this value, which takes effect when it is written to the store. */
  withValue: (value: Value) => Query<State, Value>
}

/** A plain dependency. */
export type Primitive = string | number | boolean | null | undefined | bigint | symbol

/** Arrays are compared by content. */
type Plain = Primitive | readonly Plain[]

/** Lists what makes a query stale: a plain value that changes, a query whose value does, an effect that settles. */
export type Dependencies<State> = (state: State) => (Query<State, Untyped> | Effect<State, Untyped> | Plain)[]

/** The options of one query. */
export type QueryOptions<Value> = GlobalQueryOptions & {
  /** A fresh value to start with. */
  readonly initialValue?: Value
}

/** Leo Query exports this type, though none of its public functions takes it. */
export interface SetValueOptions<_State, _Value> {
  readonly __updateStore?: boolean
  readonly __isInitialValue?: boolean
  readonly __timestamp?: number
}

/** What a fetcher is called with. */
export interface FetchContext {
  /** Aborts when the run is outdated. */
  signal: AbortSignal
  /** 0 for the first try, n for the nth retry. */
  attempt: number
}

/** Whether `value` is a query. */
export const isQuery = (value: Untyped): value is Query<Untyped, Untyped> => value?.__type === 'Query'

/** A store field that loads when a hook reads it, retries, and drops any run that a newer one has outdated. */
export function query<State extends object, Value>(
  // The first form lets in a function with an optional parameter of its own, as Leo Query does.
  fetcher: (() => Promise<Value>) | ((context: FetchContext) => Promise<Value>),
  deps?: Dependencies<State>,
  options?: QueryOptions<Value>,
): Query<State, Value> {
  checkFunction('the fetcher', fetcher)
  if (deps !== undefined) checkFunction('deps', deps)
  let link: QueryLink | undefined

  const valued = (value: unknown, __isInitialized: boolean): Query<Untyped, Untyped> =>
    spec._snapshot({ value, isLoading: false, error: undefined, __isInitialized, __trigger: undefined })
  const methods = {
    trigger: () => bound(link, 'query')._trigger(),
    markStale: () => bound(link, 'query')._node().markStale(),
    setValue: (value: unknown) => bound(link, 'query')._setValue(value),
    withValue: (value: unknown) => valued(value, true),
  }
  const spec: QuerySpec = {
    _fetcher: fetcher,
    _deps: deps as QuerySpec['_deps'],
    _options: withDefaults(options),
    _snapshot: (state) => ({
      __type: 'Query',
      // A getter, so that binding need not write to a store that `persist` has yet to fill.
      get key() {
        return link?._key ?? ''
      },
      ...state,
      ...methods,
    }),
  }
  define(methods.trigger, {
    _connect(key, field, engine) {
      link = new QueryLink(spec, key, field as Query<Untyped, unknown>, engine)
      return link
    },
  })
  return valued(options?.initialValue, options?.initialValue !== undefined) as Query<State, Value>
}
