import { useMemo, useSyncExternalStore } from 'react'
import type { Effect, EffectState, NoInput } from '../effect/effect.js'
import type { EffectNode } from '../effect/effect-node.js'
import { Tracker } from '../effect/tracker.js'
import { expectOwner } from '../store/node.js'
import { type Store, type Task, type World, worldOf } from '../store/world.js'
import { observe } from './observe.js'
import { type Reads, type Selector, track } from './track.js'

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
function ownCalls(node: EffectNode): { _subscribe(onChange: Task): Task; _read(): AnyMutation } {
  const observers = new Set<Task>()
  let result: AnyMutation | undefined
  let resets = node._resets
  const tracker = new Tracker(() => {
    result = undefined
    node._world._notify(observers)
  })
  const trigger = (input: unknown, options?: CallOptions<unknown, unknown>): Promise<unknown> =>
    node._trigger(input, (call) => {
      resets = node._resets
      tracker._add(call)
      call._onSettled = () =>
        observers.size &&
        (call._outcome === 'success'
          ? options?.onSuccess?.(call._value, input)
          : options?.onError?.(call._error as Error, input))
    })
  const reset = (): void => {
    tracker._forget()
    node._world._flush()
  }
  return {
    _subscribe: (onChange) => observe([observers, node._world._watchersOf(node._name)], onChange),
    _read() {
      if (resets !== node._resets) result = tracker._latest = undefined
      resets = node._resets
      result ??= { ...tracker._describe(), trigger, reset }
      return result
    },
  }
}

function useEffectNode(world: World, selector: Selector): EffectNode {
  const read = (): EffectNode => expectOwner(selector(world._state() as never), 'effect', 'the selector')
  const subscribe = (onChange: Task): Task => {
    const reads: Reads = []
    track(world, selector, reads)
    return observe(reads, onChange)
  }
  return useSyncExternalStore(subscribe, read, read)
}

/** Reads an effect, with the status of the calls made through this hook only: one row's button spins, not every row's. */
export function useMutation<State, Input, Result>(
  store: Store<State>,
  selector: (state: State) => Effect<State, Input, Result>,
): MutationResult<Input, Result> {
  const node = useEffectNode(worldOf(store), selector)
  const calls = useMemo(() => ownCalls(node), [node])
  return useSyncExternalStore(calls._subscribe, calls._read, calls._read) as never
}
