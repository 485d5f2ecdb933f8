import { misuse } from '../platform/errors.js'
import type { PageSignal } from './page.js'
import { type Runtime, runtimeOf, type Store } from './runtime.js'
import type { Source } from './saved-form.js'
import { DISPOSE } from './topics.js'

/** `at` is for a reset that only follows one made elsewhere. */
export function resetNodes(runtime: Runtime, cause: Source, at?: number): void {
  for (const node of runtime._nodes.values()) node._reset()
  runtime._noteReset(cause, at)
  runtime._flush()
}

/** For logout: aborts everything, forgets every value, layer and queued write, and loads what is still needed. */
export function resetQueries<State>(store: Store<State>): void {
  resetNodes(runtimeOf(store), 'app')
}

/** Ends every timer, listener and request of the store for good. Queued writes stay in their outbox. */
export function disposeQueries<State>(store: Store<State>): void {
  const runtime = runtimeOf(store)
  runtime._noteDisposal()
  for (const node of runtime._nodes.values()) node._halt()
  for (const barrier of [runtime._beforeFetch, runtime._beforeRefetch, runtime._beforeWrite]) barrier._open()
  runtime._scheduler._revisitAll()
  runtime._events._emit(DISPOSE)
  runtime._flush()
}

/** Tells the store what a browser would tell it by itself. For React Native's `AppState` and NetInfo. */
export function notifyQueries<State>(store: Store<State>, signal: PageSignal): void {
  if (!['visible', 'hidden', 'online'].includes(signal)) {
    throw misuse(`the signal of notifyQueries must be 'visible', 'hidden' or 'online', not ${String(signal)}`)
  }
  const runtime = runtimeOf(store)
  runtime._page._signal(signal)
  runtime._flush()
}
