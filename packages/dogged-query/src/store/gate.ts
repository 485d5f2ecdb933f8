import type { RegisteredError } from '../platform/register.js'
import type { Gate } from '../retry/loop.js'
import type { Task } from '../retry/task.js'
import { expectOwner, type Owner } from './node.js'
import type { SavedForm } from './saved-form.js'

export type ConnectionStatus = 'online' | 'retrying' | 'offline' | 'stopped'

/** What a connection believes of its backend. */
export interface Health {
  readonly status: ConnectionStatus
  /** The latest failure of this outage. */
  readonly error: RegisteredError | undefined
  /** The retries and heartbeats that have failed in this outage. */
  readonly retries: number
}

/** A field of the store that stands for one backend. It is an immutable snapshot, replaced on every change. */
export interface Connection extends Health {
  /** The status is `online` or `retrying`. */
  readonly isOnline: boolean
  /** When the next probe starts, in epoch ms. */
  readonly nextRetryAt: number | undefined
  /** Probes at once, and restarts a stopped connection. */
  retryNow(): void
  /** A connection saves nothing: its saved form has no entries. */
  toJSON(): SavedForm
}

export interface GateUser {
  /** The way through is open again. */
  _onReopen?(): void
  /** What gave up is worth another try: the app has asked for one, or the session has been renewed. */
  _onRetry?(): void
}

/** A gate that is a node. Its snapshot is a `Connection`, which is how a node's options name it. */
export interface GateNode extends Gate, Owner {
  _addUser(user: GateUser): void
  _removeUser(user: GateUser): void
  _isHealthy(): boolean
  /** For a task that has been let through and has waited since. If it may no longer go, it throws this to wait again. */
  _objectionTo(task: Task): Error | undefined
  _renewsSessions(): boolean
  /** It has given up, and tries nothing by itself. */
  _hasStopped(): boolean
  /** Tries at once, even if it had given up. */
  _retryNow(): void
  /** The backend has answered a request that did not pass through here. */
  _noteAnswer(): void
}

export const expectGate = (value: unknown, field: string): GateNode =>
  expectOwner(value, 'connection', `the connection of "${field}"`)
