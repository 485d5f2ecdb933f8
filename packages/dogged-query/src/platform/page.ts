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

export const isVisible = (): boolean => globalThis.document?.visibilityState !== 'hidden'

export const onVisibilityChange = (listener: () => void): (() => void) =>
  listen(globalThis.document, 'visibilitychange', listener)

/** Calls back when the tab becomes visible (with `true`), and when the browser reports `online`. */
export function onWake(listener: (byFocus?: boolean) => void): () => void {
  const stopFocus = onVisibilityChange(() => isVisible() && listener(true))
  const stopOnline = listen(globalThis.window ?? globalThis, 'online', () => listener())
  return () => {
    stopFocus()
    stopOnline()
  }
}
