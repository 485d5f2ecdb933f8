import { BOOLEAN, checkOptions, checkValue, FUNCTION } from '../platform/check-options.js'
import type { Query, Status } from '../query/query.js'
import { RETRY_OPTION_TYPES, type RetryOptions } from '../retry/policy.js'
import type { Connection } from '../store/gate.js'
import { define } from '../store/node.js'
import type { SavedForm } from '../store/saved-form.js'
import type { Outbox } from './dispatcher.js'
import { EffectNode } from './effect-node.js'

export interface EffectState<Input, Result> {
  /** Of the latest call. `paused` is waiting for a connection. */
  readonly status: Status
  /** The result of the latest call. */
  readonly value: Result | undefined
  /** Why the latest call failed. */
  readonly error: Error | undefined
  /** The inputs of the calls that have not settled, oldest first. */
  readonly pending: readonly Input[]
  readonly isPending: boolean
}

// biome-ignore lint/suspicious/noConfusingVoidType: `void` is the default `Input`
export type NoInput = void

/** With no input it takes anything, so that it can be a click handler. */
export type InputArgument<Input> = [Input] extends [NoInput] ? [input?: unknown] : [input: Input]

/** A field of the store that performs a write. It is an immutable snapshot, replaced on every change. */
export interface Effect<_State, Input = void, Result = unknown> extends EffectState<Input, Result> {
  /** Makes a call. The promise may be ignored. */
  trigger(...input: InputArgument<Input>): Promise<Result>
  /** Forgets the latest call's outcome. Calls in progress go on. */
  reset(): void
  /** An effect saves nothing: its saved form has no entries. */
  toJSON(): SavedForm
}

export interface EffectContext<State> {
  /** The store as it is at this attempt. */
  state: State
  /** Aborts on timeout, `resetQueries` and `disposeQueries`. */
  signal: AbortSignal
  /** 0 for the first try, n for the nth retry. */
  attempt: number
  /** The same for every attempt of one call. */
  idempotencyKey: string
}

/** Lays a change over a query's value. `update` runs again whenever that value changes, so keep it pure. */
export type Patch = <Value>(query: Query<unknown, Value>, update: (value: Value) => NoInfer<Value>) => void

export interface EffectOptions<State, Input, Result> extends RetryOptions {
  /** While this connection is offline, calls wait unsent. Default: the store's. */
  connection?: (state: State) => Connection
  /** Calls run one at a time, in order. Default `false`. */
  serial?: boolean
  /** The queries, family entries and families to mark stale when the call settles. */
  invalidates?: (input: Input, state: State) => readonly { markStale(): void }[]
  onSuccess?: (result: Result, input: Input, state: State) => unknown
  onError?: (error: Error, input: Input, state: State) => unknown
  /** Shows the change at once. It is undone if the call fails. */
  optimistic?: (input: Input, context: { state: State; patch: Patch }) => void
  /** Stores each call until it is done, so that it outlasts an outage and a reload. */
  outbox?: Outbox
}

/** A write. By default it is neither retried nor timed out, since it may have happened. */
export function effect<State, Input = void, Result = unknown>(
  write: (input: Input, context: EffectContext<State>) => Result | PromiseLike<Result>,
  options?: EffectOptions<State, Input, NoInfer<Result>>,
): Effect<State, Input, Result> {
  checkValue("an effect's function", write, FUNCTION)
  const checked = checkOptions(options, {
    ...RETRY_OPTION_TYPES,
    connection: FUNCTION,
    serial: BOOLEAN,
    invalidates: FUNCTION,
    onSuccess: FUNCTION,
    onError: FUNCTION,
    optimistic: FUNCTION,
  })
  if (checked.outbox !== undefined)
    checkValue('outbox, from createOutbox(),', checked.outbox?._dispatcherFor, FUNCTION)
  return define(
    'trigger reset',
    (runtime, name) => new EffectNode(runtime, name, write as never, checked as never),
  )
}
