import type { News } from '../live/news.js'
import { isEqual } from '../platform/share.js'
import { toWire } from '../platform/wire-error.js'
import type { QueryHandle } from '../query/handle.js'
import type { Request } from '../query/loader.js'
import type { Run } from '../query/run.js'
import type { Message, Status, ValueMessage } from './share-messages.js'

/** The part of the tab that holds a shared request: it passes on what it hears, and does what the followers ask. */
export class Leader {
  private readonly _handle: QueryHandle
  private readonly _post: (message: Message) => void
  /** When the chain of requests behind its value began with no `previous`, or earlier. */
  private _since: number
  /** Set while it begins a new chain, for a follower that has logged out: since when. */
  private _afreshSince: number | undefined
  private _isUp = false
  private _isStream = false
  private _posted: Omit<ValueMessage, 'type'> | undefined
  private _postedFailure: Error | undefined
  private _postedOffline = false

  constructor(handle: QueryHandle, since: number, post: (message: Message) => void) {
    this._handle = handle
    this._since = since
    this._post = post
    // What the last leader said stands until this tab has heard from the server itself.
    this._postedFailure = handle._run?._progress._failure
  }

  async _relay(run: Run, request: (more?: Request) => Promise<News>): Promise<News> {
    try {
      const news = await request(this._afreshSince ? { _context: { previous: undefined } } : {})
      if (!run._isCurrent()) return news
      this._isUp = true
      this._isStream = !!news._items
      if (news._quietSince !== undefined) {
        const { _value: value } = this._handle._entry
        // It is no news to this tab, whose value may have come by some other way than the followers'.
        if (!isEqual(value, this._posted?.value)) this._postValue({ value, began: news._quietSince })
        else this._post({ type: 'status', ...this._status(), quietSince: news._quietSince })
        return news
      }
      this._since = this._afreshSince ?? this._since
      this._afreshSince = undefined
      const { _value: value, _items: items, _began: began = news._heardAt } = news
      this._postValue({ value, earlier: items?.slice(0, -1), began })
      return news
    } catch (error) {
      if (run._isCurrent()) this._post({ type: 'error', error: toWire(error as Error) })
      throw error
    }
  }

  _hear(message: Message): void {
    const { _entry: entry, _run: run, _node: node } = this._handle
    if (message.type === 'retry') {
      const hasStopped = node._dependencies._gate?._hasStopped()
      if (!(message.isGentle && hasStopped)) run?._skipWait()
    } else if (message.type === 'wrote') {
      // With layers of its own, this tab knows of the write and asks again by itself.
      const isBehind = (run?._sentAt as number) < message.at && !entry._layers.length
      node._runtime._clock._tick(message.at)
      if (isBehind && !this._isStream) this._handle._restart()
    } else if (message.type === 'logout' && (this._afreshSince ?? this._since) < message.at) {
      this._afreshSince = node._runtime._clock._tick(Math.max(message.at, Date.now()))
      this._handle._restart()
    } else if (message.type === 'hello') {
      if (entry._hasRealValue() && !this._showsEarlierChain()) {
        const replay = { ...this._status(), updatedAt: entry._updatedAt as number }
        const earlier = this._isStream ? [] : undefined
        // A saved value is dated by its arrival, and may have been asked for at any time before.
        const began = entry._source === 'storage' ? 0 : entry._began
        this._postValue({ value: entry._value, earlier, began, replay })
      } else if (this._posted) {
        // It has yet to show here.
        this._postValue({ ...this._posted, replay: { ...this._status(), updatedAt: Date.now() } })
      }
      this._post({ type: 'status', ...this._status() })
    }
  }

  _postStatusIfChanged(): void {
    const failure = this._failure()
    const isOffline = !!this._handle._run?._progress._blockedBy
    if (failure === this._postedFailure && isOffline === this._postedOffline) return
    this._isUp =
      !failure && !!this._handle._node._dependencies._gate?._isHealthy() && !!this._handle._run?._sentAt
    this._postedFailure = failure
    this._postedOffline = isOffline
    this._post({ type: 'status', ...this._status() })
  }

  /** Its first reply since a follower's logout is held back here, so what it shows is not for that follower. */
  private _showsEarlierChain(): boolean {
    return this._handle._entry._began < this._since && (this._posted?.began as number) >= this._since
  }

  private _postValue(message: Omit<ValueMessage, 'type'>): void {
    this._posted = message
    this._post({ type: 'value', ...message, since: this._since })
  }

  private _failure(): Error | undefined {
    const progress = this._handle._run?._progress
    return progress?._phase === 'paused' ? (progress._failure ?? progress._blockedBy) : undefined
  }

  private _status(): Status {
    const failure = this._failure()
    const isOffline = !!this._handle._run?._progress._blockedBy
    return { failure: failure && toWire(failure), isOffline, isUp: this._isUp && !failure }
  }
}
