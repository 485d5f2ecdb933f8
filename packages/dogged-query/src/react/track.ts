import type { AnyState } from '../store/node.js'
import { moveObserver, type Observable } from '../store/observable.js'
import type { Runtime } from '../store/runtime.js'
import type { Job } from '../store/scheduler.js'

export type Selector = (state: never) => unknown

/**
 * Runs a selector, and adds what it read to `reads`. A hook observes those instead of subscribing to the store,
 * so an update costs nothing for the hooks that it does not concern.
 */
export function track(
  runtime: Runtime,
  selector: Selector,
  reads: Observable[],
  state: AnyState = runtime._state(),
): unknown {
  const selected = runtime._tracker._track(selector, state, reads)
  if (!reads.length) reads.push(runtime._tracker._unseen)
  return selected
}

/** Calls back, once the store shows it, when any of `reads` has changed. Returns the function that stops it. */
export function observe(runtime: Runtime, reads: Observable[], onChange: Job): Job {
  const observer = { _onChange: () => runtime._scheduler._defer(onChange) }
  moveObserver(observer, [], reads)
  return () => moveObserver(observer, reads, [])
}
