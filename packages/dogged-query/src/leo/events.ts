import type { Effect } from './effect.js'
import type { Untyped } from './field.js'
import type { Query } from './query.js'

/** The query or the effect that succeeded, as the store now has it. */
export interface SuccessPayload {
  query?: Query<Untyped, Untyped>
  effect?: Effect<Untyped, Untyped>
}

/** The query that gave up or the effect that failed, and why. */
export interface ErrorPayload extends SuccessPayload {
  error: Untyped
}

/** Follows each success and each error. */
export interface SettledPayload extends SuccessPayload {
  error?: Untyped
}

interface Payloads {
  success: SuccessPayload
  error: ErrorPayload
  settled: SettledPayload
}

type Registration = <Type extends keyof Payloads>(
  type: Type,
  listener: (event: CustomEvent<Payloads[Type]>) => void,
  options?: AddEventListenerOptions | boolean,
) => void

/** Reports how queries and effects end. */
export interface LeoQueryEventTarget {
  addEventListener: Registration
  removeEventListener: Registration
}

// An `EventTarget` is made for the first listener, so an app that has none runs where the class is missing.
const targets = /* @__PURE__ */ new WeakMap<object, EventTarget>()

/** A source of events with no listeners yet. */
export function eventSource(): LeoQueryEventTarget {
  const source: LeoQueryEventTarget = {
    addEventListener(type, listener, options) {
      const target = targets.get(source) ?? new EventTarget()
      targets.set(source, target)
      target.addEventListener(type, listener as EventListener, options)
    },
    removeEventListener: (type, listener, options) =>
      targets.get(source)?.removeEventListener(type, listener as EventListener, options),
  }
  return source
}

/** The events of every store. */
export const events: LeoQueryEventTarget = /* @__PURE__ */ eventSource()

/** Tells the listeners of `events`, then those of one store. */
export function announce(
  storeEvents: LeoQueryEventTarget,
  type: keyof Payloads,
  detail: SettledPayload,
): void {
  for (const source of [events, storeEvents])
    targets.get(source)?.dispatchEvent(new CustomEvent(type, { detail }))
}
