import { UNEXPECTED_REPLY } from '../http/unexpected-reply.js'
import type { FailureDescription } from '../retry/failure.js'

/** A gateway's, a captive portal's (511), and Cloudflare's for an origin that it cannot reach. */
const OUTAGE_STATUSES = [502, 503, 504, 511, 520, 521, 522, 523, 524, 530]

/** `fetch` fails with a bare error, as a bug does, so only the start of each host's message tells them apart. */
const NETWORK_MESSAGES = [
  'failed to fetch', // Chromium
  'network ?error', // Chromium in mid-reply, Firefox, axios
  'error in (body|input) stream|content-length header of network', // Firefox in mid-reply
  'load failed|the (network|internet) connection|the request timed out', // Safari
  'fetch failed|terminated$', // Node and Expo
  'network request (failed|timed out)', // React Native
  'network connection lost', // Cloudflare Workers
  'error (sending request|reading a body)', // Deno
  'request has been terminated', // superagent
  'stream has been aborted', // axios in mid-reply
].join('|')

/** Node's sockets, undici, axios, Bun and Firebase. */
const NETWORK_CODE =
  /^(ERR_NETWORK|ECONN|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(HOST|NET)(UNREACH|DOWN)|EPIPE|UND_ERR_(SOCKET|\w+_TIMEOUT)|Connection|FailedToOpenSocket|(\w+\/)?(unavailable|network-request-failed)$)/
const DEEPEST_CAUSE = 4

/** Clients wrap the host's error: most as `cause`, Supabase as `context`, Apollo and urql as `networkError`. */
type Wrapper = Error & { code?: unknown; context?: unknown; networkError?: unknown }

/** A network error of any common host or client, a timeout, or a captive portal's reply. */
export function isNetworkError(error: Wrapper, depth = 0): boolean {
  const inner = error.cause ?? error.context ?? error.networkError
  return (
    error.name === 'TimeoutError' ||
    error.name === UNEXPECTED_REPLY ||
    // Supabase puts the name of the host's error before its message.
    new RegExp(`^(\\w+Error: )?(${NETWORK_MESSAGES})`, 'i').test(error.message) ||
    (typeof error.code === 'string' && NETWORK_CODE.test(error.code)) ||
    (!!inner && depth < DEEPEST_CAUSE && isNetworkError(inner as Error, depth + 1))
  )
}

export const isOutage = ({ status = 0, isNetwork }: FailureDescription): boolean =>
  !!isNetwork || OUTAGE_STATUSES.includes(status)
