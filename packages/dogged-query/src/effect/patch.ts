import { checkValue, FUNCTION } from '../platform/check-options.js'
import type { LayerTarget } from '../query/layer.js'
import { expectOwner, type Owner, ownerOf, resolveLinks } from '../store/node.js'
import type { EffectNode } from './effect-node.js'

/** What `patch` takes. */
export interface Patchable extends Owner {
  /** What its changes are laid over now. */
  _target(): LayerTarget
}

export type Lay = (patchable: Patchable, update: (value: unknown) => unknown) => void

/** The context of `optimistic` and `populate`. To remove is to patch to nothing. */
export function patchContext(node: EffectNode, state: unknown, lay: Lay): never {
  const patch = (given: unknown, update: (value: unknown) => unknown): void => {
    checkValue(`the updater of patch() in "${node._name}"`, update, FUNCTION)
    const subject = resolveLinks(given, node._runtime)
    const owner = ownerOf(subject) as Partial<Patchable> | undefined
    lay(
      (owner?._target ? owner : expectOwner(subject, 'query', `patch() in "${node._name}"`)) as Patchable,
      update,
    )
  }
  const remove = (given: unknown): void => {
    expectOwner(resolveLinks(given, node._runtime), 'record', `remove() in "${node._name}"`)
    patch(given, () => undefined)
  }
  return { state, patch, remove } as never
}
