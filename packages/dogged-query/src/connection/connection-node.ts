import { guarded } from '../platform/errors.js'
import { statusOf } from '../retry/http-failure.js'
import type { Job } from '../retry/job.js'
import type { Gate } from '../retry/loop.js'
import { type Owner, ownedBy, type Snapshot, type StoreNode, snapshot } from '../store/node.js'
import type { World } from '../store/world.js'
import type { ConnectionOptions } from './connection.js'
import { type Health, isOnline } from './health.js'
import { isOutage } from './is-outage.js'
import { Limiter } from './limiter.js'
import { Monitor } from './monitor.js'

interface Sleeper {
  _wake(): void
}

/** A field that holds a connection: the gate that its requests pass through. */
export class ConnectionNode implements StoreNode, Owner, Gate {
  readonly _kind = 'connection'
  readonly _world: World
  readonly _name: string
  readonly _options: ConnectionOptions
  readonly _monitor: Monitor
  readonly _limiter: Limiter
  /** The needed queries, which reload when the connection comes back. */
  _users: Sleeper[] = []
  /** Counts finished calls of `authenticate`, so that a 401 to a request from before one causes no other. */
  _sessions = 0
  _authentication?: Promise<unknown>
  _isAuthenticating?: boolean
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

  async _send<Value>(job: Job, tryOnce: () => Promise<Value>): Promise<Value> {
    const monitor = this._monitor
    let hasFailed = !!job._onHold
    let isRetry = hasFailed
    let mayAuthenticate = true
    job._onHold = false
    for (;;) {
      const mustWait = !monitor._isDisposed && (hasFailed || !isOnline(monitor._health))
      try {
        if (mustWait) await monitor._wait(job, hasFailed, isRetry)
        job._check()
        isRetry = false
        const isReleased = mustWait && job !== monitor._probe
        if (isReleased) this._unpause(job)
        const session = this._sessions
        try {
          const sent = await this._inTurn(job, tryOnce)
          if (!sent) continue
          job._wasWaiting = false
          monitor._succeed()
          if (job._phase === 'paused') this._unpause(job)
          return sent[0]
        } catch (thrown) {
          job._check()
          let error = thrown as Error
          hasFailed = true
          if (error === monitor._yielded) continue
          if (mayAuthenticate && this._options.authenticate && statusOf(error) === 401) {
            monitor._succeed()
            const failure = await this._authenticate(session)
            job._check()
            if (!failure) {
              hasFailed = mayAuthenticate = false
              continue
            }
            if (monitor._options.isOutage(failure[0])) error = failure[0]
          }
          if (monitor._isDisposed || !(monitor._options.isOutage(error) || job._isLiveOutage?.(error))) {
            job._offline = undefined
            monitor._succeed()
            throw error
          }
          monitor._fail(job, error)
          if (job._mayResend && !job._mayResend(error)) throw error
          job._failure = error
          isRetry = true
          // The backend has just answered someone else, so the fault may be this endpoint's alone.
          if (isReleased && !job._isTireless) {
            job._onHold = true
            throw error
          }
        }
      } finally {
        monitor._abandon(job)
      }
    }
  }

  _unpause(job: Job): void {
    job._offline = undefined
    job._enter(job._attempt ? 'retrying' : 'loading')
  }

  /** The result in a list, or nothing if the connection went offline while the job waited for a place. */
  async _inTurn<Value>(job: Job, tryOnce: () => Promise<Value>): Promise<[Value] | undefined> {
    const { _limiter: limiter, _monitor: monitor } = this
    job._check()
    if (job._isLiveOutage) return [await tryOnce()]
    const turn = limiter._enter(job, job === monitor._probe)
    if (turn) await turn
    try {
      job._check()
      if (!turn || job === monitor._probe || isOnline(monitor._health)) return [await tryOnce()]
    } finally {
      // Later, so that the outcome of this request is known before the next one leaves.
      Promise.resolve().then(() => Promise.resolve().then(() => limiter._leave()))
    }
  }

  /** Resolves, once the session has been renewed since `session`, to nothing or to the failure in a list. */
  _authenticate(session: number): Promise<[Error] | undefined> {
    if (session === this._sessions && !this._isAuthenticating) {
      this._isAuthenticating = true
      this._authentication = (async () => this._options.authenticate?.())().finally(() => {
        this._isAuthenticating = false
        this._sessions++
      })
    }
    return (this._authentication as Promise<unknown>).then(
      () => undefined,
      (error) => [error ?? new Error(`authenticate failed with ${error}`)],
    )
  }

  _halt(): void {}

  /** A logout does not bring the server back. */
  _reset(): void {}
}
