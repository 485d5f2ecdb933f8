import { NEVER, type Reading } from '../ledger/reading.js'
import type { LiveSource } from '../live/continuous.js'
import type { News } from '../live/news.js'
import { ignore } from '../platform/errors.js'
import { takeLock } from '../platform/locks.js'
import { toWire } from '../platform/wire-error.js'
import type { QueryHandle } from '../query/handle.js'
import type { Request } from '../query/loader.js'
import type { Run } from '../query/run.js'
import { sleepOf } from '../store/sleep.js'
import { UPDATE } from '../store/topics.js'
import { Follower } from './follower.js'
import { Leader } from './leader.js'
import { type Link, openLink } from './link.js'
import type { Message } from './share-messages.js'

/** This tab among those that need one live value. The one that holds a Web Lock is the leader. */
export class Membership {
  readonly _name: string
  private readonly _handle: QueryHandle
  private readonly _source: LiveSource
  private readonly _link: Link<Message> | undefined
  private readonly _stops: (() => void)[]
  private readonly _follower: Follower
  private _leader: Leader | undefined
  /** Aborting it gives up the lock, or the place in its queue. */
  private _claim: AbortController | undefined
  /** The run that has last come for a value. */
  private _run: Run | undefined
  /** Makes the waiting run look again. */
  private _wake: () => void = ignore

  constructor(name: string, handle: QueryHandle, source: LiveSource) {
    const { _runtime: runtime, _dependencies: dependencies } = handle._node
    const gateUser = { _onRetry: () => this._askForRetry(false) }
    this._name = name
    this._handle = handle
    this._source = source
    this._follower = new Follower(handle)
    this._link = openLink(runtime, name, {
      _hear: (message: Message) => this._hear(message),
      _introduce: () => this._introduce(),
    })
    dependencies._gate?._addUser(gateUser)
    this._queue()
    this._stops = [
      () => dependencies._gate?._removeUser(gateUser),
      runtime._events._on(UPDATE, () => this._leader?._postStatusIfChanged()),
      sleepOf(runtime)._listen(
        () => this._freeze(),
        () => this._queue(),
      ),
    ]
  }

  async _load(run: Run, request: Request): Promise<News> {
    if (run._reason === 'user' && run !== this._run) {
      this._askForRetry(true)
      if (!this._leader) this._introduce()
    }
    this._run = run
    this._askForReplyAfter(this._handle._entry._owedSince())
    // A stream's next item makes up for one that is missed.
    const asksItself = this._follower._takeMissedNews() && !this._source._neverWaits
    if (!asksItself && (await this._follow(run))) return { _store: ignore }
    try {
      const news = await this._source._load(run, request)
      return { ...news, _store: (reading) => this._store(run, news, reading) }
    } catch (error) {
      if (run._isCurrent() && this._leader)
        this._link?._post({ type: 'error', error: toWire(error as Error) })
      throw error
    }
  }

  _leave(): void {
    this._withdraw()
    for (const stop of this._stops) stop()
    // If a logout is the cause, the link has yet to tell of it.
    this._handle._node._runtime._scheduler._defer(() => this._link?._close())
  }

  /** Waits for the leader's answer. Gives `false` if this tab must make the request. */
  private async _follow(run: Run): Promise<boolean> {
    const { _follower: follower } = this
    while (!this._leader && !follower._isCutOff) {
      if (follower._takeAnswer()) return true
      this._source._close?.()
      follower._mirror(run)
      run._throwIfOutdated()
      await run._waitFor((wake) => {
        this._wake = wake
        return { _skip: () => this._askForRetry(false) }
      })
      run._throwIfOutdated()
    }
    return false
  }

  private _store(run: Run, news: News, reading: Reading): void {
    const store = (): void =>
      news._store ? news._store(reading) : run._handle._entry._take(run._withEdits(reading))
    if (this._leader) this._leader._relay(news, reading, store)
    else store()
    // The leader's reply to an earlier request would rank below this one.
    this._askForReplyAfter(reading._from)
  }

  private _askForReplyAfter(at: number): void {
    if (at > NEVER && !this._leader && !this._follower._isCutOff) this._link?._post({ type: 'stale', at })
  }

  private _askForRetry(isGentle: boolean): void {
    this._link?._post({ type: 'retry', at: this._handle._node._runtime._clock._tick(), isGentle })
  }

  private _introduce(): void {
    if (this._leader) this._leader._welcome()
    else {
      this._follower._noteHello()
      this._link?._post({ type: 'hello' })
    }
  }

  private _hear(message: Message): void {
    if (this._leader) this._leader._hear(message)
    else this._follower._hear(message)
    this._wake()
  }

  private _queue(): void {
    if (this._claim || sleepOf(this._handle._node._runtime)._isFrozen) return
    this._claim = new AbortController()
    takeLock(`dogged-query:tabs:${this._name}`, this._claim.signal, () => this._lead())
  }

  private _lead(): void {
    const { _gate: gate } = this._handle._node._dependencies
    this._leader = new Leader(this._handle, (report) => this._link?._post(report))
    // Every tab now rests on this one's connection.
    if (gate?._hasStopped()) gate._retryNow()
    // The last leader may have left a newcomer unanswered.
    this._leader._welcome()
    this._wake()
  }

  /** A frozen leader hears nothing more, so its value is stale, and that outdates its request. */
  private _freeze(): void {
    const wasLeader = !!this._leader
    this._withdraw()
    if (wasLeader) this._handle._entry._invalidate(this._handle._node._runtime._clock._tick())
  }

  private _withdraw(): void {
    this._claim?.abort()
    this._claim = this._leader = undefined
  }
}
