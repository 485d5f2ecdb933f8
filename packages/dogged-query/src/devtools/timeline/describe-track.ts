import { failureLine } from '../failure.js'
import { countOf, duration, preview } from '../wording.js'
import { SHORTEST_WAIT, type Span, type Track } from './track.js'

const OUTCOMES: Record<NonNullable<Track['outcome']>, string> = {
  success: 'succeeded',
  error: 'gave up',
  parked: 'parked',
  drop: 'dropped',
  withdrawn: 'kept for its owner',
  online: 'back online',
  unseen: 'not recorded further',
}

/** A family's key, a batch's keys, an effect's input or a query's dependencies; empty if there is none. */
export function keyText({ key, batch }: Track): string {
  if (batch) return `${countOf(batch.asked.length, 'key')} ${preview(batch.asked)}`
  return key === undefined || (Array.isArray(key) && !key.length) ? '' : preview(key)
}

function describeWait(planned: number, waited: number | undefined): string | false {
  if (planned < SHORTEST_WAIT) return false
  if (waited === undefined) return `waiting ${duration(planned)}`
  return `waited ${waited < planned - SHORTEST_WAIT ? `${duration(waited)} of ` : ''}${duration(planned)}`
}

function describeSpan({ kind, from, to, until, failure, items = 0 }: Span, now: number): string | false {
  const length = (to ?? now) - from
  if (kind === 'attempt') return `in flight ${duration(length)}`
  if (kind === 'replied') return `replied in ${duration(length)}`
  if (kind === 'failed') return `failed (${failureLine(failure)})`
  if (kind === 'stream') return `streamed ${countOf(items, 'item')} in ${duration(length)}`
  if (until !== undefined) return describeWait(until - from, to === undefined ? undefined : length)
  if (length < SHORTEST_WAIT && (to !== undefined || kind === 'held')) return false
  if (kind !== 'pause') return `${kind} ${duration(length)}`
  return `paused ${duration(length)}${failure === undefined ? '' : ` (${failureLine(failure)})`}`
}

function describeEnding({ outcome, spans, failure, batch }: Track): string | undefined {
  if (!outcome) return undefined
  if (outcome === 'success' && batch?.failed.length) return `succeeded but for ${preview(batch.failed)}`
  const hasOwnCause = failure !== undefined && spans.at(-1)?.kind !== 'failed'
  return OUTCOMES[outcome] + (hasOwnCause ? ` (${failureLine(failure)})` : '')
}

/** A track in words: `failed (Error: down), waited 1 s, replied in 20 ms, succeeded`. */
export function describeTrack(track: Track, now: number): string {
  const parts = [...track.spans.map((span) => describeSpan(span, now)), describeEnding(track)]
  return parts.filter(Boolean).join(', ') || 'starting'
}
