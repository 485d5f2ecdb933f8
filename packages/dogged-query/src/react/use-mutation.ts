import * as React from 'react'
import { useInsertionEffect, useMemo, useSyncExternalStore } from 'react'
import type { Call } from '../effect/call.js'
import type { CallPromise, Effect, EffectState, TriggerArguments, TriggerOptions } from '../effect/effect.js'
import type { EffectNode } from '../effect/effect-node.js'
import { Tracker } from '../effect/tracker.js'
import { checkOptions, FUNCTION } from '../platform/check-options.js'
import { guarded, ignore } from '../platform/errors.js'
import type { RegisteredError } from '../platform/register.js'
import type { NodeOrField } from '../store/field-selector.js'
import { expectOwner, resolveLinks } from '../store/node.js'
import { Observable } from '../store/observable.js'
import { type Runtime, runtimeOf, type Store } from '../store/runtime.js'
import type { Job } from '../store/scheduler.js'
import { observe, type Selector, track } from './track.js'
import { useSnapshot } from './use-snapshot.js'

/** The callbacks of `useMutation`, and of one of its calls. They run after the effect's own. */
export interface MutationOptions<Input, Result> {
  onSuccess?: (result: Result, input: Input) => unknown
  onError?: (error: RegisteredError, input: Input) => unknown
  /** Runs after `onSuccess` or `onError`. */
  onSettled?: (result: Result | undefined, error: RegisteredError | undefined, input: Input) => unknown
}

/** An effect's fields, for the calls made through one hook. */
export interface MutationResult<Input, Result> extends EffectState<Input, Result> {
  /** Makes a call. The promise may be ignored. The callbacks given here run unless the component has unmounted. */
  trigger(
    ...args: TriggerArguments<Input, MutationOptions<Input, Result> & TriggerOptions>
  ): CallPromise<Result>
  /** Aborts and discards this hook's pending calls, and undoes their changes. It is no error. */
  cancel(): void
  /** Skips the wait before a retry, and has an outbox that paused on a 401 try again. */
  retryNow(): void
  /** Forgets the outcome of this hook's latest call. */
  reset(): void
}

type AnyMutation = MutationResult<unknown, unknown>

type Callbacks = MutationOptions<unknown, unknown> | undefined

const checkCallbacks = (options: object | undefined): Callbacks =>
  options && checkOptions(options, { onSuccess: FUNCTION, onError: FUNCTION, onSettled: FUNCTION })

function report(
  { _outcome: outcome, _value: result, _error: error, _input: input }: Call,
  callbacks: Callbacks,
): void {
  guarded(() =>
    outcome === 'success'
      ? callbacks?.onSuccess?.(result, input)
      : callbacks?.onError?.(error as Error, input),
  )
  guarded(() => callbacks?.onSettled?.(result, error, input))
}

/** The calls of one hook, as an external store. */
interface OwnCalls {
  _subscribe(onChange: Job): Job
  _read(): AnyMutation
  /** The component has committed with these callbacks. Returns the function that says that it no longer has. */
  _attach(callbacks: Callbacks): Job
}

function ownCalls(node: EffectNode, first: Callbacks): OwnCalls {
  let latest = first
  let isAttached = false
  const { _runtime: runtime } = node
  const own = new Observable()
  let result: AnyMutation | undefined
  let resetAt = node._resetAt
  const tracker = new Tracker(() => {
    result = undefined
    own._notify()
  })
  // `Activity` ends the subscriptions of what it hides, and leaves it attached. A React that has no `Activity` fails to
  // detach what unmounts behind a fallback, so there only the subscription tells.
  const isMounted = (): boolean => ('Activity' in React ? isAttached : own._isObserved())
  const trigger = (input: unknown, options?: Callbacks & TriggerOptions): CallPromise<unknown> => {
    const callbacks = new Tracker(ignore, (call) => {
      report(call, latest)
      if (isMounted()) report(call, options)
    })
    resetAt = node._resetAt
    return node._trigger(input, options, tracker, callbacks)
  }
  const cancel = (): void => node._cancel(tracker._unsettled())
  const retryNow = (): void => node._retryNow(tracker)
  const reset = (): void => {
    tracker._forget()
    node._runtime._flush()
  }
  return {
    _subscribe: (onChange) => observe(runtime, [own, runtime._tracker._field(node._name)], onChange),
    _attach(callbacks) {
      latest = callbacks
      isAttached = true
      return () => {
        isAttached = false
      }
    },
    _read() {
      if (resetAt !== node._resetAt) {
        resetAt = node._resetAt
        tracker._forget()
      }
      result ??= { ...node._describe(tracker), trigger, reset, cancel, retryNow }
      return result
    },
  }
}

function useEffectNode(runtime: Runtime, selector: Selector): EffectNode {
  const select = (state: never): unknown => resolveLinks(selector(state), runtime)
  const read = (): EffectNode => expectOwner(select(runtime._state() as never), 'effect', 'the selector')
  const subscribe = (onChange: Job): Job => {
    const reads: Observable[] = []
    track(runtime, select, reads)
    return observe(runtime, reads, onChange)
  }
  return useSyncExternalStore(subscribe, read, read)
}

/**
 * Reads an effect, with the status of the calls made through this hook only: one row's button spins, not every row's.
 * The callbacks in `options` run for each of those calls, even after the component has unmounted.
 */
export function useMutation<State, Input, Result>(
  store: Store<State>,
  selector: (state: State) => NodeOrField<Effect<State, Input, Result>>,
  options?: MutationOptions<NoInfer<Input>, NoInfer<Result>>,
): MutationResult<Input, Result> {
  const node = useEffectNode(runtimeOf(store), selector)
  const callbacks = checkCallbacks(options)
  // biome-ignore lint/correctness/useExhaustiveDependencies: later callbacks are passed on by the effect
  const calls = useMemo(() => ownCalls(node, callbacks), [node])
  useInsertionEffect(() => calls._attach(callbacks))
  return useSnapshot(calls._subscribe, calls._read, calls._read) as never
}
