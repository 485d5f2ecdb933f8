import { guarded } from '../platform/errors.js'
import { describeFailure, type FailureOptions } from '../retry/failure.js'
import type { RetryOptions } from '../retry/policy.js'
import type { Task } from '../retry/task.js'
import type { GateNode, GateUser, Health } from '../store/gate.js'
import { ownedBy, type Snapshot, type StoreNode, snapshot } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { DISPOSE } from '../store/topics.js'
import type { ConnectionOptions } from './connection.js'
import { isOnline, ONLINE } from './health.js'
import { isNetworkError, isOutage } from './is-outage.js'
import { Limiter } from './limiter.js'
import { Monitor, type Outage } from './monitor.js'
import { Session } from './session.js'

export const UNAUTHORISED = 401

export interface ConnectionUser extends GateUser {
  /** The session has been renewed, and a request has got through with it. */
  _onRenewal?(): void
}

/** A failed attempt that was made with no wait. */
interface FirstFailure {
  readonly _error: unknown
  /** The session's, when it was sent. */
  readonly _generation: number | undefined
}

function unpause(task: Task, failure: Error | undefined = task._progress._failure): void {
  const phase = task._progress._attempt ? 'retrying' : 'loading'
  task._report({ _phase: phase, _failure: failure, _blockedBy: undefined })
}

/** A field that holds a connection: the gate that its requests pass through. */
export class ConnectionNode implements StoreNode, GateNode {
  readonly _kind = 'connection'
  readonly _runtime: Runtime
  readonly _name: string
  readonly _monitor: Monitor
  private _options!: ConnectionOptions
  private _limiter!: Limiter
  private _session: Session | undefined
  private readonly _users = new Set<ConnectionUser>()
  /** The tasks that have spent a retry on an outage, and come back to wait for the next probe. */
  private readonly _paced = new WeakSet<Task>()
  private _snapshot: Snapshot | undefined

  private readonly _methods = {
    retryNow: () => {
      this._retryNow()
      for (const user of [...this._users]) user._onRetry?.()
      this._runtime._flush()
    },
    toJSON: ownedBy(this),
  }

  constructor(runtime: Runtime, name: string, options: ConnectionOptions) {
    this._runtime = runtime
    this._name = name
    this._monitor = new Monitor((before) => this._changed(before))
    this._redefine(options)
    runtime._events._on(DISPOSE, () => this._monitor._dispose())
  }

  _redefine(options: ConnectionOptions): void {
    const { _runtime: runtime } = this
    this._options = options
    this._limiter = new Limiter(options.concurrency ?? Infinity)
    this._session = options.authenticate && new Session(options.authenticate)
    this._monitor._configure({
      retryIntervals: [1000, 3000, 3000],
      maxRetries: Infinity,
      ...options,
      _page: runtime._page,
      _asOutage: (error) => this._asOutage(error, this._refine(runtime._defaults)),
    })
  }

  _read(): Snapshot {
    const { _health: health, _nextProbeDate: nextRetryAt } = this._monitor
    this._snapshot ??= snapshot(health, { isOnline: isOnline(health), nextRetryAt }, this._methods)
    return this._snapshot
  }

  _addUser(user: ConnectionUser): void {
    this._users.add(user)
  }

  _removeUser(user: GateUser): void {
    this._users.delete(user)
  }

  _isHealthy(): boolean {
    return this._monitor._health === ONLINE
  }

  _objectionTo(task: Task): Error | undefined {
    return this._monitor._keepsWaiting(task, false) ? this._monitor._yielded : undefined
  }

  _renewsSessions(): boolean {
    return !!this._session
  }

  _hasStopped(): boolean {
    return this._monitor._health.status === 'stopped'
  }

  _retryNow(): void {
    this._monitor._restart()
  }

  _noteAnswer(): void {
    this._monitor._succeed()
  }

  /** Its own `describeFailure` comes after a node's, and before the store's default. */
  _refine(options: RetryOptions): RetryOptions {
    const { describeFailure: own } = this._options
    const { describeFailure: byDefault } = this._runtime._defaults as FailureOptions
    const isSilent = !options.describeFailure || options.describeFailure === byDefault
    return own && isSilent ? { ...options, describeFailure: own } : options
  }

  _pacesRetry(task: Task): boolean {
    return this._paced.has(task)
  }

  /** While nothing can hold a task back, its attempt goes straight through, and only a failure costs more. */
  _send<Value>(task: Task, tryOnce: () => Promise<Value>, options: FailureOptions): Promise<Value> {
    this._session?._follow(task)
    const isClear = this._isHealthy() && !task._progress._failure && this._options.concurrency === undefined
    if (!isClear) return this._sendInTurn(task, tryOnce, options)
    const generation = this._session?._generation
    return tryOnce().then(
      (value) => {
        this._answered(task)
        return value
      },
      (error) => this._sendInTurn(task, tryOnce, options, { _error: error, _generation: generation }),
    )
  }

  /** Tries a task whenever the backend may be up, until it gets an answer that is not an outage. */
  private async _sendInTurn<Value>(
    task: Task,
    tryOnce: () => Promise<Value>,
    options: FailureOptions,
    first?: FirstFailure,
  ): Promise<Value> {
    const { _monitor: monitor, _limiter: limiter, _session: session } = this
    let isRenewed = false
    let hasFailed = this._paced.delete(task)
    let outage: Error | undefined
    let rest: number | undefined
    for (let made = first; ; made = undefined) {
      if (rest) await this._rest(task, rest, outage)
      rest = undefined
      let isReleased = false
      let generation = made?._generation
      try {
        if (made) throw made._error
        const waits = monitor._keepsWaiting(task, hasFailed)
        if (waits) await monitor._wait(task, hasFailed, outage)
        task._throwIfOutdated()
        isReleased = (waits || hasFailed) && task !== monitor._probe
        if (isReleased) unpause(task, outage)
        const turn = !task._policy._staysOpen && limiter._enter(task, task === monitor._probe)
        if (turn) await turn
        task._throwIfOutdated()
        // The backend may have failed again since this task was let go.
        if (monitor._keepsWaiting(task, hasFailed)) continue
        hasFailed = false
        generation = session?._generation
        const value = await tryOnce()
        this._answered(task)
        // Only a request that gets past its 401 shows that the session is good again.
        if (isRenewed) this._announceRenewal()
        return value
      } catch (thrown) {
        task._throwIfOutdated()
        let error = thrown as Error
        const isUnauthorised = describeFailure(error, options).status === UNAUTHORISED
        if (isRenewed && !isUnauthorised) this._announceRenewal()
        if (session && isUnauthorised && !isRenewed) {
          this._answered(task)
          // `authenticate` may need this place for a request of its own.
          limiter._leave(task)
          // Another attempt is to follow, so what this one has kept waiting may show.
          task._report({})
          const failure = await session._renewSince(generation, task, error)
          task._throwIfOutdated()
          isRenewed = !failure
          if (!failure) continue
          if (this._asOutage(failure, options)) error = failure
        }
        if (error !== monitor._yielded) {
          const { _retryAfter: retryAfter } = this._sitOutOrThrow(task, error, options, isReleased)
          rest = task._policy._leastWait?.(retryAfter)
          outage = error
        }
        hasFailed = true
      } finally {
        limiter._leave(task)
        monitor._abandon(task)
      }
    }
  }

  _halt(): void {}

  /** A logout does not bring the server back. */
  _reset(): void {}

  private _changed(before: Health): void {
    const { _runtime: runtime, _options: options } = this
    const health = this._monitor._health
    const online = isOnline(health)
    const hasTurned = online !== isOnline(before)
    const hasStopped = health.status === 'stopped' && before.status !== 'stopped'
    this._snapshot = undefined
    runtime._noteChange(this, health.status)
    if (runtime._isDisposed) return
    if (hasTurned && online) for (const user of [...this._users]) user._onReopen?.()
    if (options.onStatus && (hasTurned || hasStopped)) {
      runtime._scheduler._defer(() => options.onStatus?.(online, health.error, hasStopped))
    } else if (hasTurned && !online) runtime._scheduler._defer(() => options.onError?.(health.error as Error))
  }

  private _announceRenewal(): void {
    for (const user of [...this._users]) user._onRenewal?.()
  }

  private _asOutage(error: Error, options: FailureOptions, task?: Task): Outage | undefined {
    const description = describeFailure(error, options, isNetworkError)
    const isDown = guarded(() => (this._options.isOutage ?? (() => isOutage(description)))(error))
    if (isDown || task?._policy._isOutage?.(error))
      return { _error: error, _retryAfter: description.retryAfter || 0 }
  }

  private async _rest(task: Task, delay: number, failure: Error | undefined): Promise<void> {
    const rested = task._sleep(delay, () => this._retryNow())
    this._monitor._pause(task, failure)
    await rested
    task._throwIfOutdated()
  }

  private _answered(task: Task): void {
    this._monitor._succeed(task)
    if (task._progress._phase === 'paused') unpause(task)
  }

  /** Returns if the task is to wait for the backend at no cost. Any other failure goes to the task's own retry loop. */
  private _sitOutOrThrow(task: Task, error: Error, options: FailureOptions, isReleased: boolean): Outage {
    const { _monitor: monitor } = this
    const { _policy: policy } = task
    const outage = !monitor._isDisposed && this._asOutage(error, options, task)
    if (!outage) {
      this._answered(task)
      throw error
    }
    monitor._fail(task, outage)
    if (policy._mayResend && !policy._mayResend(error)) throw error
    // The backend has just answered someone else, so the fault may be this endpoint's alone.
    if (isReleased && !policy._outagesAreFree) {
      this._paced.add(task)
      throw error
    }
    return outage
  }
}
