import type { Effect } from '../effect/effect.js'
import type { EffectNode } from '../effect/effect-node.js'
import type { QueryHandle } from '../query/handle.js'
import type { Query } from '../query/query.js'
import { expectOwner, ownerOf } from '../store/node.js'
import { pinEffect } from './pin-effect.js'
import { pinQuery } from './pin-query.js'
import { checkPreset, type Preset } from './preset.js'

export type { Preset }

/**
 * For a test or a story: pins a query, or one key of a family, to a value, an error or loading, for as long as its
 * store lives. Its fetcher is not called again.
 */
export function preset<Value>(query: Query<unknown, Value>, pinned: Preset<NoInfer<Value>>): void
/** Pins an effect, in its field and in every `useMutation`. Each call then ends that way, and nothing is sent. */
export function preset<Input, Result>(
  effect: Effect<unknown, Input, Result>,
  pinned: Preset<NoInfer<Result>>,
): void
export function preset(target: unknown, pinned: Preset<unknown>): void {
  const owner = ownerOf(target)
  if (owner?._kind === 'effect') {
    const node = owner as EffectNode
    checkPreset(pinned, node._name)
    pinEffect(node, pinned)
  } else {
    const handle = expectOwner<QueryHandle>(target, 'query', 'the first argument of preset()')._present()
    checkPreset(pinned, handle._node._name)
    pinQuery(handle, pinned)
  }
}
