import type { LiveSlot, Seat } from '../live/live-slot.js'
import { guarded } from '../platform/errors.js'
import { listen } from '../platform/page.js'
import { fromWire, toWire, type WireError } from '../platform/wire-error.js'
import type { Run } from '../query/run.js'

/** Tabs on different releases may meet here, so these names are never shortened. */
type Message =
  | { type: 'hello' | 'retry' }
  | { type: 'value'; value: unknown }
  | { type: 'status'; failure?: WireError; isOffline?: boolean }
  | { type: 'error'; error: WireError }

type Status = Extract<Message, { type: 'status' }>

/** A Web Lock picks the tab that holds the request; a `BroadcastChannel` carries what it hears to the rest. */
export class TabSeat implements Seat {
  readonly _slot: LiveSlot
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
  _lastRun?: Run
  _postedFailure?: Error
  _postedOffline?: boolean

  constructor(slot: LiveSlot, name: string, locks: LockManager) {
    this._slot = slot
    this._name = name
    this._locks = locks
    this._channel = new BroadcastChannel(name)
    this._channel.onmessage = ({ data }) => this._hear(data)
    const postStatus = (): void => this._postStatus()
    slot._observers.add(postStatus)
    this._stops = [
      () => slot._observers.delete(postStatus),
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
    if (wasHolder) this._slot._restart()
  }

  _post(message: Message): void {
    guarded(() => this._channel.postMessage(message))
  }

  _postStatus(isAskedFor?: boolean): void {
    const run = this._slot._run
    const failure = run?._phase === 'paused' ? (run._failure ?? run._offline) : undefined
    const isOffline = !!run?._offline
    const isSame = failure === this._postedFailure && isOffline === !!this._postedOffline
    if (!this._isHolder || (isSame && !isAskedFor)) return
    this._postedFailure = failure
    this._postedOffline = isOffline
    this._post({ type: 'status', failure: failure && toWire(failure), isOffline })
  }

  _hear(message: Message): void {
    const entry = this._slot._entry
    if (this._isHolder) {
      if (message.type === 'retry') this._slot._run?._skip?.()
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

  async _next(run: Run, request: () => Promise<unknown>): Promise<unknown> {
    if (this._lastRun && run !== this._slot._sequel && !this._isHolder) this._post({ type: 'hello' })
    this._lastRun = run
    while (!this._isHolder || this._news) {
      const news = this._news
      this._news = undefined
      if (news?.type === 'value') return news.value
      if (news?.type === 'error') throw fromWire(news.error)
      this._mirror(run)
      run._check()
      await new Promise<void>((wake) => {
        this._wake = run._interrupt = () => wake()
        run._skip = () => this._post({ type: 'retry' })
      })
      run._check()
    }
    // What the last holder said stands until this tab has heard from the server itself.
    this._postedFailure = run._failure
    try {
      const value = await request()
      if (run._isCurrent()) this._post({ type: 'value', value })
      return value
    } catch (error) {
      if (run._isCurrent()) this._post({ type: 'error', error: toWire(error as Error) })
      throw error
    }
  }

  _mirror(run: Run): void {
    const { failure, isOffline } = this._status ?? {}
    if (!failure && run._phase !== 'paused') return
    run._failure = failure && fromWire(failure)
    run._offline = isOffline ? run._failure : undefined
    run._enter(failure ? 'paused' : 'loading')
  }

  _leave(): void {
    this._isHolder = false
    this._claim?.abort()
    this._channel.close()
    for (const stop of this._stops) stop()
  }
}
