import type { Connection } from '../../store/gate.js'
import type { Store } from '../../store/runtime.js'
import { followConnections } from '../engine/connections.js'
import type { Step } from '../engine/step.js'
import { followSteps } from '../engine/steps.js'
import { advance, beginSpan, endTrack, SHORTEST_WAIT, type Track } from './track.js'

/** How many tracks are kept. It counts for each field, so that a busy poll pushes nothing else out. */
export const MOST_TRACKS = 200

/** The latest tracks of each field, in the order that they began. */
export type Lanes = Map<string, Track[]>

/** Turns one store's steps and the states of its connections into lanes. Its memory is bounded. */
export class Recording {
  /** Replaced when it is cleared. */
  lanes: Lanes = new Map()
  private readonly store: Store<unknown>
  private byWork = new WeakMap<object, Track>()
  private readonly outages = new Map<string, { track: Track; seen: Connection }>()
  private lastId = 0
  private panels = 0
  private stops: (() => void)[] = []

  constructor(store: Store<unknown>) {
    this.store = store
  }

  /** It records for as long as any panel is attached. Returns the function that detaches this one. */
  attach(): () => void {
    if (++this.panels === 1) this.start()
    return () => {
      if (--this.panels === 0) this.stop(Date.now())
    }
  }

  /** The lanes as they are now, which later steps leave alone. */
  copy(): Lanes {
    const copyTrack = (track: Track): Track => ({ ...track, spans: track.spans.map((span) => ({ ...span })) })
    return new Map([...this.lanes].map(([name, tracks]) => [name, tracks.map(copyTrack)]))
  }

  /** Forgets what has finished. */
  clear(): void {
    this.lanes = new Map(this.lanes)
    this.keep((track) => !track.outcome)
  }

  private start(): void {
    this.stops = [
      followSteps(this.store, (step) => this.addStep(step, Date.now())),
      followConnections(this.store, ({ name, connection }) =>
        this.noteConnection(name, connection, Date.now()),
      ),
    ]
  }

  /** What is under way gets a new track when the recording goes on, since nothing is known of the time between. */
  private stop(now: number): void {
    for (const stop of this.stops) stop()
    // StrictMode stops a recording as soon as it has started.
    this.keep((track) => !!track.outcome || now - track.from >= SHORTEST_WAIT)
    for (const track of [...this.lanes.values()].flat()) if (!track.outcome) endTrack(track, 'unseen', now)
    this.byWork = new WeakMap()
    this.outages.clear()
  }

  private addStep(step: Step, now: number): void {
    let track = this.byWork.get(step.work)
    // A call that was withdrawn starts again when its owner is back.
    if (!track || (track.outcome && step.type === 'start')) {
      track = this.begin(step.name, { key: step.key, batch: step.batch }, now)
      this.byWork.set(step.work, track)
    }
    if (!track.outcome) advance(track, step, now)
  }

  /** A span ends with each failed probe, so that the gaps between spans are the heartbeats. */
  private noteConnection(name: string, connection: Connection, now: number): void {
    const { status, retries, error } = connection
    const outage = this.outages.get(name)
    if (outage ? outage.seen.status === status && outage.seen.retries === retries : status === 'online')
      return
    const track = outage?.track ?? this.begin(name, { key: undefined, isOutage: true }, now)
    if (status === 'online') {
      endTrack(track, status, now)
      this.outages.delete(name)
    } else {
      beginSpan(track, { kind: status, from: now, failure: error })
      this.outages.set(name, { track, seen: connection })
    }
  }

  private keep(isKept: (track: Track) => boolean): void {
    for (const [name, tracks] of this.lanes) {
      const kept = tracks.filter(isKept)
      if (kept.length) this.lanes.set(name, kept)
      else this.lanes.delete(name)
    }
  }

  private begin(name: string, subject: Pick<Track, 'key' | 'batch' | 'isOutage'>, now: number): Track {
    const track: Track = { ...subject, id: ++this.lastId, from: now, spans: [] }
    const tracks = this.lanes.get(name) ?? []
    this.lanes.set(name, tracks)
    if (tracks.push(track) > MOST_TRACKS) {
      const oldestFinished = tracks.findIndex(({ outcome }) => outcome)
      tracks.splice(Math.max(oldestFinished, 0), 1)
    }
    return track
  }
}
