import { type AnyState, ownerOf } from '../store/node.js'
import type { Task, World } from '../store/world.js'

export type Selector = (state: never) => unknown

/** The observers of each thing that a selector has read. */
export type Reads = Set<Task>[]

/**
 * Runs a selector, and adds what it read to `reads`. A hook observes those instead of subscribing to the store,
 * so an update costs nothing for the hooks that it does not concern.
 */
export function track(
  world: World,
  selector: Selector,
  reads: Reads,
  state: AnyState = world._state(),
): unknown {
  const get = (_: AnyState, name: string): unknown => {
    const value = state[name]
    // A family notes the entries that are read itself. A function may read any field through `get()`.
    if (ownerOf(value)?._kind !== 'family')
      reads.push(world._watchersOf(typeof value === 'function' ? '' : name))
    return value
  }
  world._reads = reads
  try {
    return selector(new Proxy(state, { get }) as never)
  } finally {
    world._reads = undefined
    if (!reads.length) reads.push(world._watchersOf(''))
  }
}
