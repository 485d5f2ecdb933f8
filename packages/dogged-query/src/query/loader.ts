import type { Reading } from '../ledger/reading.js'
import { retryLoop } from '../retry/loop.js'
import type { RetryOptions } from '../retry/policy.js'
import type { Send, TaskPolicy } from '../retry/task.js'
import type { Entry } from './entry.js'
import type { QueryHandle } from './handle.js'
import type { Run } from './run.js'

/** What a loader may ask of the one that it wraps. */
export interface Request {
  /** More fields for the fetcher's context. */
  readonly _context?: object
  /** In place of the query's. */
  readonly _options?: RetryOptions
  /** Stands between each attempt and the fetcher. */
  _wrapSend?(send: Send<unknown>): Send<unknown>
}

/** What a run has loaded. */
export interface Reply {
  readonly _value?: unknown
  /** When it was asked for, by the store's clock. Default: as it came. */
  readonly _began?: number
  /** Gives the entry what has come, where the plain reading of `_value` that it is given would not do. */
  _store?(reading: Reading): void
}

/**
 * What has happened to a query, other than by its loader's doing: its run has ended in one of the first four
 * (`outdated` by a value from elsewhere), or it has a new key.
 */
export type Notice = 'success' | 'error' | 'drop' | 'outdated' | 'key'

/** How one query gets its values. A kind of query is a loader that wraps another. */
export interface Loader {
  readonly _policy: TaskPolicy
  /** Its values never wait for a write, so every patch counts as repeatable. */
  readonly _neverWaits?: boolean | undefined
  /** More methods for the query's snapshots. */
  readonly _methods?: object
  _load(run: Run, request?: Request): Promise<Reply>
  /** More fields for a snapshot. */
  _describe?(entry: ShownEntry, run: Run | undefined): object
  /** Whether to load when needed, in place of the test of staleness. */
  _isDue?(): boolean
  /** Whether a run that is going well is no news, to readers or to the queries that depend on this one. */
  _isQuiet?(): boolean
  /** Whether the app has asked for more of the value, which a partial run is to load. */
  _wantsMore?(): boolean
  /** The wait in ms between a run that has succeeded and the next. */
  _gap?(): number
  /** Starts again after giving up, in place of a plain run. Returns `false` to leave that to the query. */
  _retry?(): boolean
  _notice?(notice: Notice, run?: Run): void
}

/** As much of an entry as a snapshot is made from. */
export type ShownEntry = Partial<Pick<Entry, '_value' | '_shown' | '_updatedAt' | '_extra'>>

export type WrapLoader = (inner: Loader, handle: QueryHandle) => Loader

/** Calls the fetcher, with retries. */
export const fetchLoader: Loader = {
  _policy: {},
  _load(run, request) {
    const { _options, _dependencies } = run._node
    const send: Send<unknown> = (getSignal) => run._callFetcher(getSignal, request?._context)
    return retryLoop(
      run,
      request?._options ?? _options,
      request?._wrapSend?.(send) ?? send,
      _dependencies._gate,
    ).then((value) => ({ _value: value, _began: run._sentAt }))
  },
}
