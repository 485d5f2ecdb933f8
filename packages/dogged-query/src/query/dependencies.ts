import { misuse } from '../platform/errors.js'
import { type Owner, ownerOf } from '../store/node.js'
import type { World } from '../store/world.js'
import { encodeKey } from './key.js'
import type { QueryNode } from './query-node.js'
import type { Slot } from './slot.js'

/** Lists what a query depends on: plain values (its key), queries, effects and `fromStore(...)`. */
export type Deps<State> = (state: State) => readonly unknown[]

/** An effect, as a dependency. */
export interface Settling extends Owner {
  /** How many of its calls have settled. */
  _settled: number
}

/** A list of dependencies, sorted by kind. */
export interface Dependencies {
  /** The list as the fetcher gets it. */
  _values: unknown[]
  _plain: unknown[]
  _upstream: Slot[]
  _settled: number
}

export const noDependencies = (): Dependencies => ({ _values: [], _plain: [], _upstream: [], _settled: 0 })

export function sortDependencies(list: readonly unknown[], world: World, field: string): Dependencies {
  const sorted = noDependencies()
  for (let item of list) {
    while (ownerOf(item)?._resolve) item = ownerOf(item)?._resolve?.(world)
    const owner = ownerOf(item)
    if (owner?._kind === 'query') {
      sorted._upstream.push(owner as Slot)
      item = (owner as Slot)._entry._value
    } else if (owner?._kind === 'effect') sorted._settled += (owner as Settling)._settled
    else if (owner)
      throw misuse(`the deps of "${field}" cannot hold a ${owner._kind}, only values, queries and effects`)
    else sorted._plain.push(item)
    sorted._values.push(item)
  }
  return sorted
}

/** The plain values, then each upstream query's name and key. */
export const keyOf = ({ _plain, _upstream }: Dependencies, field: string): string =>
  encodeKey(_plain, field) + _upstream.map((slot) => `${slot._node._name}(${slot._entry._key})`).join('')

export function refuseCycle(start: QueryNode, upstream: Slot[]): void {
  // A map visits what is added to it on the way, so a long chain needs no recursion.
  const paths = new Map<QueryNode, string>()
  const visit = (slots: Slot[], path: string): void => {
    for (const { _node } of slots) if (!paths.has(_node)) paths.set(_node, `${path} -> ${_node._name}`)
  }
  visit(upstream, start._name)
  for (const [node, path] of paths) {
    if (node === start) throw misuse(`dependency cycle: ${path}. Remove one of these dependencies.`)
    visit(node._dependencies._upstream, path)
  }
}
