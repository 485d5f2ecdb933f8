export const FAULT_KINDS = [
  'none',
  'error',
  'not-found',
  'rate-limit',
  'slow',
  'unavailable',
  'reset',
  'hang',
  'portal',
  'lose-reply',
  'down',
] as const

export const SLOW_MS = 2500
export const RETRY_AFTER_SECONDS = 4

export type FaultKind = (typeof FAULT_KINDS)[number]

/** Which requests a fault hits. A server that is down is down for all of them. */
export type Reach = { type: 'all' } | { type: 'next'; count: number } | { type: 'share'; percent: number }

export interface Fault {
  kind: FaultKind
  reach: Reach
}

export interface ServerReport {
  /** As it was picked. One on the next few requests turns to `none` when they have come, and keeps its reach. */
  fault: Fault
  /** How many of those are still to come. */
  remaining: number
  /** Requests that reached the API, less CORS preflights and the pulse. */
  requests: number
  writesApplied: number
  /** Writes answered from memory because their `Idempotency-Key` had been seen. */
  repeatsIgnored: number
}

export function remainingAtFirst({ reach }: Fault): number {
  return reach.type === 'next' ? reach.count : 0
}
