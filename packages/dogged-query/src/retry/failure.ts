import { guarded } from '../platform/errors.js'

/** What retries, connections and outboxes need to know of a failure. */
export interface FailureDescription {
  /** The HTTP status, if the server answered. */
  status?: number | undefined
  /** The least wait before the next try, in ms. */
  retryAfter?: number | undefined
  /** The request did not reach the server, or its reply did not come back whole. */
  isNetwork?: boolean | undefined
}

export interface FailureOptions {
  /** Reads the errors of your request client. Where it gives `undefined`, the built-in reading answers. */
  // biome-ignore lint/suspicious/noExplicitAny: only the app knows what its client throws
  describeFailure?: (error: any) => FailureDescription | undefined
}

type HeaderBag = Record<string, unknown> & { get?(name: string): unknown }

interface Reply {
  status?: unknown
  statusCode?: unknown
  httpStatus?: unknown
  headers?: HeaderBag
}

/**
 * Where the request clients keep the reply: most in `response`, Supabase in `context`, tRPC in `meta` and `data`,
 * and AWS in `$metadata` and `$response`.
 */
interface Failure extends Reply, Error {
  response?: Reply
  context?: Reply
  meta?: { response?: Reply }
  data?: Reply
  $metadata?: { httpStatusCode?: unknown }
  $response?: Reply
  code?: unknown
  metadata?: HeaderBag
}

/**
 * The HTTP status of each gRPC code, as the Connect protocol maps them. The client itself makes `canceled` (1) of an
 * abort and `unknown` (2) of any thrown error, so those are no answer.
 */
const CONNECT_STATUSES = [0, 0, 0, 400, 504, 404, 409, 403, 429, 400, 409, 400, 501, 500, 503, 500, 401]

/** Firebase's codes for a request that is wrong or unwanted. Any other is retried. */
const FIREBASE_STATUSES: Record<string, number> = {
  'invalid-argument': 400,
  'failed-precondition': 400,
  unauthenticated: 401,
  'permission-denied': 403,
  'not-found': 404,
  'already-exists': 409,
  'resource-exhausted': 429,
}

/** The status that a client tells in words of its own. */
function statusByCode({ name, message, code, $metadata }: Failure): unknown {
  if (name === 'ConnectError') return CONNECT_STATUSES[Number(code)]
  if (name === 'FirebaseError') {
    const [, status] = / \[(\d+)]$/.exec(message) ?? []
    return Number(status) || FIREBASE_STATUSES[`${code}`.replace('functions/', '')]
  }
  // AWS says "too many" with a 400, which would be taken for a refusal.
  if ($metadata) return /Throttl|ThroughputExceeded|RequestLimit/.test(name) ? 429 : $metadata.httpStatusCode
}

const isStatus = (value: unknown): value is number => typeof value === 'number' && value >= 100 && value < 600

function header(headers: HeaderBag | undefined, name: string): string {
  const lowerCase = name.toLowerCase()
  return `${headers?.get?.(lowerCase) ?? headers?.[lowerCase] ?? headers?.[name]}`.trim()
}

// `Date.parse` finds a date in almost anything, and takes one without a zone for local time.
const parseDate = (text: string): number =>
  /^[a-z]{3}.* \d\d:\d\d:\d\d /i.test(text) ? Date.parse(text.replace(/\d$/, '$& GMT')) : NaN

function retryAfterIn(headers: HeaderBag | undefined): number | undefined {
  const text = header(headers, 'Retry-After')
  if (/^\d+(\.\d+)?$/.test(text)) return +text * 1000
  // A date is the server's, so it is measured by the server's clock where that is known.
  const wait = parseDate(text) - (parseDate(header(headers, 'Date')) || Date.now())
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0)
}

/**
 * The one place that reads a failure. The built-in test for network errors is long and only a connection needs it,
 * so that passes it in.
 */
export function describeFailure(
  error: Error,
  options: FailureOptions,
  isNetworkError?: (error: Error) => boolean,
): FailureDescription {
  const own = guarded(() => options.describeFailure?.(error))
  // What the app works out from a header that is absent comes to 0 or NaN.
  if (own)
    return {
      ...own,
      status: Number(own.status) || undefined,
      retryAfter: Number(own.retryAfter) || undefined,
    }
  const { response, context, meta, data, $response, metadata } = error as Failure
  const replies = [error as Reply, response, context, { status: data?.httpStatus }, meta?.response, $response]
  const statuses = replies.flatMap((reply) => [reply?.status, reply?.statusCode])
  const status = [statusByCode(error), ...statuses].find(isStatus)
  return {
    status,
    retryAfter: retryAfterIn(replies.find((reply) => reply?.headers)?.headers ?? metadata),
    // Some clients keep the 200 of a reply that was cut short.
    isNetwork: (status ?? 0) < 300 && isNetworkError?.(error),
  }
}

/** The name of the error for a write that met a redirect. The server has neither applied nor refused it for sure. */
export const REDIRECTED = 'RedirectError'

/** Whether the same request would only fail in the same way: its reply does not fit a schema, or is a redirect. */
export const isLasting = (error: Error): boolean =>
  Array.isArray((error as { issues?: unknown }).issues) || error.name === REDIRECTED

/**
 * Whether a framework threw this to steer a render, as Next.js's `redirect()` and `notFound()` do. It is no failure of
 * the backend, and the framework is waiting for it. The digest of a server's real error is a number.
 */
export const isControlFlow = (error: Error): boolean =>
  /^(NEXT_|DYNAMIC_SERVER_USAGE|BAILOUT_TO_|HANGING_PROMISE_)/.test(
    `${(error as { digest?: unknown }).digest}`,
  )

/** A 4xx that asks for no change to the request: a timeout, "too early" or "too many". */
const PASSING_STATUSES = [408, 425, 429]

/** Whether the server has said that this request is wrong. */
export const isRefusal = ({ status = 0 }: FailureDescription): boolean =>
  status >= 400 && status < 500 && !PASSING_STATUSES.includes(status)
