import { duration, preview } from '../wording.js'
import type { Span, Track } from './recording.js'

const OUTCOMES = { success: 'succeeded', error: 'gave up', drop: 'dropped', online: 'back online' }

/** Anything shorter is the engine's own turn-taking, and no news. */
const SHORTEST_WAIT = 50

/** A family's key, an effect's input or a query's dependencies; empty if there is none. */
export function keyText({ key }: Track): string {
  return key === undefined || (Array.isArray(key) && !key.length) ? '' : preview(key)
}

function describeWait(planned: number, waited: number | undefined): string | false {
  if (planned < SHORTEST_WAIT) return false
  if (waited === undefined) return `waiting ${duration(planned)}`
  return `waited ${waited < planned - SHORTEST_WAIT ? `${duration(waited)} of ` : ''}${duration(planned)}`
}

function describeSpan({ kind, from, to, until, failure }: Span, now: number): string | false {
  const length = (to ?? now) - from
  if (kind === 'attempt') return `in flight ${duration(length)}`
  if (kind === 'replied') return `replied in ${duration(length)}`
  if (kind === 'failed') return `failed (${preview(failure)})`
  if (until !== undefined) return describeWait(until - from, to === undefined ? undefined : length)
  const verb = kind === 'pause' ? 'paused' : kind
  return (length >= SHORTEST_WAIT || (to === undefined && kind !== 'held')) && `${verb} ${duration(length)}`
}

/** A track in words: `failed (Error: down), waited 1 s, replied in 20 ms, succeeded`. */
export function describeTrack({ spans, outcome, failure }: Track, now: number): string {
  const hasOwnCause = outcome === 'error' && spans.at(-1)?.kind !== 'failed'
  const ending = outcome && OUTCOMES[outcome] + (hasOwnCause ? ` (${preview(failure)})` : '')
  return [...spans.map((span) => describeSpan(span, now)), ending].filter(Boolean).join(', ') || 'starting'
}
