import { type AnyState, ownerOf } from '../store/node.js'
import type { Task, World } from '../store/world.js'

export type Selector = (state: never) => unknown

/**
 * Runs a selector, and adds to `reads` the observers of all that it read. A hook joins those instead of
 * subscribing to the store, so an update costs nothing for the hooks that it does not concern.
 */
export function track(world: World, selector: Selector, reads: Set<Task>[]): unknown {
  let hasRead = false
  const spy: ProxyHandler<AnyState> = {
    get(state, name: string) {
      const value = state[name]
      hasRead = true
      // A family notes the entries that are read itself. A function may read any field through `get()`.
      if (ownerOf(value)?._kind !== 'family')
        reads.push(world._watchersOf(typeof value === 'function' ? '' : name))
      return value
    },
  }
  world._reads = reads
  try {
    return selector(new Proxy(world._state(), spy) as never)
  } finally {
    world._reads = undefined
    if (!hasRead) reads.push(world._watchersOf(''))
  }
}

/** Adds `observer` to each of `reads`, and returns the function that takes it out again. */
export function observe(reads: Set<Task>[], observer: Task): Task {
  for (const observers of reads) observers.add(observer)
  return () => {
    for (const observers of reads) observers.delete(observer)
  }
}
