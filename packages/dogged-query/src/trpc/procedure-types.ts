import type { Effect } from '../effect/effect.js'
import type { AdaptedEffectOptions, AdaptedQueryOptions } from '../fields/adapter.js'
import type { Field } from '../fields/field.js'
import type { RegisteredState } from '../platform/register.js'
import type { QueryFamily } from '../query/family.js'

type Resolver<Input, Output> = (input: Input, options?: never) => PromiseLike<Output>

interface Subscription {
  subscribe: (...args: never) => unknown
}

interface QueryProcedure<State, Input, Value> {
  /** The family of this procedure, whose key is its input. It is the same field each time. */
  query(): Field<QueryFamily<State, Input, Value>>
}

interface MutationProcedure<State, Input, Result> {
  /** Declares an effect that calls this procedure. Call it once, outside any component. */
  effect(options?: AdaptedEffectOptions<State, Input, Result>): Field<Effect<State, Input, Result>>
}

/** The queries and mutations of a tRPC client, as fields. */
export type Trpc<Client, State = RegisteredState> = {
  readonly [Name in keyof Client & string]: Client[Name] extends { query: Resolver<infer Input, infer Value> }
    ? QueryProcedure<State, Input, Value>
    : Client[Name] extends { mutate: Resolver<infer Input, infer Result> }
      ? MutationProcedure<State, Input, Result>
      : Client[Name] extends Subscription
        ? never
        : Trpc<Client[Name], State>
}

/**
 * A union of the dotted path and the value of each query at or below `Member`.
 * The test for `unknown` ends the descent where the compiler tries it on no client in particular.
 */
type QueriesAt<Member, Path extends string> = unknown extends Member
  ? never
  : Member extends { query: Resolver<never, infer Value> }
    ? [path: Path, value: Value]
    : Member extends { mutate: Resolver<never, unknown> } | Subscription
      ? never
      : QueriesOf<Member, `${Path}.`>

type QueriesOf<Router, Prefix extends string, Name = keyof Router> = Name extends keyof Router & string
  ? QueriesAt<Router[Name], `${Prefix}${Name}`>
  : never

type OptionsByPath<Queries extends [string, unknown], State> = {
  [Found in Queries as Found[0]]?: AdaptedQueryOptions<State, Found[1]>
}

/** The options of each query, by its path, such as `'dogs.byId'`. */
export type TrpcOptions<Client, State = RegisteredState> = [QueriesOf<Client, ''>] extends [
  infer Queries extends [string, unknown],
]
  ? OptionsByPath<Queries, State>
  : never
