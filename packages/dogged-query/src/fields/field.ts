import type { Outbox } from '../effect/dispatcher.js'
import { misuse } from '../platform/errors.js'
import type { FieldSelector } from '../store/field-selector.js'
import { type AnyState, definitionOf, type Owner, ownedBy, ownerOf } from '../store/node.js'
import { RUNTIME, type Runtime, runtimeOf, type Store } from '../store/runtime.js'
import type { SavedForm } from '../store/saved-form.js'
import { isBound, nodeOf, type Use } from './binding.js'
import { callersFile, type Origin, originIn } from './origin.js'

/** A node with its name, as a selector. A family's or records' has `at(key)`, which is a selector too. */
export type Field<Node> = FieldSelector<Node> &
  (Node extends { at(key: infer Key): infer Member } ? { at(key: Key): FieldSelector<Member> } : unknown)

/** What stands behind the selector of a field. */
export interface FieldLink extends Owner {
  readonly _fieldName: string
  _select(runtime: Runtime, use: Use): unknown
}

const linkOf = (state: unknown): Runtime | undefined =>
  (state as { [RUNTIME]?: Runtime } | undefined)?.[RUNTIME]

/** Immer keeps what it knows of a draft here, the state behind it included, under names that its builds shorten. */
const DRAFT: unique symbol = /* @__PURE__ */ Symbol.for('immer-state')

/** A copy of the state has lost its link, as has a draft that has been changed, but may lead to it. */
function runtimeBehind(state: unknown, name: string): Runtime {
  const linked =
    linkOf(state) ??
    Object.values((state as { [DRAFT]?: object } | undefined)?.[DRAFT] ?? {})
      .map(linkOf)
      .find(Boolean)
  if (linked) return linked
  for (const value of Object.values(state ?? {})) {
    const owner = ownerOf(value) as { _runtime?: Runtime; _node?: { _runtime: Runtime } } | undefined
    const runtime = (owner?._node ?? owner)?._runtime
    if (runtime) return runtime
  }
  throw misuse(`the field "${name}" needs the state of a store that was made with the queries() middleware`)
}

function selectorOf(
  name: string,
  fromState: (state: AnyState) => unknown,
  select: FieldLink['_select'],
): object {
  const link: FieldLink = {
    _kind: 'link',
    _fieldName: name,
    _select: select,
    _resolve: (runtime) => select(runtime, 'listed'),
  }
  return Object.assign(fromState, { toJSON: ownedBy(link) })
}

export function fieldLinkOf(value: unknown): FieldLink | undefined {
  const owner = ownerOf(value)
  return owner && '_fieldName' in owner ? (owner as FieldLink) : undefined
}

/**
 * Names a query, effect, connection or kind of record, and gives its selector. On first use that binds the node into
 * the store that the state came from, as a top-level field. It holds no data, so it serves any number of stores.
 */
export function field<Node extends { toJSON(): SavedForm }>(name: string, node: Node): Field<Node> {
  const origin = originIn(callersFile())
  return declareField(name, node, origin)
}

/** `field`, for an adapter that declares one on the app's behalf. */
export function declareField<Node extends object>(name: string, node: Node, origin: Origin): Field<Node> {
  if (typeof name !== 'string' || !name)
    throw misuse(`a field's name must be a string, and not empty, not ${String(name)}`)
  const definition = definitionOf(node)
  if (!definition)
    throw misuse(`the field "${name}" must be given a new query, effect, connection or records`)

  const declaration = { _name: name, _definition: definition, _origin: origin }

  const select: FieldLink['_select'] = (runtime, use) => {
    const snapshot = nodeOf(runtime, declaration, use)._read()
    if (!ownerOf(snapshot)?._notesOwnReads) runtime._tracker._note(runtime._tracker._field(name))
    return snapshot
  }

  const fromState = (state: AnyState): unknown => {
    const runtime = runtimeBehind(state, name)
    if (isBound(runtime, name, definition) && ownerOf(state[name])) return state[name]
    // Zustand's hook reads the initial state on a server, and must get the same when it asks again.
    const isInitial = runtime._isCreated && state === runtime._api.getInitialState()
    const snapshot = select(runtime, 'direct')
    return isInitial ? runtime._pristine[name] : snapshot
  }

  const at = (key: unknown): object => {
    const member = (family: unknown): unknown => (family as { at(key: unknown): unknown }).at(key)
    return selectorOf(
      name,
      (state) => member(fromState(state)),
      (runtime, use) => member(select(runtime, use)),
    )
  }

  return Object.assign(selectorOf(name, fromState, select), 'at' in node && { at }) as never
}

/**
 * Binds fields at once rather than on first use: for `lazy: false`, and for effects with an outbox, whose stored
 * calls then resume. Given an outbox itself, it opens that, so that its effects may be bound later.
 */
export function bindFields<State>(store: Store<State>, ...fields: (FieldSelector<unknown> | Outbox)[]): void {
  const runtime = runtimeOf(store, 'the store given to bindFields')
  if (!runtime._isCreated) throw misuse('call bindFields once the store has been made, not in its creator')
  for (const given of fields) {
    const link = fieldLinkOf(given)
    if (link) link._select(runtime, 'explicit')
    else if ((given as Partial<Outbox> | undefined)?._open) (given as Outbox)._open(runtime)
    else throw misuse(`bindFields takes what field() and createOutbox() give, not ${String(given)}`)
  }
  runtime._flush()
}
