import { guarded } from '../platform/errors.js'
import { statusOf } from '../retry/http-failure.js'
import type { Job } from '../retry/job.js'
import type { Gate } from '../retry/loop.js'
import { type Owner, ownedBy, type Snapshot, type StoreNode, snapshot } from '../store/node.js'
import type { World } from '../store/world.js'
import type { ConnectionOptions } from './connection.js'
import { type Health, isOnline, ONLINE } from './health.js'
import { isOutage } from './is-outage.js'
import { Limiter } from './limiter.js'
import { Monitor } from './monitor.js'
import { Session } from './session.js'

interface Sleeper {
  _wake(): void
}

function unpause(job: Job): void {
  job._offline = undefined
  job._enter(job._attempt ? 'retrying' : 'loading')
}

/** A field that holds a connection: the gate that its requests pass through. */
export class ConnectionNode implements StoreNode, Owner, Gate {
  readonly _kind = 'connection'
  readonly _world: World
  readonly _name: string
  readonly _options: ConnectionOptions
  readonly _monitor: Monitor
  readonly _limiter: Limiter
  readonly _session: Session | undefined
  /** The needed queries, which reload when the connection comes back. */
  _users: Sleeper[] = []
  _snapshot?: Snapshot

  readonly _methods = {
    retryNow: () => {
      this._monitor._restart()
      this._world._flush()
    },
    toJSON: ownedBy(this),
  }

  constructor(world: World, name: string, options: ConnectionOptions) {
    this._world = world
    this._name = name
    this._options = options
    this._limiter = new Limiter(options.concurrency ?? Infinity)
    this._session = options.authenticate && new Session(options.authenticate)
    this._monitor = new Monitor(
      {
        retryIntervals: [1000, 3000, 3000],
        maxRetries: Infinity,
        ...options,
        isOutage: (error) => guarded(() => (options.isOutage ?? isOutage)(error)),
      },
      (before) => this._changed(before),
    )
    world._cleanups.add(() => this._monitor._dispose())
  }

  _read(): Snapshot {
    const { _health: health, _nextProbeAt: nextRetryAt } = this._monitor
    this._snapshot ??= snapshot(health, { isOnline: isOnline(health), nextRetryAt }, this._methods)
    return this._snapshot
  }

  _changed(before: Health): void {
    const { _world: world, _options: options } = this
    const health = this._monitor._health
    const online = isOnline(health)
    const hasTurned = online !== isOnline(before)
    const hasStopped = health.status === 'stopped' && before.status !== 'stopped'
    this._snapshot = undefined
    world._touch(`${this._name}/${health.status}`)
    if (world._isDisposed) return
    if (hasTurned && online) for (const user of [...this._users]) user._wake()
    if (options.onStatus && (hasTurned || hasStopped)) {
      world._defer(() => options.onStatus?.(online, health.error, hasStopped))
    } else if (hasTurned && !online) world._defer(() => options.onError?.(health.error as Error))
  }

  _retain(user: Sleeper): void {
    this._users.push(user)
  }

  _release(user: Sleeper): void {
    this._users.splice(this._users.indexOf(user), 1)
  }

  /** Tries a job whenever the backend may be up, until it gets an answer that is not an outage. */
  async _send<Value>(job: Job, tryOnce: () => Promise<Value>): Promise<Value> {
    const { _monitor: monitor, _limiter: limiter } = this
    let session = this._session
    let hasFailed = !!job._onHold
    job._onHold = false
    for (;;) {
      // Another request may have succeeded since this one failed, and then no release is to come.
      const waits =
        !monitor._isDisposed && (hasFailed ? monitor._health !== ONLINE : !isOnline(monitor._health))
      let isReleased = false
      let generation: number | undefined
      try {
        if (waits) await monitor._wait(job, hasFailed)
        job._check()
        isReleased = (waits || hasFailed) && job !== monitor._probe
        if (isReleased) unpause(job)
        const turn = !job._isLiveOutage && limiter._enter(job, job === monitor._probe)
        if (turn) await turn
        job._check()
        hasFailed = false
        if (turn && job !== monitor._probe && !isOnline(monitor._health)) continue
        generation = session?._generation
        const value = await tryOnce()
        this._answered(job)
        return value
      } catch (thrown) {
        job._check()
        let error = thrown as Error
        if (session && statusOf(error) === 401) {
          this._answered(job)
          // `authenticate` may need this place for a request of its own.
          limiter._leave(job)
          const failure = await session._renewSince(generation)
          job._check()
          if (!failure) {
            session = undefined
            continue
          }
          if (monitor._options.isOutage(failure)) error = failure
        }
        if (error !== monitor._yielded) this._holdOrThrow(job, error, isReleased)
        hasFailed = true
      } finally {
        limiter._leave(job)
        monitor._abandon(job)
      }
    }
  }

  _answered(job: Job): void {
    job._wasWaiting = false
    this._monitor._succeed()
    if (job._phase === 'paused') unpause(job)
  }

  /** Returns if the job is to wait for the backend at no cost. Any other failure goes to the job's own retry loop. */
  _holdOrThrow(job: Job, error: Error, isReleased: boolean): void {
    const monitor = this._monitor
    if (monitor._isDisposed || !(monitor._options.isOutage(error) || job._isLiveOutage?.(error))) {
      this._answered(job)
      throw error
    }
    monitor._fail(job, error)
    if (job._mayResend && !job._mayResend(error)) throw error
    // The backend has just answered someone else, so the fault may be this endpoint's alone.
    job._onHold = isReleased && !job._isTireless
    if (job._onHold) throw error
    job._failure = error
  }

  _halt(): void {}

  /** A logout does not bring the server back. */
  _reset(): void {}
}
