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

/** A frozen tab runs no code, so it must first let go of whatever others wait for. Returns the function that stops it. */
export function onFreezeAndThaw(onFreeze: () => void, onThaw: () => void): () => void {
  const stops = [
    listen(globalThis.document, 'freeze', onFreeze),
    listen(globalThis.window, 'pagehide', onFreeze),
    listen(globalThis.document, 'resume', onThaw),
    listen(globalThis.window, 'pageshow', onThaw),
  ]
  return () => {
    for (const stop of stops) stop()
  }
}
