/** The name of a kind of event, typed with the listener that hears it. */
export type Topic<Listener> = string & { readonly _listener?: Listener }

type AnyListener = (...args: unknown[]) => unknown

/** One store's events. Listeners are called at once, in the middle of the change. */
export class Emitter {
  private readonly _listeners = new Map<string, Set<AnyListener>>()

  /** Returns the function that stops it. */
  _on<Listener>(topic: Topic<Listener>, listener: NoInfer<Listener>): () => void {
    const listeners = this._listeners.get(topic) ?? new Set()
    this._listeners.set(topic, listeners.add(listener as AnyListener))
    return () => void listeners.delete(listener as AnyListener)
  }

  _emit<Args extends unknown[]>(topic: Topic<(...args: Args) => void>, ...args: NoInfer<Args>): void {
    const listeners = this._listeners.get(topic)
    if (listeners) for (const listener of listeners) listener(...args)
  }

  /** Passes `value` through the listeners, each of which gives it back or gives another. */
  _pipe<Args extends unknown[]>(
    topic: Topic<(value: unknown, ...args: Args) => unknown>,
    value: unknown,
    ...args: NoInfer<Args>
  ): unknown {
    const listeners = this._listeners.get(topic)
    let result = value
    if (listeners) for (const listener of listeners) result = listener(result, ...args)
    return result
  }
}
