import { useMemo, useSyncExternalStore } from 'react'
import type { Effect, EffectState, NoInput } from '../effect/effect.js'
import type { EffectNode } from '../effect/effect-node.js'
import { Tracker } from '../effect/tracker.js'
import { ignore } from '../platform/errors.js'
import { expectOwner } from '../store/node.js'
import { Observable } from '../store/observable.js'
import { type Runtime, runtimeOf, type Store } from '../store/runtime.js'
import type { Job } from '../store/scheduler.js'
import { observe, type Selector, track } from './track.js'

/** These run after the effect's own, and only while the component is mounted. */
export interface CallOptions<Input, Result> {
  onSuccess?: (result: Result, input: Input) => unknown
  onError?: (error: Error, input: Input) => unknown
}

type TriggerArguments<Input, Result> = [Input] extends [NoInput]
  ? [input?: unknown, options?: CallOptions<Input, Result>]
  : [input: Input, options?: CallOptions<Input, Result>]

/** An effect's fields, for the calls made through one hook. */
export interface MutationResult<Input, Result> extends EffectState<Input, Result> {
  /** Makes a call. The promise may be ignored. */
  trigger(...args: TriggerArguments<Input, Result>): Promise<Result>
  /** Forgets the outcome of this hook's latest call. */
  reset(): void
}

type AnyMutation = MutationResult<unknown, unknown>

/** The calls of one hook, as an external store. */
function ownCalls(node: EffectNode): { _subscribe(onChange: Job): Job; _read(): AnyMutation } {
  const { _runtime: runtime } = node
  const own = new Observable()
  let result: AnyMutation | undefined
  let resetAt = node._resetAt
  const tracker = new Tracker(() => {
    result = undefined
    own._notify()
  })
  const trigger = (input: unknown, options?: CallOptions<unknown, unknown>): Promise<unknown> => {
    const callbacks = new Tracker(ignore, (call) => {
      if (!own._isObserved()) return
      return call._outcome === 'success'
        ? options?.onSuccess?.(call._value, input)
        : options?.onError?.(call._error as Error, input)
    })
    resetAt = node._resetAt
    return node._trigger(input, tracker, callbacks)
  }
  const reset = (): void => {
    tracker._forget()
    node._runtime._flush()
  }
  return {
    _subscribe: (onChange) => observe(runtime, [own, runtime._tracker._field(node._name)], onChange),
    _read() {
      if (resetAt !== node._resetAt) {
        resetAt = node._resetAt
        tracker._forget()
      }
      result ??= { ...tracker._describe(), trigger, reset }
      return result
    },
  }
}

function useEffectNode(runtime: Runtime, selector: Selector): EffectNode {
  const read = (): EffectNode => expectOwner(selector(runtime._state() as never), 'effect', 'the selector')
  const subscribe = (onChange: Job): Job => {
    const reads: Observable[] = []
    track(runtime, selector, reads)
    return observe(runtime, reads, onChange)
  }
  return useSyncExternalStore(subscribe, read, read)
}

/** Reads an effect, with the status of the calls made through this hook only: one row's button spins, not every row's. */
export function useMutation<State, Input, Result>(
  store: Store<State>,
  selector: (state: State) => Effect<State, Input, Result>,
): MutationResult<Input, Result> {
  const node = useEffectNode(runtimeOf(store), selector)
  const calls = useMemo(() => ownCalls(node), [node])
  return useSyncExternalStore(calls._subscribe, calls._read, calls._read) as never
}
