import { itemsAsNews, type News, noNews } from '../live/news.js'
import { isEqual } from '../platform/share.js'
import { fromWire } from '../platform/wire-error.js'
import type { QueryHandle } from '../query/handle.js'
import type { Run } from '../query/run.js'
import type { Message, Status, ValueMessage } from './share-messages.js'

/** The part of a tab that does not hold the shared request: it shows what the leader says. */
export class Follower {
  /** When the chain of requests behind this tab's value began with no `previous`, or earlier. */
  _since: number
  /** A newcomer has said hello, and no leader has answered. */
  _owesWelcome = false
  private readonly _handle: QueryHandle
  private readonly _post: (message: Message) => void
  /** The leader's values and errors, until a run takes them. */
  private readonly _inbox: Message[] = []
  private _status: Status = {}
  /** The leader's last value, which this tab may have passed over, or lost with an outdated run. */
  private _latest: ValueMessage | undefined

  constructor(handle: QueryHandle, post: (message: Message) => void) {
    const { _runtime: runtime } = handle._node
    this._handle = handle
    this._post = post
    this._since = handle._entry._hasValue() ? runtime._resetAt : runtime._clock._tick()
  }

  _hasNews(): boolean {
    return this._inbox.length > 0
  }

  /** `isAsking` while this tab has a request of its own in flight. */
  _hear(message: Message, isAsking: boolean): void {
    if (message.type === 'hello') this._owesWelcome = true
    else if (message.type === 'error') this._inbox.push(message)
    else if (message.type === 'value') this._hearValue(message, isAsking)
    else if (message.type === 'status') {
      this._noteStatus(message)
      if (message.quietSince === undefined) this._owesWelcome = false
      else if (!this._hasNews()) this._inbox.push(message)
    }
  }

  /** The leader's next value, if it has sent one. Throws its error. */
  _take(): News | undefined {
    const isEmpty = !this._handle._entry._hasWholeValue()
    const message = this._inbox.shift() ?? (isEmpty && !this._status.failure ? this._latest : undefined)
    if (message?.type === 'error') throw fromWire(message.error)
    if (message?.type === 'status') return this._takeNoNews(message.quietSince)
    if (message?.type !== 'value') return
    const { _clock: clock } = this._handle._node._runtime
    const { value, earlier, began, replay } = message
    const now = clock._tick(Math.max(began ?? 0, Date.now()))
    // News is news, even if this tab has set a value since the leader asked for it.
    const asOf = Math.max(began ?? now, replay ? 0 : this._handle._entry._began)
    // A tab that has been frozen may have a later value by now.
    if (earlier && !isEmpty && (began as number) < this._handle._entry._began) return this._take()
    if (earlier) return itemsAsNews(this._handle, [...earlier, value], began ?? now, replay?.updatedAt)
    return { _value: value, _began: asOf, _updatedAt: replay?.updatedAt }
  }

  /** Has a run that waits for the leader show how the leader's is doing. */
  _mirror(run: Run): void {
    const { failure, isOffline } = this._status
    if (!failure && run._progress._phase !== 'paused') return
    const error = failure && fromWire(failure)
    run._report({
      _phase: error ? 'paused' : 'loading',
      _failure: error,
      _blockedBy: isOffline ? error : undefined,
    })
  }

  /** The leader's value was still the server's at `began`. That is news if this tab has another. */
  private _takeNoNews(began: number | undefined): News | undefined {
    const { _handle: handle, _latest: latest } = this
    if (latest && !isEqual(latest.value, handle._entry._value)) return { _value: latest.value, _began: began }
    return handle._entry._hasWholeValue() ? noNews(handle, began) : undefined
  }

  private _noteStatus(status: Status): void {
    this._status = status
    if (status.isUp) this._handle._node._dependencies._gate?._noteAnswer()
  }

  private _hearValue(message: ValueMessage, isAsking: boolean): void {
    const { _resetAt: resetAt } = this._handle._node._runtime
    if ((message.since ?? message.began ?? Infinity) < resetAt) {
      this._post({ type: 'logout', at: resetAt })
      return
    }
    this._since = message.since ?? -1
    this._latest = message
    // What the leader already had is no better than the answer that this tab waits for.
    if (isAsking && message.replay) return
    this._noteStatus(message.replay ?? { isUp: true })
    if (message.replay) this._hearReplay(message, message.replay.updatedAt)
    else {
      // A poll's reply outdates those before it.
      if (!message.earlier) this._inbox.length = 0
      this._inbox.push(message)
    }
  }

  private _hearReplay(message: ValueMessage, updatedAt: number): void {
    const { _entry: entry, _node: node, _run: run } = this._handle
    const { value, began = 0 } = message
    // Some other tab asked for it, or it is from before this tab's own write.
    if (entry._hasRealValue() && (began < entry._writtenAt || (began <= entry._began && !run?._isAskedFor)))
      return
    if (!this._status.failure) this._inbox.push(message)
    // It may be shown, unless it overlaps this tab's write, but it is no answer while the server is down.
    else if (began >= entry._writtenAt)
      node._receive(entry._key, value, { _source: 'tab', _began: began, _updatedAt: updatedAt })
  }
}
