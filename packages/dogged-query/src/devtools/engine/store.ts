// This folder is all that the devtools know of the engine's insides. Looking makes no reader and starts nothing.

import { REMOVE, STALE } from '../../query/topics.js'
import { runtimeOf, type Store } from '../../store/runtime.js'
import { RESET, TASK } from '../../store/topics.js'

/** Throws, saying how to bind it, unless the store was made with `queries`. */
export function checkStore(store: Store<unknown>): void {
  runtimeOf(store, 'the store given to QueryDevtools')
}

/** The store's nodes of these kinds, in the order that they were bound. */
export const nodesOf = <Node>(store: Store<unknown>, ...kinds: string[]): Node[] =>
  [...runtimeOf(store)._nodes.values()].filter((node) => kinds.includes(node._kind)) as Node[]

/** What the devtools keep of a store, made on first use. It lives as long as the store, and is cleared by a logout. */
export function keptFor<Kept extends { clear(): void }>(store: Store<unknown>, create: () => Kept): Kept {
  return runtimeOf(store)._feature('devtools', (runtime) => {
    const kept = create()
    runtime._events._on(RESET, () => kept.clear())
    return kept
  })
}

/**
 * Reports the store's updates, and the changes that are in no snapshot, such as a key going stale or a queued call
 * being sent. Those may come during a render, so `onChange` may only take note. Returns the function that stops it.
 */
export function followChanges(store: Store<unknown>, onChange: () => void): () => void {
  const { _events: events } = runtimeOf(store)
  const stops = [
    store.subscribe(onChange),
    events._on(TASK, onChange),
    events._on(STALE, onChange),
    events._on(REMOVE, onChange),
  ]
  return () => {
    for (const stop of stops) stop()
  }
}
