/** The name of a kind of event, typed with the listener that hears it. */
export type Topic<Listener> = string & { readonly _listener?: Listener }

type AnyListener = (...args: unknown[]) => unknown

type UpToThree = [unknown?, unknown?, unknown?]

/** One store's events. Listeners are called at once, in the middle of the change. */
export class Emitter {
  private readonly _listeners = new Map<string, Set<AnyListener>>()

  /** Returns the function that stops it. */
  _on<Listener>(topic: Topic<Listener>, listener: NoInfer<Listener>): () => void {
    const listeners = this._listeners.get(topic) ?? new Set()
    this._listeners.set(topic, listeners.add(listener as AnyListener))
    return () => void listeners.delete(listener as AnyListener)
  }

  /** The arguments are named one by one, so that an event which nobody hears makes no list of them. */
  _emit<Args extends UpToThree>(topic: Topic<(...args: Args) => void>, ...args: NoInfer<Args>): void
  _emit(topic: string, first?: unknown, second?: unknown, third?: unknown): void {
    const listeners = this._listeners.get(topic)
    if (listeners) for (const listener of listeners) listener(first, second, third)
  }

  /** Passes `value` through the listeners, each of which gives it back or gives another. */
  _pipe(
    topic: Topic<(value: unknown, subject: unknown) => unknown>,
    value: unknown,
    subject?: unknown,
  ): unknown {
    const listeners = this._listeners.get(topic)
    let result = value
    if (listeners) for (const listener of listeners) result = listener(result, subject)
    return result
  }
}
