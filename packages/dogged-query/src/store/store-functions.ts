import { isPlainObject } from '../platform/compare.js'
import { warn } from '../platform/errors.js'
import type { SavedForm } from './saved-form.js'
import { type Store, type World, worldOf } from './world.js'

/** The saved form of each query of a store, by field. */
export type DehydratedQueries = Record<string, SavedForm>

/** Marks every query stale: those that are needed refetch now, the rest when they next are. */
export function markQueriesStale<State>(store: Store<State>): void {
  const world = worldOf(store)
  for (const node of world._nodes) node._markStale?.()
  world._flush()
}

/** For logout: aborts everything, forgets every value, layer and queued write, and loads what is still needed. */
export function resetQueries<State>(store: Store<State>): void {
  const world = worldOf(store)
  world._logouts++
  for (const node of world._nodes) node._reset()
  world._flush()
  world._save?.()
}

/** Ends every timer, listener and request of the store for good. Queued writes stay in their outbox. */
export function disposeQueries<State>(store: Store<State>): void {
  const world = worldOf(store)
  world._isDisposed = true
  for (const node of world._nodes) node._halt()
  for (const cleanup of world._cleanups) cleanup()
  world._cleanups.clear()
  world._touch()
  world._flush()
  world._save?.()
  world._followers.clear()
}

/** The store's values as plain data, for `hydrate` or `useHydrate`. Values are handed on as they are. */
export function dehydrate<State>(store: Store<State>): DehydratedQueries {
  const forms = worldOf(store)._nodes.map((node) => [node._name, node._read().toJSON()] as const)
  return Object.fromEntries(forms.filter(([, form]) => form.entries.length))
}

export function takeIn(world: World, data: DehydratedQueries | null | undefined): void {
  if (isPlainObject(data)) world._absorb(data)
  else if (data !== undefined && data !== null)
    warn('ignored data to hydrate that did not come from dehydrate()')
}

/** Takes in what `dehydrate` gave, keeping each value's age. It never replaces newer data. */
export function hydrate<State>(store: Store<State>, data: DehydratedQueries | null | undefined): void {
  const world = worldOf(store)
  takeIn(world, data)
  world._flush()
}
