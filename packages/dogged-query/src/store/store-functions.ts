import { runtimeOf, type Store } from './runtime.js'

/** Marks every query stale: those that are needed refetch now, the rest when they next are. */
export function markQueriesStale<State>(store: Store<State>): void {
  const runtime = runtimeOf(store)
  for (const node of runtime._nodes.values()) node._markStale?.()
  runtime._flush()
}

/** For logout: aborts everything, forgets every value, layer and queued write, and loads what is still needed. */
export function resetQueries<State>(store: Store<State>): void {
  runtimeOf(store)._reset()
}

/** Ends every timer, listener and request of the store for good. Queued writes stay in their outbox. */
export function disposeQueries<State>(store: Store<State>): void {
  runtimeOf(store)._dispose()
}
