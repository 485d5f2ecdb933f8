import type { BatchKeys, Ending, Step } from '../engine/step.js'

const MOST_SPANS = 100
/** Anything shorter, in ms, is the engine's own turn-taking, and no news. */
export const SHORTEST_WAIT = 50

/** A stretch of one track. Times are epoch ms. */
export interface Span {
  /** Counts up along its track. */
  id: number
  /**
   * An `attempt` is in flight, or was until it was cut off. A `stream` is one that has brought items.
   * `held` is any other time spent inside a run.
   */
  kind:
    | 'attempt'
    | 'replied'
    | 'failed'
    | 'stream'
    | 'wait'
    | 'pause'
    | 'held'
    | 'retrying'
    | 'offline'
    | 'stopped'
  from: number
  to?: number
  /** When a wait is to end. */
  until?: number
  /** Why an attempt failed, or why work that had not failed itself was paused. */
  failure?: unknown
  /** How many a stream has brought. */
  items?: number
}

/** One run of a query, one call of an effect, one batch, one stream, or one outage of a connection. */
export interface Track {
  id: number
  key: unknown
  batch?: BatchKeys
  from: number
  to?: number
  /** `unseen` if it was under way when the recording stopped. */
  outcome?: Ending | 'online' | 'unseen'
  failure?: unknown
  spans: Span[]
  isOutage?: boolean
}

function openSpanOf(track: Track): Span | undefined {
  const span = track.spans.at(-1)
  return span?.to === undefined ? span : undefined
}

function closeSpan(track: Track, now: number): void {
  const span = openSpanOf(track)
  if (span?.kind === 'held' && now - span.from < SHORTEST_WAIT) track.spans.pop()
  else if (span) span.to = now
}

/** Ends the track's present span, and begins another. */
export function beginSpan(track: Track, span: Omit<Span, 'id'>): void {
  closeSpan(track, span.from)
  const id = (track.spans.at(-1)?.id ?? 0) + 1
  if (track.spans.push({ id, ...span }) > MOST_SPANS) track.spans.shift()
}

/** Ends the track and its present span. */
export function endTrack(track: Track, outcome: Track['outcome'], now: number, failure?: unknown): void {
  closeSpan(track, now)
  Object.assign(track, { to: now, outcome, failure })
}

function noteReply(track: Track): void {
  const span = openSpanOf(track)
  if (span?.kind === 'attempt') span.kind = 'replied'
}

/** Says whether the failure is that of one of the track's own requests. */
function noteFailure(track: Track, failure: unknown, now: number): boolean {
  if (openSpanOf(track)?.kind === 'stream') beginSpan(track, { kind: 'attempt', from: now })
  closeSpan(track, now)
  const span = track.spans.at(-1)
  // A probe's answer is reported a moment before it turns out to be an error.
  const isOwn =
    span?.kind === 'attempt' || (span?.kind === 'replied' && now - (span.to ?? now) < SHORTEST_WAIT)
  if (isOwn) Object.assign(span, { kind: 'failed', failure })
  return isOwn
}

function noteItem(track: Track, now: number): void {
  const kind = openSpanOf(track)?.kind
  if (kind !== 'attempt' && kind !== 'stream') beginSpan(track, { kind: 'stream', from: now })
  const span = openSpanOf(track) as Span
  span.kind = 'stream'
  span.items = (span.items ?? 0) + 1
}

/** Adds a step to the track of its work. */
export function advance(track: Track, { type, until, failure }: Step, now: number): void {
  const present = openSpanOf(track)?.kind
  switch (type) {
    case 'start':
    case 'resume': {
      const isWaitOver = type === 'resume' && (present === 'wait' || present === 'pause')
      if (!present || isWaitOver) beginSpan(track, { kind: 'held', from: now })
      return
    }
    // One attempt straight after another is the next page, or a request sent again after `authenticate`.
    case 'attempt':
    case 'hold':
      if (type === 'hold' && present === 'held') return
      noteReply(track)
      beginSpan(track, { kind: type === 'hold' ? 'held' : type, from: now })
      return
    case 'item':
      noteItem(track, now)
      return
    case 'wait':
    case 'pause': {
      if (type === 'pause' && present === 'pause') return
      const isOwn = failure !== undefined && noteFailure(track, failure, now)
      beginSpan(track, { kind: type, from: now, until, failure: isOwn ? undefined : failure })
      return
    }
    default:
      if (type === 'success') noteReply(track)
      else if (type === 'error' || type === 'parked') noteFailure(track, failure, now)
      endTrack(track, type, now, failure)
  }
}
