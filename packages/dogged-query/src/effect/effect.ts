import { BOOLEAN, checkOptions, checkValue, FUNCTION } from '../platform/check-options.js'
import { misuse } from '../platform/errors.js'
import type { RegisteredError, RegisteredState } from '../platform/register.js'
import type { Holds, Removable } from '../query/holds.js'
import type { Query, Status } from '../query/query.js'
import { RETRY_OPTION_TYPES, type RetryOptions } from '../retry/policy.js'
import type { NodeOrField } from '../store/field-selector.js'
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
  readonly error: RegisteredError | undefined
  /** The inputs of the calls that have not settled, oldest first. */
  readonly pending: readonly Input[]
  readonly isPending: boolean
  /** What the latest call's present attempt last gave to `reportProgress`. */
  readonly progress: number | undefined
  /** The number of the latest call's retry that is waiting or running; 0 for a first try. */
  readonly attempt: number
  /** While the latest call is unfinished: its latest failure, or else that of the oldest pending call. */
  readonly lastFailure: RegisteredError | undefined
}

// biome-ignore lint/suspicious/noConfusingVoidType: `void` is the default `Input`
export type NoInput = void

/** With no input it takes anything, so that it can be a click handler. */
export type InputArgument<Input> = [Input] extends [NoInput] ? [input?: unknown] : [input: Input]

/** A stored call that has spent its retries without the server refusing it. It is kept until the app decides. */
export interface ParkedCall<Input, Result = unknown> {
  readonly input: Input
  /** Why it gave up. After a reload, a plain `Error` with that one's `name`, `message`, `status` and `body`. */
  readonly error: RegisteredError
  /** Queues it again, last, with the same idempotency key. The promise may be ignored. */
  retry(): Promise<Result>
  /** Deletes it for good. */
  discard(): void
}

/** A field of the store that performs a write. It is an immutable snapshot, replaced on every change. */
export interface Effect<_State, Input = void, Result = unknown> extends EffectState<Input, Result> {
  /** Makes a call. The promise may be ignored. */
  trigger(...input: InputArgument<Input>): Promise<Result>
  /** The calls that its outbox has parked, oldest first. */
  readonly parked: readonly ParkedCall<Input, Result>[]
  /** Aborts and discards this tab's pending calls, and undoes their changes. It is no error. */
  cancel(): void
  /** Skips the wait before a retry, and has an outbox that paused on a 401 try again. */
  retryNow(): void
  /** Forgets the latest call's outcome. Calls in progress go on. */
  reset(): void
  /** An effect saves nothing: its saved form has no entries. */
  toJSON(): SavedForm
}

export interface EffectContext<State> {
  /** The store as it is at this attempt. */
  state: State
  /** Aborts on timeout, `cancel`, `resetQueries` and `disposeQueries`. */
  signal: AbortSignal
  /** 0 for the first try, n for the nth retry. */
  attempt: number
  /** The same for every attempt of one call. */
  idempotencyKey: string
  /** Sets the effect's `progress`, such as the share of an upload that is done. */
  reportProgress(progress: number): void
}

export interface PatchOptions<Value> {
  /** What the updater builds on where there is no value. By default it does not run there. */
  initial?: Value
}

export interface Patch {
  /** Lays a change over a query's value or a record. `update` runs again whenever that changes, so keep it pure. */
  <Value>(
    target: NodeOrField<Query<unknown, Value> | Removable<Value>>,
    update: (value: Value) => NoInfer<Value>,
    options?: PatchOptions<NoInfer<Value>>,
  ): void
  /** The same for every entry of a family, also those that load while the call is pending. */
  <Key, Value>(
    target: NodeOrField<{ entries(): [Key, Query<unknown, Value>][] }>,
    update: (value: Value, key: Key) => NoInfer<Value>,
    options?: PatchOptions<NoInfer<Value>>,
  ): void
}

export interface PatchContext<State> {
  state: State
  patch: Patch
  /** Takes a record out of every list that holds it. */
  remove(record: NodeOrField<Removable<unknown>>): void
}

export interface EffectOptions<State, Input, Result> extends RetryOptions {
  /** While this connection is offline, calls wait unsent. Default: the store's. */
  connection?: (state: State) => Connection
  /** Calls run one at a time, in order. Default `false`. */
  serial?: boolean
  /** The queries, family entries and families to mark stale when the call settles. */
  invalidates?: (input: Input, state: State) => readonly NodeOrField<{ markStale(): void }>[]
  onSuccess?: (result: Result, input: Input, state: State) => unknown
  onError?: (error: RegisteredError, input: Input, state: State) => unknown
  /** Runs after `onSuccess` or `onError`. */
  onSettled?: (
    result: Result | undefined,
    error: RegisteredError | undefined,
    input: Input,
    state: State,
  ) => unknown
  /** Keeps a call that has succeeded pending until what it made stale has loaded. Default `false`. */
  awaitRefetch?: boolean
  /** Puts the server's reply in place of the optimistic change. `state` and the keys are those that the call began with. */
  populate?: (result: Result, input: Input, context: PatchContext<State>) => void
  /** Shows the change at once. It is undone if the call fails. */
  optimistic?: (input: Input, context: PatchContext<State>) => void
  /** Its updaters change nothing in a value that has the change already, so no reply waits for its calls. Default `false`. */
  repeatable?: boolean
  /** Names the records in a call's result, so that every copy of them takes it in. */
  holds?: Holds<State, Result>
  /** Stores each call until it is done, so that it outlasts an outage and a reload. */
  outbox?: Outbox
}

/** A write. By default it is neither retried nor timed out, since it may have happened. */
export function effect<State = RegisteredState, Input = void, Result = unknown>(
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
    onSettled: FUNCTION,
    awaitRefetch: BOOLEAN,
    optimistic: FUNCTION,
    populate: FUNCTION,
    repeatable: BOOLEAN,
    holds: FUNCTION,
  })
  if (checked.outbox !== undefined && !checked.outbox?._dispatcherFor)
    throw misuse('outbox must come from createOutbox()')
  return define(
    'trigger reset cancel retryNow',
    EffectNode,
    () => ({ _write: write, _options: checked }) as never,
  )
}
