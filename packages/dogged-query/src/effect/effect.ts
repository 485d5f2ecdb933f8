import { BOOLEAN, checkOptions, checkValue, FUNCTION, NUMBER } from '../platform/check-options.js'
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

/** A call that has not settled. */
export interface PendingCall<Input> {
  /** Its idempotency key. */
  readonly id: string
  readonly input: Input
  /** It is `delayed` until its delay ends, and `loading` while it waits its turn too. */
  readonly status: 'delayed' | 'loading' | 'retrying' | 'paused'
  /** Aborts and discards this call, whichever tab made it, and undoes its changes. */
  cancel(): void
}

/** What `trigger` gives: a promise of the call's result, which may be ignored. */
export interface CallPromise<Result> extends Promise<Result> {
  /** Aborts and discards this call, and undoes its changes. It is no error. */
  cancel(): void
  /** Resolves to `true` once an outbox has stored the call, or to `false` if none does. It never rejects. */
  readonly stored: Promise<boolean>
}

/** The options of one call. */
export interface TriggerOptions {
  /** Sends the call this many ms later. Its change shows at once. Default: the effect's `delay`. */
  delay?: number
}

export interface EffectState<Input, Result> {
  /** Of the latest call. `paused` is waiting for a connection. */
  readonly status: Status
  /** The result of the latest call. */
  readonly value: Result | undefined
  /** Why the latest call failed. */
  readonly error: RegisteredError | undefined
  /** The inputs of the calls that have not settled, oldest first. */
  readonly pending: readonly Input[]
  /** The same calls, each with its id, its status and a `cancel`. */
  readonly calls: readonly PendingCall<Input>[]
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
export type TriggerArguments<Input, Options = TriggerOptions> = [Input] extends [NoInput]
  ? [input?: unknown, options?: Options]
  : [input: Input, options?: Options]

/** A stored call that has failed without being surely refused, or waits for one that has. It is kept until the app decides. */
export interface ParkedCall<Input, Result = unknown> {
  readonly input: Input
  /** Why it gave up. After a reload, a plain `Error` with that one's `name`, `message`, `status` and `body`. */
  readonly error: RegisteredError
  /** Queues it again in its old place, with the same idempotency key, and any call that it is parked with. */
  retry(): Promise<Result>
  /** Deletes it for good, with the calls that need the id which it creates. */
  discard(): void
}

/** A field of the store that performs a write. It is an immutable snapshot, replaced on every change. */
export interface Effect<_State, Input = void, Result = unknown> extends EffectState<Input, Result> {
  /** Makes a call. The promise may be ignored. */
  trigger(...args: TriggerArguments<Input>): CallPromise<Result>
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

// biome-ignore lint/suspicious/noExplicitAny: a function's result cannot be inferred from a parameter of the same type
export interface EffectContext<State, Previous = any> {
  /** The store as it is at this attempt. */
  state: State
  /** Aborts on timeout, `cancel`, `resetQueries` and `disposeQueries`. */
  signal: AbortSignal
  /** 0 for the first try, n for the nth retry. */
  attempt: number
  /** The same for every attempt of one call. */
  idempotencyKey: string
  /** The result of this effect's last call in the line of its `subject`. It is `undefined` if that line was empty. */
  previous: Previous | undefined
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
  /** Sends each call this many ms after it is made. Its change shows at once. Default 0. */
  delay?: number
  /** Calls with an equal subject, of any effect, go one at a time and in order. It gives what a query's key may hold. */
  subject?: (input: Input) => unknown
  /** A call replaces any unsent one of this effect with its `subject`, whose promise follows it. Default `false`. */
  latestWins?: boolean
  /** Says that a call makes something new. Later calls and queries that name it wait for that call. */
  creates?: {
    /** The unique string by which the app knows the new thing. */
    id: (input: Input) => string
    /** The id that the server has given it, which then takes the other's place. Default: the same id. */
    savedId?: (result: Result) => string | number | bigint
  }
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
    delay: NUMBER,
    subject: FUNCTION,
    latestWins: BOOLEAN,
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
  if (checked.creates !== undefined) {
    checkValue('creates.id', checked.creates?.id, FUNCTION)
    checkOptions(checked.creates, { savedId: FUNCTION })
  }
  if (checked.outbox !== undefined && !checked.outbox?._dispatcherFor)
    throw misuse('outbox must come from createOutbox()')
  return define(
    'trigger reset cancel retryNow',
    EffectNode,
    () => ({ _write: write, _options: checked }) as never,
  )
}
