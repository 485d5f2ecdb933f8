import type { EffectState } from '../effect/effect.js'
import type { EffectNode } from '../effect/effect-node.js'
import { ignore } from '../platform/errors.js'
import type { Preset } from './preset.js'

function stateOf(pinned: Preset<unknown>): Partial<EffectState<unknown, unknown>> {
  const blank = { value: undefined, error: undefined, isPending: false }
  if ('value' in pinned) return { ...blank, status: 'success', value: pinned.value }
  if ('error' in pinned) return { ...blank, status: 'error', error: pinned.error }
  return { ...blank, status: 'loading', isPending: true }
}

export function pinEffect(node: EffectNode, pinned: Preset<unknown>): void {
  const write = async (): Promise<unknown> => {
    if ('error' in pinned) throw pinned.error
    return 'value' in pinned ? pinned.value : new Promise(ignore)
  }
  // A pinned error must not be retried or taken for an outage, and a pending call must not time out.
  const alone = { outbox: undefined, connection: undefined, retry: 0, timeout: Infinity }
  node._redefine({ _write: write, _options: { ...node._options, ...alone } })
  node._fix(stateOf(pinned))
  node._runtime._flush()
}
