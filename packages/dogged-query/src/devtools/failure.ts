import { preview } from './wording.js'

/** What a failure carries beside its message. Each part is `undefined` if it has none. */
export interface FailureParts {
  url?: string
  body?: unknown
  /** What a schema found wrong. */
  issues?: unknown
  cause?: unknown
}

/** `HttpError` keeps the reply's parts itself. Most other clients keep them in `response`, and axios in `config`. */
interface Failure extends Omit<FailureParts, 'url'> {
  url?: unknown
  config?: { url?: unknown }
  response?: { url?: unknown; data?: unknown }
}

/** The parts of an `Error`. Anything else that was thrown has none, since it is printed whole. */
export function partsOf(failure: unknown): FailureParts {
  if (!(failure instanceof Error)) return {}
  try {
    const { url, body, issues, cause, config, response } = failure as Failure
    const address = url || response?.url || config?.url
    return { url: address ? String(address) : undefined, body: body ?? response?.data, issues, cause }
  } catch {
    // A getter is the user's code.
    return {}
  }
}

/** A failure on one line: `HttpError: HTTP 422 from https://example.com/dogs: {error: "blank"}`. */
export function failureLine(failure: unknown): string {
  const { url, body } = partsOf(failure)
  return preview(failure) + (url ? ` from ${url}` : '') + (body === undefined ? '' : `: ${preview(body)}`)
}
