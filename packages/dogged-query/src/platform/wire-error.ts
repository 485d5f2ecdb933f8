/** An error as it crosses to another tab. Structured cloning alone would lose its name and its HTTP status. */
export interface WireError {
  name: string
  message: string
  status?: unknown
  body?: unknown
}

export function toWire(error: Error): WireError {
  const { name = 'Error', message = `${error}`, status, body } = error as Partial<WireError>
  return { name, message, ...(status !== undefined && { status, body }) }
}

export const fromWire = (wire: WireError): Error => Object.assign(new Error(wire.message), wire)
