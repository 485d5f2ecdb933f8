import type { Connection } from '../../store/gate.js'
import type { Step } from '../engine/steps.js'

/** How many tracks are kept. It counts for each field, so that a busy poll pushes nothing else out. */
export const MOST_TRACKS = 200
const MOST_SPANS = 100

/** A stretch of one track. Times are epoch ms. */
export interface Span {
  /** Counts up along its track. */
  id: number
  /** An `attempt` is in flight, or was until its run was dropped. `held` is any other time spent inside a run. */
  kind: 'attempt' | 'replied' | 'failed' | 'wait' | 'pause' | 'held' | 'retrying' | 'offline' | 'stopped'
  from: number
  to?: number
  /** When a wait is to end. */
  until?: number
  failure?: unknown
}

/** One run of a query, one call of an effect, or one outage of a connection. */
export interface Track {
  id: number
  key: unknown
  from: number
  to?: number
  outcome?: 'success' | 'error' | 'drop' | 'online'
  failure?: unknown
  spans: Span[]
  isOutage?: boolean
}

/** The latest tracks of each field, in the order that they began. */
export type Lanes = Map<string, Track[]>

function closeSpan(track: Track, now: number, result?: 'replied' | 'failed', failure?: unknown): void {
  const span = track.spans.at(-1)
  if (!span || span.to !== undefined) return
  span.to = now
  if (span.kind !== 'attempt' || !result) return
  span.kind = result
  if (result === 'failed') span.failure = failure
}

function openSpan(track: Track, span: Omit<Span, 'id'>): void {
  const id = (track.spans.at(-1)?.id ?? 0) + 1
  if (track.spans.push({ id, ...span }) > MOST_SPANS) track.spans.shift()
}

function advance(track: Track, { type, until, failure }: Step, now: number): void {
  const last = track.spans.at(-1)
  if (type === 'start') {
    if (!last) openSpan(track, { kind: 'held', from: now })
  } else if (type === 'attempt') {
    // One attempt straight after another is the next page, or a request sent again after `authenticate`.
    closeSpan(track, now, 'replied')
    openSpan(track, { kind: type, from: now })
  } else if (type === 'wait' || type === 'pause') {
    if (type === 'pause' && last?.kind === 'pause') return
    closeSpan(track, now, 'failed', failure)
    openSpan(track, { kind: type, from: now, until })
  } else {
    closeSpan(track, now, type === 'success' ? 'replied' : type === 'error' ? 'failed' : undefined, failure)
    Object.assign(track, { to: now, outcome: type, failure })
  }
}

/** Turns steps and the states of connections into lanes. Its memory is bounded. */
export class Recording {
  readonly lanes: Lanes = new Map()
  private readonly byTask = new WeakMap<object, Track>()
  private readonly outages = new Map<string, { track: Track; seen: Connection }>()
  private lastId = 0

  addStep(step: Step, now: number): void {
    const track = this.byTask.get(step.task) ?? this.begin(step.name, step.key, now)
    this.byTask.set(step.task, track)
    if (!track.outcome) advance(track, step, now)
  }

  /** A span ends with each failed probe, so that the gaps between spans are the heartbeats. */
  noteConnection(name: string, connection: Connection, now: number): void {
    const { status, retries, error } = connection
    const outage = this.outages.get(name)
    if (outage ? outage.seen.status === status && outage.seen.retries === retries : status === 'online')
      return
    const track = outage?.track ?? this.begin(name, undefined, now)
    track.isOutage = true
    closeSpan(track, now)
    if (status === 'online') {
      Object.assign(track, { to: now, outcome: status })
      this.outages.delete(name)
    } else {
      openSpan(track, { kind: status, from: now, failure: error })
      this.outages.set(name, { track, seen: connection })
    }
  }

  /** The lanes as they are now, which later steps leave alone. */
  copy(): Lanes {
    const copyTrack = (track: Track): Track => ({ ...track, spans: track.spans.map((span) => ({ ...span })) })
    return new Map([...this.lanes].map(([name, tracks]) => [name, tracks.map(copyTrack)]))
  }

  /** Forgets what has finished. */
  clear(): void {
    for (const [name, tracks] of this.lanes) {
      const unfinished = tracks.filter((track) => !track.outcome)
      if (unfinished.length) this.lanes.set(name, unfinished)
      else this.lanes.delete(name)
    }
  }

  private begin(name: string, key: unknown, now: number): Track {
    const track: Track = { id: ++this.lastId, key, from: now, spans: [] }
    const tracks = this.lanes.get(name) ?? []
    this.lanes.set(name, tracks)
    if (tracks.push(track) > MOST_TRACKS) {
      const oldestFinished = tracks.findIndex(({ outcome }) => outcome)
      tracks.splice(Math.max(oldestFinished, 0), 1)
    }
    return track
  }
}
