import { namedError } from '../platform/errors.js'

export const UNEXPECTED_REPLY = 'UnexpectedReplyError'

/** A 2xx that the backend cannot have sent. It has no `status`, so it is retried and counts as an outage. */
export const unexpectedReply = (url: string, expected: string, response: Response): Error =>
  namedError(
    UNEXPECTED_REPLY,
    `The reply from ${url} is not ${expected} (content type ${response.headers.get('content-type')}). A captive portal or proxy may have answered.`,
  )
