import { misuse } from '../platform/errors.js'
import { expectGate, type GateNode } from '../store/gate.js'
import { type AnyState, type Owner, ownerOf, resolveLinks } from '../store/node.js'
import type { Entry } from './entry.js'
import type { QueryHandle } from './handle.js'
import { savedIdOf } from './ids.js'
import { encodeKey } from './key.js'
import type { QueryNode } from './query-node.js'

/** Lists what a query depends on: plain values (its key), queries, effects and `fromStore(...)`. */
export type Deps<State> = (state: State) => readonly unknown[]

/** An effect, as a dependency. */
export interface Settling extends Owner {
  /** How many of its calls have settled. */
  readonly _settled: number
  /** When the latest did, by the store's clock. */
  readonly _settledAt: number
}

/** What a query's `deps`, `enabled` and `connection` gave for one state, sorted by kind. */
export interface Dependencies {
  /** The list as the fetcher gets it. */
  readonly _values: unknown[]
  readonly _plain: unknown[]
  readonly _upstream: QueryHandle[]
  /** The values of the upstream queries. */
  readonly _inputs: unknown[]
  /** An upstream query has no value. */
  readonly _lacksInput: boolean
  /** The effects, each with how many of its calls had settled. */
  readonly _effects: ReadonlyMap<Settling, number>
  readonly _isEnabled: boolean
  readonly _gate?: GateNode
  /** Why they could not be read. */
  readonly _fault?: Error
}

export const NO_DEPENDENCIES: Dependencies = {
  _values: [],
  _plain: [],
  _upstream: [],
  _inputs: [],
  _lacksInput: false,
  _effects: /* @__PURE__ */ new Map(),
  _isEnabled: true,
}

/** What the app's own functions gave. */
export type Selection = [list: unknown, isEnabled: boolean, gate: unknown]

export function select({ _spec: { _deps: deps }, _options: options }: QueryNode, state: AnyState): Selection {
  return [deps ? deps(state) : [], !options.enabled || !!options.enabled(state), options.connection?.(state)]
}

export function sortDependencies(node: QueryNode, [list, isEnabled, gate]: Selection): Dependencies {
  const { _name: field } = node
  if (!Array.isArray(list)) throw misuse(`the deps of "${field}" must give an array`)
  const plain: unknown[] = []
  const upstream: QueryHandle[] = []
  const effects = new Map<Settling, number>()
  const values = list.map((listed) => {
    const item = resolveLinks(listed, node._runtime)
    const owner = ownerOf(item)
    if (owner?._kind === 'query') {
      const handle = (owner as QueryHandle)._present()
      upstream.push(handle)
      return handle._entry._value
    }
    if (owner?._kind === 'effect') effects.set(owner as Settling, (owner as Settling)._settled)
    else if (owner) {
      throw misuse(
        `the deps of "${field}" cannot hold a ${owner._kind} node, only values, queries and effects`,
      )
    }
    if (owner) return item
    plain.push(savedIdOf(node._runtime, item))
    return plain.at(-1)
  })
  // An upstream query that is empty and may not load holds this one back too.
  const mayLoad = ({ _node, _run, _entry }: QueryHandle): unknown =>
    _node._dependencies._isEnabled || _run || _entry._hasValue()
  return {
    _values: values,
    _plain: plain,
    _upstream: upstream,
    _inputs: upstream.map(({ _entry }) => (_entry._lens ? _entry._lens._inputFor(node) : _entry._value)),
    _lacksInput: upstream.some((handle) => !handle._entry._hasValue()),
    _effects: effects,
    _isEnabled: isEnabled && upstream.every(mayLoad),
    _gate: node._options.connection && expectGate(gate, field),
  }
}

/** The plain values, then each upstream query's name and key. */
export const keyOf = (
  { _plain, _upstream }: Dependencies,
  field: string,
  keyOfUpstream: (handle: QueryHandle) => string = (handle) => handle._entry._key,
): string =>
  encodeKey(_plain, field) +
  _upstream.map((handle) => `${handle._node._name}(${keyOfUpstream(handle)})`).join('')

/** Whether the entry is of the key that its node's dependencies give now, so that their upstream queries are its own. */
export const isOfPresentKey = (entry: Entry): boolean => entry._key.startsWith(entry._node._key)

export function refuseCycle(start: QueryNode, upstream: QueryHandle[]): void {
  // A map visits what is added to it on the way, so a long chain needs no recursion.
  const paths = new Map<QueryNode, string>()
  const visit = (handles: QueryHandle[], path: string): void => {
    for (const { _node } of handles) if (!paths.has(_node)) paths.set(_node, `${path} -> ${_node._name}`)
  }
  visit(upstream, start._name)
  for (const [node, path] of paths) {
    if (node === start) throw misuse(`dependency cycle: ${path}. Remove one of these dependencies.`)
    visit(node._dependencies._upstream, path)
  }
}
