import type { LiveSource } from '../live/continuous.js'
import { guarded } from '../platform/errors.js'
import { listen } from '../platform/page.js'
import { fromWire, toWire, type WireError } from '../platform/wire-error.js'
import type { QueryHandle } from '../query/handle.js'
import type { Reply } from '../query/loader.js'
import type { Run } from '../query/run.js'

/** Tabs on different releases may meet here, so these names are never shortened. */
type Message =
  | { type: 'hello' | 'retry' }
  | { type: 'value'; value: unknown }
  | { type: 'status'; failure?: WireError; isOffline?: boolean }
  | { type: 'error'; error: WireError }

type Status = Extract<Message, { type: 'status' }>

/** A Web Lock picks the tab that holds the request; a `BroadcastChannel` carries what it hears to the rest. */
class Membership {
  readonly _handle: QueryHandle
  readonly _name: string
  readonly _locks: LockManager
  readonly _channel: BroadcastChannel
  readonly _stops: (() => void)[]
  _isHolder = false
  /** Aborting it gives up the lock, or the place in its queue. */
  _claim?: AbortController
  /** The holder's latest value or error, until a run takes it. */
  _news?: Message
  _status?: Status
  /** Makes the waiting run look again. */
  _wake?: () => void
  _postedFailure?: Error
  _postedOffline?: boolean

  constructor(handle: QueryHandle, name: string, locks: LockManager) {
    this._handle = handle
    this._name = name
    this._locks = locks
    this._channel = new BroadcastChannel(name)
    this._channel.onmessage = ({ data }) => this._hear(data)
    const postStatus = (): void => this._postStatus()
    const observer = { _onChange: () => handle._node._runtime._scheduler._defer(postStatus) }
    handle._observe(observer)
    this._stops = [
      () => handle._unobserve(observer),
      listen(globalThis.document, 'freeze', () => this._suspend()),
      listen(globalThis.window, 'pagehide', () => this._suspend()),
      listen(globalThis.document, 'resume', () => this._queueUp()),
      listen(globalThis.window, 'pageshow', () => this._queueUp()),
    ]
    this._queueUp()
  }

  _queueUp(): void {
    if (this._claim) return
    this._claim = new AbortController()
    const { signal } = this._claim
    const hold = (): Promise<unknown> | undefined => {
      if (signal.aborted) return
      this._isHolder = true
      this._wake?.()
      return new Promise((release) => signal.addEventListener('abort', release))
    }
    // A sandboxed page is refused every lock, and then runs its own request.
    this._locks.request(this._name, { signal }, hold).catch(hold)
    this._post({ type: 'hello' })
  }

  /** A frozen tab would keep the lock and do nothing with it. */
  _suspend(): void {
    const wasHolder = this._isHolder
    this._claim?.abort()
    this._claim = undefined
    this._isHolder = false
    if (wasHolder) this._handle._restart()
  }

  _post(message: Message): void {
    guarded(() => this._channel.postMessage(message))
  }

  _postStatus(isAskedFor?: boolean): void {
    const progress = this._handle._run?._progress
    const failure = progress?._phase === 'paused' ? (progress._failure ?? progress._blockedBy) : undefined
    const isOffline = !!progress?._blockedBy
    const isSame = failure === this._postedFailure && isOffline === !!this._postedOffline
    if (!this._isHolder || (isSame && !isAskedFor)) return
    this._postedFailure = failure
    this._postedOffline = isOffline
    this._post({ type: 'status', failure: failure && toWire(failure), isOffline })
  }

  _hear(message: Message): void {
    const entry = this._handle._entry
    if (this._isHolder) {
      if (message.type === 'retry') this._handle._run?._skipWait()
      if (message.type !== 'hello') return
      if (entry._hasValue()) this._post({ type: 'value', value: entry._value })
      this._postStatus(true)
    } else if (message.type === 'status') this._status = message
    else if (message.type === 'value' || message.type === 'error') {
      this._news = message
      this._status = undefined
    }
    this._wake?.()
  }

  _askAgain(): void {
    if (!this._isHolder) this._post({ type: 'hello' })
  }

  async _next(run: Run, request: () => Promise<Reply>): Promise<Reply> {
    while (!this._isHolder || this._news) {
      const news = this._news
      this._news = undefined
      if (news?.type === 'value') return { _value: news.value, _began: run._node._runtime._clock._tick() }
      if (news?.type === 'error') throw fromWire(news.error)
      this._mirror(run)
      run._throwIfOutdated()
      await run._waitFor((wake) => {
        this._wake = wake
        return { _skip: () => this._post({ type: 'retry' }) }
      })
      run._throwIfOutdated()
    }
    // What the last holder said stands until this tab has heard from the server itself.
    this._postedFailure = run._progress._failure
    try {
      const reply = await request()
      if (run._isCurrent()) this._post({ type: 'value', value: reply._value })
      return reply
    } catch (error) {
      if (run._isCurrent()) this._post({ type: 'error', error: toWire(error as Error) })
      throw error
    }
  }

  _mirror(run: Run): void {
    const { failure, isOffline } = this._status ?? {}
    if (!failure && run._progress._phase !== 'paused') return
    const error = failure && fromWire(failure)
    run._report({
      _phase: error ? 'paused' : 'loading',
      _failure: error,
      _blockedBy: isOffline ? error : undefined,
    })
  }

  _leave(): void {
    this._isHolder = false
    this._claim?.abort()
    this._channel.close()
    for (const stop of this._stops) stop()
  }
}

/** Takes each value from `source` while this tab is the holder, and from the holder otherwise. */
export function shared(
  name: string,
  source: LiveSource,
  handle: QueryHandle,
  locks: LockManager,
): LiveSource {
  let membership: Membership | undefined
  return {
    ...source,
    _load(run, request) {
      membership ??= new Membership(
        handle,
        `dogged-query:${JSON.stringify(name)}${handle._entry._key}`,
        locks,
      )
      return membership._next(run, () => source._load(run, request))
    },
    _startOver() {
      membership?._askAgain()
      source._startOver?.()
    },
    _close() {
      membership = void membership?._leave()
      source._close?.()
    },
  }
}
