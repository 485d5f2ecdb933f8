import type { Reading } from '../ledger/reading.js'
import type { News } from '../live/news.js'
import { isEqual } from '../platform/share.js'
import { toWire } from '../platform/wire-error.js'
import { pack, toCarried } from '../query/carry.js'
import type { QueryHandle } from '../query/handle.js'
import { READING } from '../query/topics.js'
import type { Connection, GateNode } from '../store/gate.js'
import type { StoreNode } from '../store/node.js'
import { maySend } from './cargo.js'
import type { Message, Report, Status } from './share-messages.js'

/** The part of the tab that holds a shared request: it passes on its readings and how that request is doing. */
export class Leader {
  private readonly _handle: QueryHandle
  private readonly _post: (report: Report) => void
  private _status: Status = {}
  /** A connection that has had neither a reply nor a failure only assumes that it is online. */
  private _knowsHealth = false

  constructor(handle: QueryHandle, post: (report: Report) => void) {
    this._handle = handle
    this._post = post
  }

  /** Passes on the readings that `store` makes of `news`, whose own window `reading` has. */
  _relay(news: News, reading: Reading, store: () => void): void {
    const { _entry: entry, _node: node } = this._handle
    const isQuiet = !!news._repeats
    const made: Reading[] = []
    const stop = node._runtime._events._on(READING, (target, one) => target === entry && made.push(one))
    store()
    stop()
    const readings = isQuiet ? [{ ...reading, ...news._repeats }] : made
    this._knowsHealth = true
    this._postValues({ type: 'readings', readings: readings.map((one) => pack(one)), isQuiet })
  }

  _welcome(): void {
    this._status = this._readStatus()
    this._postValues({ type: 'welcome', carried: toCarried(this._handle._entry), status: this._status })
  }

  _hear(message: Message): void {
    const { _entry: entry, _run: run, _node: node } = this._handle
    if (message.type === 'hello') this._welcome()
    else if (message.type === 'retry') {
      if (!message.isGentle || !node._dependencies._gate?._hasStopped()) run?._skipWait()
    } else if (message.type === 'stale') {
      const isOnItsWay = run?._sentAt !== undefined && run._sentAt > message.at
      if (!isOnItsWay) entry._invalidate(message.at)
    }
  }

  _postStatusIfChanged(): void {
    const status = this._readStatus()
    if (isEqual(status, this._status)) return
    this._status = status
    this._post({ type: 'status', status })
  }

  private _postValues(report: Report): void {
    const { _runtime: runtime, _name: name } = this._handle._node
    this._post(maySend(runtime, name, report) ? report : { type: 'unsendable' })
  }

  private _readStatus(): Status {
    const progress = this._handle._run?._progress
    const gate = this._handle._node._dependencies._gate as (GateNode & StoreNode) | undefined
    const connection = gate?._read() as Connection | undefined
    const failure = progress?._phase === 'paused' ? (progress._failure ?? progress._blockedBy) : undefined
    const isOnline = connection?.status === 'online'
    this._knowsHealth ||= !isOnline
    if (!failure) return { isUp: this._knowsHealth && isOnline }
    const retryAt = connection?.nextRetryAt ?? this._status.retryAt ?? Date.now()
    return {
      failure: toWire(failure),
      isOffline: !!progress?._blockedBy,
      retryAt: connection?.status === 'stopped' ? undefined : retryAt,
    }
  }
}
