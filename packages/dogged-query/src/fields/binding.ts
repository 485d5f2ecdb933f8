import type { EffectSpec } from '../effect/effect-node.js'
import { misuse, warn } from '../platform/errors.js'
import { type AnyState, type Definition, ownerOf, type StoreNode } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { readSavedForm } from '../store/saved-form.js'
import { latestOrder, type Origin } from './origin.js'

/** How a field is being used: by `bindFields`, by the app's own code, or by a node that lists it. */
export type Use = 'explicit' | 'direct' | 'listed'

/** One call of `field`. */
export interface Declaration {
  readonly _name: string
  readonly _definition: Definition
  readonly _origin: Origin
}

/** Which declaration has a name in one store. */
interface Claim {
  readonly _declaration: Declaration
  /** The order of the latest field that had been declared when this one took the name. */
  readonly _since: number
  /** The other declarations of the name that have been warned of. */
  readonly _warnedOf: WeakSet<Declaration>
}

const claimsOf = (runtime: Runtime): Map<string, Claim> => runtime._feature('fields', () => new Map())

const taken = (name: string, by: string): Error =>
  misuse(`the name "${name}" is taken by ${by}. Rename one of the two.`)

export const isBound = (runtime: Runtime, name: string, definition: Definition): boolean =>
  claimsOf(runtime).get(name)?._declaration._definition === definition

function claimName(runtime: Runtime, declaration: Declaration): void {
  const claim = { _declaration: declaration, _since: latestOrder(), _warnedOf: new WeakSet() }
  claimsOf(runtime).set(declaration._name, claim)
}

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

function bindNew(runtime: Runtime, declaration: Declaration, use: Use): StoreNode {
  const { _name: name, _definition: definition } = declaration
  const state = runtime._state()
  const saved = readSavedForm(state[name])
  checkName(runtime, name, state)
  const spec = definition._specFor(runtime, name)
  if (use !== 'explicit' && runtime._isCreated) checkOutbox(runtime, name, spec)
  claimName(runtime, declaration)
  const node = runtime._bind(name, definition, spec)
  if (saved) node._restore?.(saved, 'app')
  return node
}

/** A hot reload declares the field again in the same file, after the store has bound it. Says whether it took over. */
function takeOver(node: StoreNode, claim: Claim, declaration: Declaration, use: Use): boolean {
  const { _runtime: runtime, _name: name } = node
  const { _definition: definition, _origin: origin } = declaration
  const { _file: claimedIn } = claim._declaration._origin
  if (claimedIn && origin._file && claimedIn !== origin._file)
    throw taken(name, `two fields, in ${claimedIn} and in ${origin._file}`)
  if (origin._order > claim._since) {
    if (!(node instanceof definition._class))
      throw taken(name, 'a field of another kind. After an edit, reload the page')
    claimName(runtime, declaration)
    node._redefine(definition._specFor(runtime, name) as never)
    return true
  }
  // A node whose own new definition has not been used yet still lists the old one.
  if (use !== 'listed' && !runtime._scheduler._isSettling)
    throw taken(name, 'two fields that are both in use')
  if (!claim._warnedOf.has(declaration))
    warn(`"${name}" has two definitions, and only one is used. Unless it was just edited, rename one.`)
  claim._warnedOf.add(declaration)
  return false
}

/** The node of a field in this store, bound now if need be. That is safe during render: the store hears of it later. */
export function nodeOf(runtime: Runtime, declaration: Declaration, use: Use): StoreNode {
  const { _name: name } = declaration
  const claim = claimsOf(runtime).get(name)
  let node = runtime._nodes.get(name) as StoreNode
  if (claim?._declaration._definition === declaration._definition) return node
  if (!claim) node = bindNew(runtime, declaration, use)
  else if (process.env.NODE_ENV === 'production') throw taken(name, 'two fields that are both in use')
  else if (!takeOver(node, claim, declaration, use)) return node
  runtime._noteChange(node, 'bind')
  // So that its first snapshot has the right key. `bindFields` gives none, and may have outboxes still to open.
  if (node._sync && use !== 'explicit') runtime._scheduler._prepare()
  return node
}
