import { misuse } from '../platform/errors.js'
import type { QueryHandle } from '../query/handle.js'
import { type AnyState, expectOwner, ownerOf, resolveLinks } from '../store/node.js'
import type { Observable } from '../store/observable.js'
import type { Runtime } from '../store/runtime.js'
import type { Handles } from './subscription.js'
import { type Selector, track } from './track.js'

/** Gives the handles of the queries that a selector gives. All that it read on the way is added to `reads`. */
export type Picker = (runtime: Runtime, selector: Selector, reads: Observable[], state?: AnyState) => Handles

function handleOf(query: unknown, runtime: Runtime): QueryHandle | undefined {
  if (query === undefined || query === false) return
  // Each look into a family's query passes through a proxy, so the usual case takes only one.
  const owner = ownerOf(query)
  if (owner?._kind === 'query') return (owner as QueryHandle)._present()
  return expectOwner<QueryHandle>(resolveLinks(query, runtime), 'query', 'the selector')._present()
}

export const pickOne: Picker = (runtime, selector, reads, state) =>
  track(runtime, (tracked) => [handleOf(selector(tracked), runtime)], reads, state) as Handles

export const pickList: Picker = (runtime, selector, reads, state) => {
  const listHandles = (tracked: never): Handles => {
    const list = selector(tracked)
    if (!Array.isArray(list)) throw misuse('the selector must give a list of queries')
    return list.map((query) => handleOf(query, runtime))
  }
  return track(runtime, listHandles, reads, state) as Handles
}
