import type { ReactNode } from 'react'
import { partsOf } from '../failure.js'
import { printValue } from '../print-value.js'
import { FullValue, LONGEST_VALUE } from './parts.js'

/** Everything that a failure says, uncut, for `Facts`. Nothing if there is no failure. */
export function failureFacts(failure: unknown): Record<string, ReactNode> {
  if (failure === undefined) return {}
  const { url, body, issues, cause } = partsOf(failure)
  return {
    Failure: printValue(failure, LONGEST_VALUE),
    URL: url && <code>{url}</code>,
    Body: body !== undefined && <FullValue value={body} />,
    Issues: issues !== undefined && <FullValue value={issues} />,
    Cause: cause !== undefined && printValue(cause, LONGEST_VALUE),
  }
}
