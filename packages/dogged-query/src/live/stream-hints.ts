/** An id that the server has set with no event to carry it, so that the app cannot know of it. */
export interface Bookmark {
  /** The latest id that the app was given. */
  readonly _known: string
  readonly _latest: string
}

/** What a source may tell the stream that reads it, besides items. */
export interface StreamHints {
  /** The server has sent something, if only a keep-alive. */
  _noteLife(): void
  /** The server wants this many ms between the source's end and its reopening. */
  _setRetry(delay: number): void
  /** By URL. They outlast an opening of the source, until the stream starts over. */
  readonly _bookmarks: Map<string, Bookmark>
}

/** The hints ride on the signal, the one thing that reaches a source however the app wraps it. */
const HINTS: unique symbol = /* @__PURE__ */ Symbol.for('dogged-query/hints')

export const withHints = (signal: AbortSignal, hints: StreamHints): AbortSignal =>
  Object.defineProperty(signal, HINTS, { value: hints })

export const hintsOn = (signal: AbortSignal | null | undefined): StreamHints | undefined =>
  (signal as { [HINTS]?: StreamHints } | null | undefined)?.[HINTS]
