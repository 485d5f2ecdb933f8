import type { EffectSpec } from '../effect/effect-node.js'
import { misuse, warn } from '../platform/errors.js'
import { type AnyState, type Definition, ownerOf, type StoreNode } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { readSavedForm } from '../store/saved-form.js'

/** How a field is being used: by `bindFields`, by the app's own code, or by a node that lists it. */
export type Use = 'explicit' | 'direct' | 'listed'

/** Which definition has a name in one store. */
interface Claim {
  _definition: Definition
  /** Those that it has taken over from, under hot reloading, each with whether it has been warned of. */
  readonly _replaced: WeakMap<Definition, boolean>
}

const claimsOf = (runtime: Runtime): Map<string, Claim> => runtime._feature('fields', () => new Map())

const taken = (name: string, by: string): Error =>
  misuse(`the name "${name}" is taken by ${by}. Rename one of the two.`)

export const isBound = (runtime: Runtime, name: string, definition: Definition): boolean =>
  claimsOf(runtime).get(name)?._definition === definition

/** A logout can empty only an outbox that the store has opened, so none may wait to be opened by its first use. */
function checkOutbox(runtime: Runtime, name: string, spec: unknown): void {
  const outbox = (spec as Partial<EffectSpec>)._options?.outbox
  if (!outbox || outbox._isOpen(runtime)) return
  throw misuse(
    `the outbox of "${name}" is not open. Call bindFields(store, ...) with the field or its outbox where the store is made.`,
  )
}

function checkName(runtime: Runtime, name: string, state: AnyState): void {
  if (runtime._nodes.has(name)) throw taken(name, 'a node that was declared in the store')
  if (!(name in state) || readSavedForm(state[name])) return
  if (ownerOf(state[name])?._resolve) {
    throw misuse(
      `the field "${name}" is in the state itself. Take it out: it is bound by its first use, or by bindFields.`,
    )
  }
  // What an earlier release of the app has left in storage must not break this one.
  const isLeftOver =
    runtime._isCreated && 'persist' in runtime._api && !(name in runtime._api.getInitialState())
  if (!isLeftOver) throw taken(name, 'a plain field of the store')
  warn(`ignored the plain value that was under the name of the field "${name}"`)
}

function bindNew(runtime: Runtime, name: string, definition: Definition, use: Use): StoreNode {
  const state = runtime._state()
  const saved = readSavedForm(state[name])
  checkName(runtime, name, state)
  const spec = definition._specFor(runtime, name)
  if (use !== 'explicit' && runtime._isCreated) checkOutbox(runtime, name, spec)
  claimsOf(runtime).set(name, { _definition: definition, _replaced: new WeakMap() })
  const node = runtime._bind(name, definition, spec)
  if (saved) node._restore?.(saved, 'app')
  return node
}

/** For hot reloading: the new definition takes over. It is a clash only if the old one is still in use after that. */
function takeOver(node: StoreNode, claim: Claim, definition: Definition, use: Use): boolean {
  const { _runtime: runtime, _name: name } = node
  const wasWarned = claim._replaced.get(definition)
  if (wasWarned === undefined) {
    if (!(node instanceof definition._class))
      throw taken(name, 'a field of another kind. After an edit, reload the page')
    claim._replaced.set(claim._definition, false)
    claim._definition = definition
    node._redefine(definition._specFor(runtime, name) as never)
    return true
  }
  // A node whose own new definition has not been used yet still lists the old one.
  if (use !== 'listed' && !runtime._scheduler._isSettling)
    throw taken(name, 'two fields that are both in use')
  if (!wasWarned)
    warn(`"${name}" has two definitions, and the later is used. Unless it was just edited, rename one.`)
  claim._replaced.set(definition, true)
  return false
}

/** The node of a field in this store, bound now if need be. That is safe during render: the store hears of it later. */
export function nodeOf(runtime: Runtime, name: string, definition: Definition, use: Use): StoreNode {
  const claim = claimsOf(runtime).get(name)
  let node = runtime._nodes.get(name) as StoreNode
  if (claim?._definition === definition) return node
  if (!claim) node = bindNew(runtime, name, definition, use)
  else if (process.env.NODE_ENV === 'production') throw taken(name, 'two fields that are both in use')
  else if (!takeOver(node, claim, definition, use)) return node
  runtime._noteChange(node, 'bind')
  // So that its first snapshot has the right key. `bindFields` gives none, and may have outboxes still to open.
  if (node._sync && use !== 'explicit') runtime._scheduler._prepare()
  return node
}
