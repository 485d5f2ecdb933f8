import { duration, preview } from '../wording.js'
import type { Span, Track } from './recording.js'

const OUTCOMES = { success: 'succeeded', error: 'gave up', drop: 'dropped', online: 'back online' }

/** Anything shorter is the engine's own turn-taking, and no news. */
const SHORTEST_WAIT = 50

/** A family's key, an effect's input or a query's dependencies; empty if there is none. */
export function keyText({ key }: Track): string {
  return key === undefined || (Array.isArray(key) && !key.length) ? '' : preview(key)
}

function describeSpan({ kind, from, to, until, failure }: Span, now: number): string | false {
  const length = (to ?? now) - from
  if (kind === 'attempt') return `in flight ${duration(length)}`
  if (kind === 'replied') return `replied in ${duration(length)}`
  if (kind === 'failed') return `failed (${preview(failure)})`
  if (kind === 'wait' && to === undefined) return `waiting ${duration((until ?? now) - from)}`
  const verb = kind === 'wait' ? 'waited' : kind === 'pause' ? 'paused' : kind
  return (length >= SHORTEST_WAIT || (to === undefined && kind !== 'held')) && `${verb} ${duration(length)}`
}

/** A track in words: `failed (Error: down), waited 1 s, replied in 20 ms, succeeded`. */
export function describeTrack({ spans, outcome, failure }: Track, now: number): string {
  const hasOwnCause = outcome === 'error' && spans.at(-1)?.kind !== 'failed'
  const ending = outcome && OUTCOMES[outcome] + (hasOwnCause ? ` (${preview(failure)})` : '')
  return [...spans.map((span) => describeSpan(span, now)), ending].filter(Boolean).join(', ') || 'starting'
}
