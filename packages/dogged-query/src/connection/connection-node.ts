import { guarded } from '../platform/errors.js'
import { statusOf } from '../retry/http-failure.js'
import type { Task } from '../retry/task.js'
import type { GateNode, GateUser, Health } from '../store/gate.js'
import { ownedBy, type Snapshot, type StoreNode, snapshot } from '../store/node.js'
import type { Runtime } from '../store/runtime.js'
import { DISPOSE } from '../store/topics.js'
import type { ConnectionOptions } from './connection.js'
import { isOnline, ONLINE } from './health.js'
import { isOutage } from './is-outage.js'
import { Limiter } from './limiter.js'
import { Monitor } from './monitor.js'
import { Session } from './session.js'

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
  private readonly _options: ConnectionOptions
  private readonly _limiter: Limiter
  private readonly _session: Session | undefined
  private readonly _users = new Set<GateUser>()
  /** The tasks that have spent a retry on an outage, and come back to wait for the next probe. */
  private readonly _paced = new WeakSet<Task>()
  private _snapshot: Snapshot | undefined

  private readonly _methods = {
    retryNow: () => {
      this._monitor._restart()
      this._runtime._flush()
    },
    toJSON: ownedBy(this),
  }

  constructor(runtime: Runtime, name: string, options: ConnectionOptions) {
    this._runtime = runtime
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
    runtime._events._on(DISPOSE, () => this._monitor._dispose())
  }

  _read(): Snapshot {
    const { _health: health, _nextProbeAt: nextRetryAt } = this._monitor
    this._snapshot ??= snapshot(health, { isOnline: isOnline(health), nextRetryAt }, this._methods)
    return this._snapshot
  }

  _addUser(user: GateUser): void {
    this._users.add(user)
  }

  _removeUser(user: GateUser): void {
    this._users.delete(user)
  }

  _pacesRetry(task: Task): boolean {
    return this._paced.has(task)
  }

  /** Tries a task whenever the backend may be up, until it gets an answer that is not an outage. */
  async _send<Value>(task: Task, tryOnce: () => Promise<Value>): Promise<Value> {
    const { _monitor: monitor, _limiter: limiter } = this
    let session = this._session
    let hasFailed = this._paced.delete(task)
    let outage: Error | undefined
    for (;;) {
      // Another request may have succeeded since this one failed, and then no release is to come.
      const waits =
        !monitor._isDisposed && (hasFailed ? monitor._health !== ONLINE : !isOnline(monitor._health))
      let isReleased = false
      let generation: number | undefined
      try {
        if (waits) await monitor._wait(task, hasFailed, outage)
        task._throwIfOutdated()
        isReleased = (waits || hasFailed) && task !== monitor._probe
        if (isReleased) unpause(task, outage)
        const turn = !task._policy._isHeldOpen && limiter._enter(task, task === monitor._probe)
        if (turn) await turn
        task._throwIfOutdated()
        hasFailed = false
        if (turn && task !== monitor._probe && !isOnline(monitor._health)) continue
        generation = session?._generation
        const value = await tryOnce()
        this._answered(task)
        return value
      } catch (thrown) {
        task._throwIfOutdated()
        let error = thrown as Error
        if (session && statusOf(error) === 401) {
          this._answered(task)
          // `authenticate` may need this place for a request of its own.
          limiter._leave(task)
          const failure = await session._renewSince(generation)
          task._throwIfOutdated()
          if (!failure) {
            session = undefined
            continue
          }
          if (monitor._options.isOutage(failure)) error = failure
        }
        if (error !== monitor._yielded) {
          this._holdOrThrow(task, error, isReleased)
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
    if (hasTurned && online) for (const user of [...this._users]) user._onReopen()
    if (options.onStatus && (hasTurned || hasStopped)) {
      runtime._scheduler._defer(() => options.onStatus?.(online, health.error, hasStopped))
    } else if (hasTurned && !online) runtime._scheduler._defer(() => options.onError?.(health.error as Error))
  }

  private _answered(task: Task): void {
    this._monitor._succeed(task)
    if (task._progress._phase === 'paused') unpause(task)
  }

  /** Returns if the task is to wait for the backend at no cost. Any other failure goes to the task's own retry loop. */
  private _holdOrThrow(task: Task, error: Error, isReleased: boolean): void {
    const { _monitor: monitor } = this
    const { _policy: policy } = task
    if (monitor._isDisposed || !(monitor._options.isOutage(error) || policy._isOutage?.(error))) {
      this._answered(task)
      throw error
    }
    monitor._fail(task, error)
    if (policy._mayResend && !policy._mayResend(error)) throw error
    // The backend has just answered someone else, so the fault may be this endpoint's alone.
    if (isReleased && !policy._outagesAreFree) {
      this._paced.add(task)
      throw error
    }
  }
}
