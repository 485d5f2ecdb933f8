/** Gives a callback's context its `signal`. It is an own field, so that spreading the context keeps it. */
export const withSignal = <Context extends object>(
  context: Context,
  getSignal: () => AbortSignal,
): Context & { signal: AbortSignal } =>
  Object.defineProperty(context, 'signal', { get: getSignal, enumerable: true, configurable: true }) as never
