import { misuse } from '../platform/errors.js'
import type { PageSignal } from './page.js'
import { runtimeOf, type Store } from './runtime.js'

/** For logout: aborts everything, forgets every value, layer and queued write, and loads what is still needed. */
export function resetQueries<State>(store: Store<State>): void {
  runtimeOf(store)._reset('app')
}

/** Ends every timer, listener and request of the store for good. Queued writes stay in their outbox. */
export function disposeQueries<State>(store: Store<State>): void {
  runtimeOf(store)._dispose()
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
