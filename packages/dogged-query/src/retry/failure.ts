interface Reply {
  status?: number
  statusCode?: number
  headers?: { get?(name: string): unknown; 'retry-after'?: unknown; 'Retry-After'?: unknown }
}

/** The shapes that the errors of `fetchJson`, ky, axios and ofetch have between them. */
type Failure = Reply & { response?: Reply }

export function statusOf(error: unknown): number | undefined {
  const { status, statusCode, response } = error as Failure
  return status ?? statusCode ?? response?.status
}

/** The least wait in ms that the failure's `Retry-After` header asks for; 0 without a usable one. */
export function retryAfter(error: unknown): number {
  const headers = (error as Failure).headers ?? (error as Failure).response?.headers
  const text =
    `${headers?.get?.('retry-after') ?? headers?.['retry-after'] ?? headers?.['Retry-After']}`.trim()
  if (/^\d+(\.\d+)?$/.test(text)) return +text * 1000
  // `Date.parse` finds a date in almost anything, and takes one without a zone for local time.
  const date = /^[a-z]{3}.* \d\d:\d\d:\d\d /i.test(text) ? Date.parse(text.replace(/\d$/, '$& GMT')) : 0
  return Math.max(date - Date.now() || 0, 0)
}
