import { responseError } from '../http/http-error.js'
import { unexpectedReply } from '../http/unexpected-reply.js'
import { hintsOn } from '../live/stream-hints.js'
import { abortError } from '../platform/errors.js'
import { createEventDecoder, type ServerEvent } from './event-decoder.js'

export type { ServerEvent }

/** What `fetch` takes, and the place to resume from. */
export interface ServerEventsInit extends RequestInit {
  /** The `id` of the last event seen, sent as `Last-Event-ID`. Default: none. */
  lastEventId?: string | undefined
}

/**
 * Reads server-sent events over one `fetch`, which starts when the first event is asked for and closes when
 * the loop is left or `signal` aborts. It does not reconnect: `stream` does that.
 * Given a stream's `signal`, it tells that stream of keep-alive comments, of `retry:`, and of an id that came with no event.
 *
 * Throws `HttpError` for a reply that is not 2xx, and for 204, which is how a server says "do not come back".
 */
export async function* serverEvents(
  url: string | URL,
  options: ServerEventsInit = {},
): AsyncGenerator<ServerEvent, void, undefined> {
  const { lastEventId: given = '', ...init } = options
  const hints = hintsOn(init.signal)
  // Only an app that resumes has a `lastEventId`, if still an undefined one. Any other expects a fresh start.
  const bookmarks = 'lastEventId' in options ? hints?._bookmarks : undefined
  const bookmark = bookmarks?.get(`${url}`)
  const lastEventId = bookmark?._known === given ? bookmark._latest : given
  let known = given

  const headers = new Headers(init.headers)
  if (!headers.has('Accept')) headers.set('Accept', 'text/event-stream')
  if (lastEventId) headers.set('Last-Event-ID', utf8ByteString(lastEventId))

  const response = await fetch(url, { cache: 'no-store', ...init, headers })
  if (!response.ok || response.status === 204) throw await responseError(response)

  const reader = response.body?.getReader()
  try {
    if (!reader || !/^text\/event-stream\s*(;|$)/i.test(response.headers.get('Content-Type') ?? '')) {
      throw unexpectedReply(String(url), 'an event stream', response)
    }
    const decode = createEventDecoder(lastEventId, (delay) => hints?._setRetry(delay))
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const { _events: events, _id: latest } = decode(chunk.value)
      for (const event of events) {
        // Not `throwIfAborted`, which React Native lacks.
        if (init.signal?.aborted) throw init.signal.reason ?? abortError(String(url))
        known = event.id
        yield event
      }
      if (latest === known) bookmarks?.delete(`${url}`)
      else bookmarks?.set(`${url}`, { _known: known, _latest: latest })
      hints?._noteLife()
    }
  } finally {
    // Cancelling a broken body rejects with the error that is already on its way to the caller.
    reader?.cancel().catch(() => {})
  }
}

/** A header holds one byte a character, and the HTML standard sends the id as UTF-8. */
function utf8ByteString(text: string): string {
  return Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join('')
}
