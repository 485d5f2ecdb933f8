import { HttpError } from 'dogged-query'

export function describeError(error: Error): string {
  if (!(error instanceof HttpError)) return error.message
  const body = error.body as { message?: string } | undefined
  return `${error.status} ${body?.message ?? error.message}`
}
