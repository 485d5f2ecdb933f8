/** An error that comes from another tab or from storage is no `HttpError`, but has its status and body. */
export interface RequestError extends Error {
  status?: number
  body?: { message?: string; code?: string }
}

/** By the error's name. `fetch` fails with a `TypeError`, whose words differ from browser to browser. */
const WITHOUT_REPLY: Record<string, string> = {
  TypeError: 'No reply came from the server',
  TimeoutError: 'The server took too long',
  UnexpectedReplyError: 'Something other than the server answered',
}

/** In words for a visitor. The devtools have the error as it is. */
export function describeError({ name, message, status, body }: RequestError): string {
  if (status === undefined) return WITHOUT_REPLY[name] ?? message
  // The server objects to a field as "name: must not be blank".
  const sentence =
    body?.message?.replace(/^(\w+): (?=must|is)/, 'The $1 ') ?? 'The server answered with an error'
  return `${sentence} (${status})`
}
