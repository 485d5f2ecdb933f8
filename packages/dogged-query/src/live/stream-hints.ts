/** What a source may tell the stream that reads it, besides items. */
export interface StreamHints {
  /** The server has sent something, if only a keep-alive. */
  _noteLife(): void
  /** The server wants this many ms between the source's end and its reopening. */
  _setRetry(delay: number): void
}

/** The hints ride on the signal, the one thing that reaches a source however the app wraps it. */
const HINTS: unique symbol = /* @__PURE__ */ Symbol.for('dogged-query/hints')

export const withHints = (signal: AbortSignal, hints: StreamHints): AbortSignal =>
  Object.defineProperty(signal, HINTS, { value: hints })

export const hintsOn = (signal: AbortSignal | null | undefined): StreamHints | undefined =>
  (signal as { [HINTS]?: StreamHints } | null | undefined)?.[HINTS]
