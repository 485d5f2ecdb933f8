import { EffectLink, type EffectSpec } from './effect-link.js'
import { bound, define, type Untyped } from './field.js'
import { checkFunction } from './internals.js'

/** The part of an effect that changes. */
export interface EffectState {
  /** Some call has not settled. */
  isLoading: boolean
  /** Why the call that settled last failed, if it did. */
  error: Untyped
  /** Every failure so far, oldest first. */
  readonly errors: Untyped[]
}

/** A field of the store that performs a write. It is replaced on every change. */
export interface Effect<State, Args extends Untyped[] = []> extends EffectState {
  readonly __type: 'Effect'
  /** The name of its field. */
  key: keyof State
  /** Makes a call. The promise may be ignored. */
  trigger: (...args: Args) => Promise<void>
}

/** Whether `value` is an effect. */
export const isEffect = (value: Untyped): value is Effect<Untyped, Untyped> => value?.__type === 'Effect'

/** A write, never retried. The queries that depend on it go stale when a call settles, well or badly. */
export function effect<State extends object, Args extends Untyped[] = []>(
  write: (...args: Args) => Promise<void>,
): Effect<State, Args> {
  checkFunction("an effect's function", write)
  let link: EffectLink | undefined

  const trigger = (...args: unknown[]): Promise<void> => bound(link, 'effect')._node().trigger(args)
  const spec: EffectSpec = {
    _write: write as EffectSpec['_write'],
    _snapshot: (state) => ({
      __type: 'Effect',
      get key() {
        return link?._key ?? ''
      },
      ...state,
      trigger,
    }),
  }
  define(trigger, {
    _connect(key, field, engine) {
      link = new EffectLink(spec, key, field as Effect<Untyped>, engine)
      return link
    },
  })
  return spec._snapshot({ isLoading: false, error: undefined, errors: [] }) as Effect<State, Untyped>
}
