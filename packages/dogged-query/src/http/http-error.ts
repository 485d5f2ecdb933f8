/** A reply whose status is not 2xx. */
export class HttpError extends Error {
  override readonly name: string = 'HttpError'
  readonly status: number
  readonly headers: Headers
  /** Where the reply came from, after any redirects. Empty if that is not known. */
  readonly url: string
  /** The reply's JSON; its text if it is not JSON; `undefined` if it is empty. */
  readonly body: unknown

  constructor(
    response: Pick<Response, 'status' | 'statusText' | 'headers'> & { url?: string },
    body?: unknown,
  ) {
    super(`HTTP ${response.status} ${response.statusText}`.trim())
    this.status = response.status
    this.headers = response.headers
    this.url = response.url ?? ''
    this.body = body
  }
}

export async function responseError(response: Response): Promise<HttpError> {
  let body: unknown
  try {
    body = (await response.text()) || undefined
    body = JSON.parse(body as string)
  } catch {
    // The status is the news; a body that is cut short or not JSON must not hide it.
  }
  return new HttpError(response, body)
}
