/** An error as it crosses to another tab or into storage. Structured cloning alone would lose its name and its HTTP status. */
export interface WireError {
  name: string
  message: string
  status?: unknown
  body?: unknown
  url?: unknown
}

/** A copy that JSON and structured cloning both carry; nothing if there is none. */
function portable(value: unknown): unknown {
  try {
    return JSON.parse(JSON.stringify(value))
  } catch {
    // The error's name and message are the news, and must not be lost for its body.
  }
}

export function toWire(error: Error): WireError {
  const {
    name = 'Error',
    message = typeof error === 'object' ? 'Failed' : error,
    status,
    body,
    url,
  } = error as Partial<WireError>
  const reply = status !== undefined && {
    status: portable(status),
    body: portable(body),
    url: portable(url) || undefined,
  }
  return { name: String(name), message: String(message), ...reply }
}

export const fromWire = (wire: WireError): Error => Object.assign(new Error(wire.message), wire)
