import { UNEXPECTED_REPLY } from '../http/unexpected-reply.js'
import type { FailureDescription } from '../retry/failure.js'

/** A gateway's, a captive portal's (511), and Cloudflare's for an origin that it cannot reach. */
const OUTAGE_STATUSES = [502, 503, 504, 511, 520, 521, 522, 523, 524, 530]

/** `fetch` fails with a `TypeError`, as a bug does, so only the start of each host's message tells them apart. */
const FETCH_MESSAGES = [
  'failed to fetch', // Chromium
  'network ?error', // Chromium in mid-reply, Firefox
  'error in (body|input) stream|content-length header of network', // Firefox in mid-reply
  'load failed|the (network|internet) connection|the request timed out', // Safari
  'fetch failed|terminated$', // Node
  'network request (failed|timed out)', // React Native
  'error (sending request|reading a body)', // Deno
].join('|')

/** These come in a plain `Error`, as the app's own failures do, so each must match to the letter. */
const PLAIN_MESSAGES = [
  'fetch failed: ', // Expo
  'Network connection lost\\.', // Cloudflare Workers
  'Request has been terminated\\n', // superagent
  'stream has been aborted$', // axios in mid-reply
].join('|')

/** A timeout, a captive portal's reply, a failed `XMLHttpRequest`, and Supabase Auth's wrapper. */
const NETWORK_NAMES = ['TimeoutError', UNEXPECTED_REPLY, 'NetworkError', 'AuthRetryableFetchError']

/** Node's sockets, undici, axios, Bun and Firebase. */
const NETWORK_CODE =
  /^(ERR_NETWORK|ECONN|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|E(HOST|NET)(UNREACH|DOWN)|EPIPE|UND_ERR_(SOCKET|\w+_TIMEOUT)|Connection|FailedToOpenSocket|(\w+\/)?(unavailable|network-request-failed)$)/
const DEEPEST_CAUSE = 4

/** Clients wrap the host's error: most as `cause`, Supabase as `context` or `originalError`, urql as `networkError`. */
type Wrapper = Error & {
  code?: unknown
  isAxiosError?: unknown
  context?: unknown
  originalError?: unknown
  networkError?: unknown
}

function hasNetworkMessage({ name, message, isAxiosError }: Wrapper): boolean {
  // Firebase puts the HTTP status after its message, and 0 if there was no reply.
  if (name === 'FirebaseError') return / \[0]$/.test(message)
  const isFromFetch = name === 'TypeError' || isAxiosError
  // Supabase's database keeps only a text, in which the name of the host's error comes first.
  const prefix = isFromFetch ? '' : '(Type|Fetch)Error: '
  return (
    new RegExp(`^${prefix}(${FETCH_MESSAGES})`, 'i').test(message) ||
    new RegExp(`^(${PLAIN_MESSAGES})`).test(message)
  )
}

/** A network error of any common host or client, a timeout, or a captive portal's reply. */
export function isNetworkError(error: Wrapper, depth = 0): boolean {
  if (NETWORK_NAMES.includes(error.name) || hasNetworkMessage(error)) return true
  if (typeof error.code === 'string' && NETWORK_CODE.test(error.code)) return true
  const inner = error.cause ?? error.context ?? error.originalError ?? error.networkError
  return !!inner && depth < DEEPEST_CAUSE && isNetworkError(inner as Error, depth + 1)
}

export const isOutage = ({ status = 0, isNetwork }: FailureDescription): boolean =>
  !!isNetwork || OUTAGE_STATUSES.includes(status)
