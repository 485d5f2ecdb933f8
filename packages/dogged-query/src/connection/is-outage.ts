import { UNEXPECTED_REPLY } from '../http/unexpected-reply.js'
import { statusOf } from '../retry/http-failure.js'

// `fetch` fails with a bare TypeError, as a bug does, so only each runtime's message tells them apart.
const FETCH_FAILURE =
  /^(failed to fetch|networkerror when|load failed|fetch failed|network request failed|network error|terminated|error in (body|input) stream|the (network|internet) connection)/i
const SOCKET_CODE =
  /^(ERR_NETWORK|ECONN|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|EPIPE|UND_ERR_SOCKET|Connection)/
const DEEPEST_CAUSE = 4

/** A network error of `fetch`, axios, ky or ofetch, a timeout, 502, 503, 504, or a captive portal's reply. */
export function isOutage(error: Error & { code?: unknown }, depth = 0): boolean {
  const status = statusOf(error)
  if (status) return status > 501 && status < 505
  return (
    error.name === 'TimeoutError' ||
    error.name === UNEXPECTED_REPLY ||
    (error.name === 'TypeError' && FETCH_FAILURE.test(error.message)) ||
    SOCKET_CODE.test(`${error.code}`) ||
    (!!error.cause && depth < DEEPEST_CAUSE && isOutage(error.cause as Error, depth + 1))
  )
}
