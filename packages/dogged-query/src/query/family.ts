import type { RegisteredState } from '../platform/register.js'
import { define } from '../store/node.js'
import type { SavedForm } from '../store/saved-form.js'
import type { Deps } from './dependencies.js'
import { FamilyNode } from './family-node.js'
import type { QueryOptions } from './options.js'
import type { Query, QueryContext, ResolvedDeps, WithDeps } from './query.js'
import type { QuerySpec } from './query-node.js'
import { querySpec } from './spec.js'

export interface Family<Key, Member> {
  /** That key's query. It is safe in a selector, and starts nothing. */
  at(key: Key): Member
  /** Every key that is cached for the present dependencies, with its query. */
  entries(): [Key, Member][]
  /** Marks every entry stale, or those that `predicate` picks. */
  markStale(predicate?: (key: Key, query: Member) => boolean): void
  /** Forgets every entry, then loads those that are needed. */
  reset(): void
  /** The saved form: values and their keys, never a status or an error. */
  toJSON(): SavedForm
}

/** A field of the store that holds one query for each key. */
export interface QueryFamily<State, Key, Value> extends Family<Key, Query<State, Value>> {}

/** An entry is loaded only while something reads it, and has no value until then. */
export type FamilyOptions<State, Value> = Omit<QueryOptions<State, Value>, 'lazy' | 'initialValue'>

export const defineFamily = (spec: QuerySpec): unknown =>
  define('at entries markStale reset', FamilyNode, () => spec)

/** A query for each key, such as one for each row. Keys are compared by content. */
export function queryFamily<
  State = RegisteredState,
  Key = unknown,
  Value = unknown,
  const List extends readonly unknown[] = [],
  Previous = Value,
>(
  definition: WithDeps<State, List> & {
    fetch: (
      key: Key,
      context: QueryContext<State, Previous, ResolvedDeps<List>>,
    ) => Value | PromiseLike<Value>
  } & FamilyOptions<State, NoInfer<Value>>,
): QueryFamily<State, Key, Value>
/** The same, with the fetcher, its dependencies and the options as three arguments. */
export function queryFamily<State = RegisteredState, Key = unknown, Value = unknown, Previous = Value>(
  fetcher: (key: Key, context: QueryContext<State, Previous>) => Value | PromiseLike<Value>,
  deps?: Deps<State>,
  options?: FamilyOptions<State, NoInfer<Value>>,
): QueryFamily<State, Key, Value>
export function queryFamily(...args: unknown[]): unknown {
  return defineFamily(querySpec(args))
}
