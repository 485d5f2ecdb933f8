import { ignore } from '../platform/errors.js'
import { onWake } from '../platform/page.js'
import { startTimer } from '../platform/timer.js'
import { retryAfter } from '../retry/http-failure.js'
import { Job } from '../retry/job.js'
import { LONGEST_RETRY_AFTER } from '../retry/policy.js'
import type { ConnectionOptions } from './connection.js'
import {
  afterOutage,
  afterRestart,
  type Health,
  intervalOf,
  isOnline,
  ONLINE,
  type Schedule,
} from './health.js'

const HEARTBEAT_TIMEOUT = 30_000
const LIVE_PROBE_TURN = 500
const RELEASE_BATCHES = 10
const RELEASE_GAP = 90

export type MonitorOptions = Schedule &
  Pick<ConnectionOptions, 'heartbeat'> & { isOutage(error: Error): unknown }

class Heartbeat extends Job {
  _isCurrent = (): boolean => true
  _changed = ignore
}

/** The edge of the `Health` machine: it holds the waiting jobs, times the probes and releases the jobs. */
export class Monitor {
  _health: Health = ONLINE
  /** In the order of their turns. */
  _waiting = new Map<Job, () => void>()
  _probe?: Job
  /** When the next probe may start; while one is in flight, when it has had its turn. */
  _dueAt = 0
  /** The end of the longest wait that a `Retry-After` has asked for. */
  _askedUntil = 0
  _nextProbeAt?: number
  _isDisposed?: boolean
  _cancelTimer?: () => void
  _stopListening?: () => void
  /** What a probe is interrupted with when it is held open while others wait. */
  readonly _yielded: Error = new Error('Another request takes its turn as the probe')
  readonly _options: MonitorOptions
  readonly _changed: (before: Health) => void

  constructor(options: MonitorOptions, changed: (before: Health) => void) {
    this._options = options
    this._changed = changed
  }

  /** The backend has answered. */
  _succeed(): void {
    if (this._health === ONLINE) return
    if (this._probe instanceof Heartbeat) this._probe._interrupt?.(this._yielded)
    this._probe = undefined
    this._askedUntil = 0
    this._become(ONLINE)
    this._release(Math.ceil(this._waiting.size / RELEASE_BATCHES))
  }

  _fail(job: Job, error: Error): void {
    const isProbe = job === this._probe
    const health = afterOutage(this._health, error, isProbe, this._options)
    if (isProbe) this._probe = undefined
    if (isProbe || this._health === ONLINE) this._dueAt = Date.now() + intervalOf(health, this._options)
    this._askedUntil = Math.max(
      this._askedUntil,
      Date.now() + Math.min(retryAfter(error), LONGEST_RETRY_AFTER),
    )
    this._become(health)
  }

  /** A job has stopped trying. If it was the probe and found out nothing, another may go at once. */
  _abandon(job: Job): void {
    if (job !== this._probe) return
    this._probe = undefined
    this._dueAt = Date.now()
    this._plan()
  }

  _become(health: Health): void {
    const before = this._health
    this._health = health
    if (health === ONLINE) this._cancelTimer?.()
    if (isOnline(health) !== isOnline(before)) {
      for (const job of [...this._waiting.keys()]) this._pause(job)
    }
    this._plan(before)
  }

  _pause(job: Job, isRetry?: boolean): void {
    job._offline = isOnline(this._health) ? undefined : this._health.error
    job._enter('paused', undefined, isRetry)
  }

  /** Resolves when the job is released, made the probe or interrupted. */
  _wait(job: Job, hasFailed: boolean): Promise<void> | undefined {
    const isIdle = !this._waiting.size && !this._options.heartbeat && !job._wasWaiting && !hasFailed
    const isUrgent = job._isManual && !hasFailed && !job._mayResend && !job._isTireless
    const mayProbe = !this._probe && this._health.status !== 'stopped'
    job._isManual = false
    job._wasWaiting = true
    if (mayProbe && !this._options.heartbeat && (isUrgent || (isIdle && Date.now() >= this._askedUntil))) {
      return void this._startProbe(job)
    }
    if (isIdle) this._dueAt = 0
    return new Promise((resume) => {
      this._waiting.set(job, resume)
      job._skip = () => this._probeNow(job)
      job._interrupt = () => {
        if (this._resume(job)) this._plan()
      }
      this._pause(job, hasFailed)
      if (isUrgent) this._probeNow()
      this._plan()
    })
  }

  _resume(job: Job): boolean {
    this._waiting.get(job)?.()
    return this._waiting.delete(job)
  }

  /** Lets the waiting jobs go a batch at a time. A new failure ends this, and holds the rest back. */
  _release(batch: number): void {
    let left = batch
    for (const job of this._waiting.keys()) {
      if (!left--) break
      this._resume(job)
    }
    if (this._waiting.size) this._cancelTimer = startTimer(() => this._release(batch), RELEASE_GAP)
  }

  /** Sets the timer of the next probe, if anything calls for one. */
  _plan(before: Health = this._health): void {
    const { _health: health, _probe: probe, _waiting: waiting } = this
    const isProbing = health !== ONLINE && health.status !== 'stopped' && !this._isDisposed
    const isWanted = isProbing && (waiting.size || this._options.heartbeat)
    const nextProbeAt = isWanted && !probe ? Math.max(this._dueAt, this._askedUntil) : undefined
    if (health !== ONLINE) this._cancelTimer?.()
    if (nextProbeAt !== undefined) {
      this._cancelTimer = startTimer(() => this._probeNow(), nextProbeAt - Date.now(), !waiting.size)
    } else if (isWanted && probe?._isLiveOutage && this._spare().some((job) => !job._isLiveOutage)) {
      // A healthy server may hold a long poll open, which must not keep the other requests waiting.
      this._cancelTimer = startTimer(() => probe._interrupt?.(this._yielded), this._dueAt - Date.now())
    }
    if (isWanted) this._stopListening ??= onWake(() => this._probeNow())
    else this._stopListening = void this._stopListening?.()
    if (before === health && nextProbeAt === this._nextProbeAt) return
    this._nextProbeAt = nextProbeAt
    this._changed(before)
  }

  _restart(): void {
    if (this._health === ONLINE) return
    this._askedUntil = this._dueAt = 0
    this._become(afterRestart(this._health))
    this._probeNow()
  }

  _probeNow(preferred?: Job): void {
    if (this._probe || this._health === ONLINE || this._health.status === 'stopped' || this._isDisposed)
      return
    if (this._options.heartbeat) return void this._beat(this._options.heartbeat)
    const [first] = this._waiting.keys()
    const spare = this._spare()
    // A poll that has yielded has no failure, and would otherwise be picked again at once.
    const job =
      preferred ?? spare.find((untried) => !untried._failure && !untried._isLiveOutage) ?? spare[0] ?? first
    if (job && this._resume(job)) this._startProbe(job)
  }

  /** A write that cannot be sent again would be lost to a failed probe, so it goes last. */
  _spare(): Job[] {
    return [...this._waiting.keys()].filter((job) => job._mayResend?.(this._health.error as Error) ?? true)
  }

  _startProbe(job: Job): void {
    this._probe = job
    this._dueAt = Date.now() + LIVE_PROBE_TURN
    this._plan()
  }

  async _beat(heartbeat: NonNullable<MonitorOptions['heartbeat']>): Promise<void> {
    const job = new Heartbeat()
    this._startProbe(job)
    try {
      await job._try((signal) => heartbeat({ signal }), { timeout: HEARTBEAT_TIMEOUT })
    } catch (error) {
      if (job !== this._probe) return
      if (this._options.isOutage(error as Error)) return this._fail(job, error as Error)
    }
    if (job === this._probe) this._succeed()
  }

  _dispose(): void {
    const probe = this._probe
    this._isDisposed = true
    this._probe = undefined
    this._cancelTimer?.()
    if (probe instanceof Heartbeat) probe._interrupt?.(this._yielded)
    this._plan()
  }
}
