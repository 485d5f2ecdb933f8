import type { RegisteredError, RegisteredState } from '../platform/register.js'
import type { FieldSelector } from '../store/field-selector.js'
import { define } from '../store/node.js'
import type { SavedForm } from '../store/saved-form.js'
import type { Deps } from './dependencies.js'
import type { Linked } from './from-store.js'
import { QUERY_METHODS } from './methods.js'
import type { QueryOptions } from './options.js'
import { SingleNode } from './single-node.js'
import { querySpec } from './spec.js'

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
  readonly error: RegisteredError | undefined
  /** The latest failure of the unfinished run. */
  readonly lastFailure: RegisteredError | undefined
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

// biome-ignore lint/suspicious/noExplicitAny: a fetcher that comes before its `deps` cannot have their types
export interface QueryContext<State, Value, Dependencies = any[]> {
  /** The store as it was when the run began, with upstream queries loaded. With `authenticate`, as it is now. */
  state: State
  /** The dependencies, with each query replaced by its value. */
  deps: Dependencies
  /** Aborts when the run is outdated or the attempt times out. */
  signal: AbortSignal
  /** 0 for the first try, n for the nth retry. */
  attempt: number
  /** The last value fetched for this key. */
  previous: Value | undefined
}

/** An item of `deps` as the fetcher gets it: a query is replaced by its value. */
type Resolved<Item> = Item extends FieldSelector<infer Node> | Linked<infer Node>
  ? Resolved<Node>
  : Item extends { readonly __trigger: Promise<infer Value> | undefined }
    ? Value
    : Item

export type ResolvedDeps<List> = { -readonly [Index in keyof List]: Resolved<List[Index]> }

/** The `deps` of a query given as one object. List it before `fetch`, which is then typed from it. */
export interface WithDeps<State, List> {
  /** Lists what the query depends on: plain values (its key), queries, effects and `fromStore(...)`. */
  deps?: (state: State) => List
}

/**
 * A store field that loads when it is needed, retries at once and then after 1, 2, 4 and 8 s,
 * and drops any run that a newer trigger has outdated.
 */
export function query<
  State = RegisteredState,
  Value = unknown,
  const List extends readonly unknown[] = [],
  Previous = Value,
>(
  definition: WithDeps<State, List> & {
    fetch: (context: QueryContext<State, Previous, ResolvedDeps<List>>) => Value | PromiseLike<Value>
  } & QueryOptions<State, NoInfer<Value>>,
): Query<State, Value>
/** The same, with the fetcher, its dependencies and the options as three arguments. */
export function query<State = RegisteredState, Value = unknown, Previous = Value>(
  fetcher: (context: QueryContext<State, Previous>) => Value | PromiseLike<Value>,
  deps?: Deps<State>,
  options?: QueryOptions<State, NoInfer<Value>>,
): Query<State, Value>
export function query(...args: unknown[]): unknown {
  const spec = querySpec(args)
  return define(QUERY_METHODS, SingleNode, () => spec)
}
