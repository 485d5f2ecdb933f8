import { advance, elapsed } from '../connection/harness.js'

/** A stream source that the test feeds. It ignores its signal, as the worst sources do. */
export function handFed() {
  const opened = []
  const source = (context) => {
    let controller = null
    const items = new ReadableStream({
      start: (given) => {
        controller = given
      },
    }).getReader()
    const then = (act) => (argument?) => {
      act(argument)
      return advance()
    }
    const opening = {
      ...context,
      at: elapsed(),
      closed: false,
      send: then((item) => controller.enqueue(item)),
      end: then(() => controller.close()),
      fail: then((error) => controller.error(error)),
    }
    opened.push(opening)
    return {
      [Symbol.asyncIterator]: () => ({
        next: () => items.read(),
        return: async () => {
          opening.closed = true
          return { done: true }
        },
      }),
    }
  }
  return Object.assign(source, {
    opened,
    last: () => opened.at(-1),
    times: () => opened.map((opening) => opening.at),
  })
}
