import { createParser } from 'eventsource-parser'

/** One server-sent event. */
export interface ServerEvent {
  /** The event's type: `message` unless the server named one. */
  event: string
  /** The event's data lines, joined with `\n`. */
  data: string
  /** The latest id that the server has set, on this event or an earlier one. Empty if there is none. */
  id: string
}

/** What some bytes of an event stream complete. */
interface Decoded {
  readonly _events: ServerEvent[]
  /** The latest id, which a block with no data may have set after the last event. */
  readonly _id: string
}

/** Makes a function that takes the next bytes of an event stream. */
export function createEventDecoder(
  lastEventId: string,
  onRetry: (delay: number) => void,
): (bytes: Uint8Array) => Decoded {
  const utf8 = new TextDecoder()
  const completed: ServerEvent[] = []
  let id = lastEventId
  let lastCharacter = '\n'

  // The parser drops a block that has no data, and its id with it, where the HTML standard keeps the id.
  // So every block is given a closing empty data line, which is taken off again here.
  const parser = createParser({
    onRetry,
    onEvent: (block): void => {
      id = block.id ?? id
      if (block.data) completed.push({ event: block.event ?? 'message', data: block.data.slice(0, -1), id })
    },
  })

  return (bytes) => {
    // A blank line or a CRLF may straddle two chunks, so each is read with the character before it.
    const text = lastCharacter + utf8.decode(bytes, { stream: true })
    lastCharacter = text.slice(-1)
    parser.feed(
      text
        .replace(/\r\n?/g, '\n')
        .replace(/\n(?=\n)/g, '\ndata\n')
        .slice(1),
    )
    return { _events: completed.splice(0), _id: id }
  }
}
