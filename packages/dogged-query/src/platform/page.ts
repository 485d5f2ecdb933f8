/** Adds a listener where there is such a target, and returns the function that removes it. */
export function listen(
  target: Partial<EventTarget> | undefined,
  type: string,
  listener: () => void,
  capture?: boolean,
): () => void {
  target?.addEventListener?.(type, listener, capture)
  return () => target?.removeEventListener?.(type, listener, capture)
}
