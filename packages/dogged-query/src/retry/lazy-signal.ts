const GET_SIGNAL: unique symbol = /* @__PURE__ */ Symbol()

/** All contexts share this getter. With one of its own, each would become a slow dictionary in the engine. */
const SIGNAL: PropertyDescriptor = {
  get(this: { [GET_SIGNAL](): AbortSignal }): AbortSignal {
    return this[GET_SIGNAL]()
  },
  enumerable: true,
  configurable: true,
}

/** Gives a callback's context its `signal`. It is an own field, so that spreading the context keeps it. */
export function withSignal<Context extends object>(
  context: Context,
  getSignal: () => AbortSignal,
): Context & { signal: AbortSignal } {
  Object.defineProperty(context, GET_SIGNAL, { value: getSignal })
  return Object.defineProperty(context, 'signal', SIGNAL) as never
}
