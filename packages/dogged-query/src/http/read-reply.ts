import { namedError } from '../platform/errors.js'
import { UNEXPECTED_REPLY, unexpectedReply } from './unexpected-reply.js'

export const EMPTY_REPLY = 'EmptyReplyError'

const OK = 200
const CREATED = 201

/** A failure like a 500: it is retried, and is no outage, since the backend may well have sent it. */
const emptyReply = (url: string): Error =>
  namedError(EMPTY_REPLY, `The reply from ${url} is an empty 200. To say "nothing", send null or a 204.`)

/** The value in a 2xx reply to a read. Only with `mayBeEmpty` does an empty 200 give `undefined`. */
export async function readValue(response: Response, url: string, mayBeEmpty?: boolean): Promise<unknown> {
  const text = await response.text()
  if (!text && response.status === OK && !mayBeEmpty) throw emptyReply(url)
  try {
    return text ? JSON.parse(text) : undefined
  } catch {
    throw unexpectedReply(url, 'JSON', response)
  }
}

/** The result in a 2xx reply to a write, or `undefined` if it has none. */
export async function readResult(response: Response, url: string): Promise<unknown> {
  try {
    return await readValue(response, url, true)
  } catch (error) {
    // Servers answer a write with "OK" or "Created". A captive portal answers with a page, and never with a 201.
    const isText = /^text\/plain\b/i.test(`${response.headers.get('content-type')}`)
    const isPlainAnswer = isText && (error as Error).name === UNEXPECTED_REPLY
    if (response.status !== CREATED && !isPlainAnswer) throw error
  }
}
