import type { StoreApi } from 'zustand/vanilla'
import { bindingOf } from './binding.js'
import type { LeoQueryEventTarget } from './events.js'

/** The events of one store. */
export const createEvents = <State>(store: StoreApi<State>): LeoQueryEventTarget => bindingOf(store)._events
