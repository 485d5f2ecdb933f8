import { checkOptions, checkValue, FUNCTION, type OptionTypes } from '../platform/check-options.js'
import { define } from '../store/node.js'
import type { SavedForm } from '../store/saved-form.js'
import type { Deps } from './dependencies.js'
import { fetchLoader, type WrapLoader } from './loader.js'
import { QUERY_METHODS } from './methods.js'
import { QUERY_OPTION_TYPES, type QueryOptions } from './options.js'
import type { QuerySpec } from './query-node.js'
import { SingleNode } from './single-node.js'

export type Status = 'idle' | 'loading' | 'retrying' | 'paused' | 'success' | 'error'

export interface QueryState<Value> {
  /** The last good value for the current key. It stays through refreshes and failures. */
  readonly value: Value | undefined
  /** `paused` is waiting for a connection. */
  readonly status: Status
  /** The status is `loading`, `retrying` or `paused`. */
  readonly isFetching: boolean
  /** It is fetching and there is no value to show. */
  readonly isLoading: boolean
  /** Why the run gave up. Set only in status `error`. */
  readonly error: Error | undefined
  /** The latest failure of the unfinished run. */
  readonly lastFailure: Error | undefined
  /** The number of the retry that is waiting or running; 0 for a first try. */
  readonly attempt: number
  /** When the retry that is waiting starts, in epoch ms. */
  readonly nextRetryAt: number | undefined
  /** When the value arrived, in epoch ms. */
  readonly updatedAt: number | undefined
  /** The current run's promise. A run that is no longer found here never tries or writes again. */
  readonly __trigger: Promise<Value> | undefined
}

export interface LoadOptions {
  /** Aborting it rejects this caller alone. */
  signal?: AbortSignal
  /** How old a value may be, in ms. Default: the query's `staleTime`. */
  staleTime?: number
  /** Gives any cached value at once, and refreshes it behind if it is stale. Default `false`. */
  allowStale?: boolean
}

/** Written as a method, so that a query of `never[]` still fits a field of `Dog[]`. */
type Updater<Value> = { update(value: Value | undefined): Value }['update']

type Editor<Value> = { edit(value: Value): Value }['edit']

export interface QueryMethods<State, Value> {
  /** Starts a new run, outdating any current one. */
  trigger(): Promise<Value>
  /** The value if it is fresh, else the current run, else a new one. Rejects once the connection is offline. */
  load(options?: LoadOptions): Promise<Value>
  /** Becomes a reader outside React; the listener gets each new snapshot. Returns the function that stops it. */
  watch(listener?: (query: Query<State, Value>) => void): () => void
  /** Refetches now if the query is needed, else when it next is. */
  markStale(): void
  /** Writes a fresh value, outdating any current run. An updater that has no value to build on leaves the query stale. */
  setValue(valueOrUpdater: Value | Updater<Value>): void
  /**
   * Edits the server's value, for a push. It leaves the run and the staleness alone, and never runs without a value.
   * It runs once more over a reply that was asked for earlier, so replace by id rather than append.
   */
  update(updater: Editor<Value>): void
  /** Skips the wait before a retry, or starts again after giving up. */
  retryNow(): void
  /** Ends the run and keeps the value. */
  cancel(): void
  /** Forgets everything, then loads again if the query is needed. */
  reset(): void
  /** The saved form: values and their keys, never a status or an error. */
  toJSON(): SavedForm
}

/** A field of the store that loads its own value. It is an immutable snapshot, replaced on every change. */
export interface Query<State, Value> extends QueryState<Value>, QueryMethods<State, Value> {}

// biome-ignore lint/suspicious/noExplicitAny: a bound that every query must meet, whatever its state and value
export type AnyQuery = Query<any, any>

export interface QueryContext<State, Value> {
  /** The store as it was when the run began, with upstream queries loaded. */
  state: State
  /** The dependencies, with each query replaced by its value. */
  // biome-ignore lint/suspicious/noExplicitAny: the fetcher is typed before `deps`, so their types cannot reach it
  deps: any[]
  /** Aborts when the run is outdated or the attempt times out. */
  signal: AbortSignal
  /** 0 for the first try, n for the nth retry. */
  attempt: number
  /** The last value fetched for this key. */
  previous: Value | undefined
}

/** Checks the arguments that every kind of query takes. */
export function querySpec(
  fetcher: QuerySpec['_fetch'],
  deps: Deps<never> | undefined,
  options: object | undefined,
  wrapLoader?: WrapLoader,
  moreOptionTypes?: OptionTypes,
): QuerySpec {
  checkValue('the fetcher', fetcher, FUNCTION)
  if (deps !== undefined) checkValue('deps', deps, FUNCTION)
  return {
    _fetch: fetcher,
    _deps: deps as QuerySpec['_deps'],
    _options: checkOptions(options, { ...QUERY_OPTION_TYPES, ...moreOptionTypes }),
    _createLoader: (handle) => wrapLoader?.(fetchLoader, handle) ?? fetchLoader,
  }
}

/**
 * A store field that loads when it is needed, retries at once and then after 1, 2, 4 and 8 s,
 * and drops any run that a newer trigger has outdated.
 */
export function query<State, Value, Previous = Value>(
  fetcher: (context: QueryContext<State, Previous>) => Value | PromiseLike<Value>,
  deps?: Deps<State>,
  options?: QueryOptions<State, NoInfer<Value>>,
): Query<State, Value> {
  const spec = querySpec(fetcher, deps, options)
  return define(QUERY_METHODS, (runtime, name) => new SingleNode(runtime, name, spec))
}
