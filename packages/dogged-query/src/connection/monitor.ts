import { monotonicNow } from '../platform/monotonic.js'
import { startTimer } from '../platform/timer.js'
import { LONGEST_RETRY_AFTER } from '../retry/policy.js'
import { Task } from '../retry/task.js'
import type { Health } from '../store/gate.js'
import type { Page } from '../store/page.js'
import type { ConnectionOptions } from './connection.js'
import { afterOutage, afterRestart, intervalOf, isOnline, ONLINE, type Schedule } from './health.js'

const HEARTBEAT_TIMEOUT = 30_000
const LIVE_PROBE_TURN = 500
const RELEASE_BATCHES = 10
const RELEASE_GAP = 90

export type MonitorOptions = Schedule &
  Pick<ConnectionOptions, 'heartbeat' | 'jitter'> & {
    readonly _page: Page
    /** Reads a heartbeat's failure. */
    _asOutage(error: Error): Outage | undefined
  }

export interface Outage {
  readonly _error: Error
  /** In ms. */
  readonly _retryAfter: number
}

class Heartbeat extends Task {
  _isCurrent(): boolean {
    return true
  }

  protected _onProgress(): void {}
}

const dateOf = (time: number): number => Date.now() + Math.max(Math.round(time - monotonicNow()), 0)

const staysOpen = (task: Task): boolean => !!task._policy._staysOpen

/** The edge of the `Health` machine: it holds the waiting tasks, times the probes and releases the tasks. */
export class Monitor {
  _health: Health = ONLINE
  _probe: Task | undefined
  /** When the next probe starts, in epoch ms, for the app to show. Every other time here is monotonic. */
  _nextProbeDate: number | undefined
  _isDisposed = false
  /** In the order of their turns. */
  private readonly _waiting = new Map<Task, () => void>()
  /** The lineages that have waited since they were last answered, so that their arrival here is no news. */
  private readonly _haveWaited = new WeakSet<object>()
  /** The tasks that have been here before, and so have had the probe that a user's request is worth. */
  private readonly _haveArrived = new WeakSet<Task>()
  /** The requests that have met this outage. One may come back in a new task, as when a tab thaws. */
  private _haveFailed = new WeakSet<object>()
  private _nextProbeAt: number | undefined
  /** When the next probe may start; while one is in flight, when it has had its turn. */
  private _dueAt = 0
  /** The end of the longest wait that a `Retry-After` has asked for. */
  private _askedUntil = 0
  private _cancelTimer: (() => void) | undefined
  private _stopListening: (() => void) | undefined
  /** What a probe is interrupted with when it is held open while others wait. */
  readonly _yielded: Error = new Error('Another request takes its turn as the probe')
  private _options!: MonitorOptions
  private readonly _changed: (before: Health) => void

  constructor(changed: (before: Health) => void) {
    this._changed = changed
  }

  _configure(options: MonitorOptions): void {
    this._options = options
  }

  get _waitingCount(): number {
    return this._waiting.size
  }

  /** While the status is `retrying`, a new request may go out, and one that has failed only as the probe. */
  _keepsWaiting(task: Task, hasFailed: boolean): boolean {
    if (this._isDisposed || task === this._probe) return false
    const isRepeat = hasFailed || this._haveFailed.has(task._standsFor())
    return isRepeat ? this._health !== ONLINE : !isOnline(this._health)
  }

  /** The backend has answered. */
  _succeed(task?: Task): void {
    if (task) this._haveWaited.delete(task._lineage)
    if (this._health === ONLINE) return
    if (this._probe instanceof Heartbeat) this._probe._interrupt(this._yielded)
    this._probe = undefined
    this._askedUntil = 0
    this._haveFailed = new WeakSet()
    this._become(ONLINE)
    this._release(Math.ceil(this._waiting.size / RELEASE_BATCHES))
  }

  _fail(task: Task, { _error: error, _retryAfter: retryAfter }: Outage): void {
    const isProbe = task === this._probe
    const health = afterOutage(this._health, error, isProbe, this._options)
    this._haveFailed.add(task._standsFor())
    if (isProbe) this._probe = undefined
    if (isProbe || this._health === ONLINE) {
      const share = 1 - (this._options.jitter ?? 0) * Math.random()
      this._dueAt = monotonicNow() + Math.round(intervalOf(health, this._options) * share)
    }
    this._askedUntil = Math.max(this._askedUntil, monotonicNow() + Math.min(retryAfter, LONGEST_RETRY_AFTER))
    this._become(health)
  }

  /** A task has stopped trying. If it was the probe and found out nothing, another may go at once. */
  _abandon(task: Task): void {
    if (task !== this._probe) return
    this._probe = undefined
    this._dueAt = monotonicNow()
    this._plan()
  }

  private _become(health: Health): void {
    const before = this._health
    this._health = health
    if (health === ONLINE) this._cancelTimer?.()
    if (isOnline(health) !== isOnline(before)) {
      for (const task of [...this._waiting.keys()]) this._pause(task)
    }
    this._plan(before)
  }

  _pause(task: Task, failure: Error | undefined = task._progress._failure, isRetry?: boolean): void {
    const blockedBy = isOnline(this._health) ? undefined : this._health.error
    task._report({ _phase: 'paused', _failure: failure, _blockedBy: blockedBy }, isRetry && !!failure)
  }

  /** Resolves when the task is released, made the probe or interrupted. */
  _wait(task: Task, hasFailed: boolean, failure: Error | undefined): Promise<void> | undefined {
    const { heartbeat } = this._options
    const isIdle = !this._waiting.size && !heartbeat && !this._haveWaited.has(task._lineage) && !hasFailed
    const isUrgent = task._reason === 'user' && !hasFailed && !this._haveArrived.has(task)
    const mayProbe = !this._probe && this._health.status !== 'stopped'
    this._haveArrived.add(task)
    this._haveWaited.add(task._lineage)
    if (mayProbe && !heartbeat && (isUrgent || (isIdle && monotonicNow() >= this._askedUntil))) {
      return void this._startProbe(task)
    }
    if (isIdle) this._dueAt = 0
    const turn = task._waitFor((resume) => {
      this._waiting.set(task, resume)
      return { _skip: () => this._restart(task), _cancel: () => this._resume(task) && this._plan() }
    })
    this._pause(task, failure, hasFailed)
    if (isUrgent) this._probeNow()
    this._plan()
    return turn
  }

  private _resume(task: Task): boolean {
    this._waiting.get(task)?.()
    return this._waiting.delete(task)
  }

  /** Lets the waiting tasks go a batch at a time. A new failure ends this, and holds the rest back. */
  private _release(batch: number): void {
    let left = batch
    for (const task of this._waiting.keys()) {
      if (!left--) break
      this._resume(task)
    }
    if (this._waiting.size) this._cancelTimer = startTimer(() => this._release(batch), RELEASE_GAP)
  }

  /** Sets the timer of the next probe, if anything calls for one. */
  private _plan(before: Health = this._health): void {
    const { _health: health, _probe: probe, _waiting: waiting } = this
    const isProbing = health !== ONLINE && health.status !== 'stopped' && !this._isDisposed
    const isWanted = isProbing && (waiting.size || this._options.heartbeat)
    const nextProbeAt = isWanted && !probe ? Math.max(this._dueAt, this._askedUntil) : undefined
    if (health !== ONLINE) this._cancelTimer?.()
    if (nextProbeAt !== undefined) {
      this._cancelTimer = startTimer(() => this._probeNow(), nextProbeAt - monotonicNow(), !waiting.size)
    } else if (isWanted && probe && staysOpen(probe) && !this._spare().every(staysOpen)) {
      // A healthy server may hold a long poll open, which must not keep the other requests waiting.
      this._cancelTimer = startTimer(() => probe._interrupt(this._yielded), this._dueAt - monotonicNow())
    }
    if (isWanted)
      this._stopListening ??= this._options._page._listen((signal) => signal !== 'hidden' && this._probeNow())
    else this._stopListening = void this._stopListening?.()
    if (before === health && nextProbeAt === this._nextProbeAt) return
    this._nextProbeAt = nextProbeAt
    this._nextProbeDate = nextProbeAt === undefined ? undefined : dateOf(nextProbeAt)
    this._changed(before)
  }

  _restart(preferred?: Task): void {
    if (this._health === ONLINE) return
    this._askedUntil = this._dueAt = 0
    this._become(afterRestart(this._health))
    this._probeNow(preferred)
  }

  private _probeNow(preferred?: Task): void {
    if (this._probe || this._health === ONLINE || this._health.status === 'stopped' || this._isDisposed)
      return
    if (this._options.heartbeat) return void this._beat(this._options.heartbeat)
    const [first] = this._waiting.keys()
    const spare = this._spare()
    // A poll that has yielded has no failure, and would otherwise be picked again at once.
    const task =
      preferred ??
      spare.find((untried) => !untried._progress._failure && !staysOpen(untried)) ??
      spare[0] ??
      first
    if (task && this._resume(task)) this._startProbe(task)
  }

  /** A write that cannot be sent again would be lost to a failed probe, so it goes last. */
  private _spare(): Task[] {
    return [...this._waiting.keys()].filter(
      (task) => task._policy._mayResend?.(this._health.error as Error) ?? true,
    )
  }

  private _startProbe(task: Task): void {
    this._probe = task
    this._dueAt = monotonicNow() + LIVE_PROBE_TURN
    this._plan()
  }

  private async _beat(heartbeat: NonNullable<MonitorOptions['heartbeat']>): Promise<void> {
    const task = new Heartbeat({}, 'auto')
    this._startProbe(task)
    try {
      await task._try((getSignal) => heartbeat({ signal: getSignal() }), { timeout: HEARTBEAT_TIMEOUT })
    } catch (error) {
      if (task !== this._probe) return
      const outage = this._options._asOutage(error as Error)
      if (outage) return this._fail(task, outage)
    }
    if (task === this._probe) this._succeed()
  }

  _dispose(): void {
    const probe = this._probe
    this._isDisposed = true
    this._probe = undefined
    this._cancelTimer?.()
    if (probe instanceof Heartbeat) probe._interrupt(this._yielded)
    this._plan()
  }
}
