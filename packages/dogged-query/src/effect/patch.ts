import type { Patch } from '../ledger/patch.js'
import { checkValue, FUNCTION } from '../platform/check-options.js'
import { expectOwner, type Owner, ownerOf, resolveLinks } from '../store/node.js'
import type { EffectNode } from './effect-node.js'

/** What a write can lay a patch on: an entry, or anything else that keeps a ledger. */
export interface Target {
  _lay(patch: Patch): void
  _lift(patch: Patch): void
  _confirm(patch: Patch): void
  _reconsider(): void
  _raise(stamp: number): void
  /** Shows what has been done to it. */
  _review(label: string): void
  /** The same after a write has ended, which also concerns those who keep or share it. */
  _publish(label: string): void
  _outlive?(patch: Patch): void
}

/** What `patch` takes, besides a query and a family. */
export interface Patchable extends Owner {
  _target(): Target
}

/** A family's updater also gets the entry's key. */
export type Update = (value: unknown, key?: unknown) => unknown

export type Lay = (subject: Owner, update: Update, initial?: unknown) => void

/** The context of `optimistic` and `populate`. To remove is to patch to nothing. */
export function patchContext(node: EffectNode, state: unknown, lay: Lay): never {
  const patch = (given: unknown, update: Update, options?: { initial?: unknown }): void => {
    checkValue(`the updater of patch() in "${node._name}"`, update, FUNCTION)
    const subject = resolveLinks(given, node._runtime)
    const owner = ownerOf(subject)
    const isPatchable = owner && (owner._kind === 'family' || '_target' in owner)
    lay(
      isPatchable ? owner : expectOwner(subject, 'query', `patch() in "${node._name}"`),
      update,
      options?.initial,
    )
  }
  const remove = (given: unknown): void => {
    expectOwner(resolveLinks(given, node._runtime), 'record', `remove() in "${node._name}"`)
    patch(given, () => undefined)
  }
  return { state, patch, remove } as never
}
