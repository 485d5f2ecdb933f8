import type { LiveSource } from '../live/continuous.js'
import type { News } from '../live/news.js'
import { guarded } from '../platform/errors.js'
import type { QueryHandle } from '../query/handle.js'
import type { Request } from '../query/loader.js'
import type { Run } from '../query/run.js'
import { TASK } from '../store/topics.js'
import { Election } from './election.js'
import { Follower } from './follower.js'
import { Leader } from './leader.js'
import type { Message } from './share-messages.js'

/** This tab among those that need one key: a Web Lock picks the leader, and a `BroadcastChannel` carries its news. */
class Membership {
  private readonly _handle: QueryHandle
  private readonly _channel: BroadcastChannel
  private readonly _election: Election
  private readonly _follower: Follower
  private readonly _stops: (() => void)[]
  private _leader: Leader | undefined
  /** Makes the waiting run look again. */
  private _wake: (() => void) | undefined
  /** The run that was last given a value of the leader's. */
  private _served: Run | undefined
  /** A follower's run that makes a request of its own. */
  private _asking: Run | undefined

  constructor(handle: QueryHandle, name: string, locks: LockManager) {
    const { _runtime: runtime, _dependencies: dependencies } = handle._node
    const postStatus = (): void => this._leader?._postStatusIfChanged()
    const observer = { _onChange: () => runtime._scheduler._defer(postStatus) }
    const gateUser = { _onRetry: () => this._ask({ type: 'retry' }) }
    let writtenAt = handle._entry._writtenAt
    this._handle = handle
    this._follower = new Follower(handle, (message) => this._post(message))
    this._channel = new BroadcastChannel(name)
    this._channel.onmessage = ({ data }) => this._hear(data)
    this._election = new Election(name, locks, (change) => this._changeRole(change))
    handle._observe(observer)
    dependencies._gate?._addUser(gateUser)
    this._stops = [
      () => handle._unobserve(observer),
      () => dependencies._gate?._removeUser(gateUser),
      runtime._events._on(TASK, () => {
        if (writtenAt >= handle._entry._writtenAt) return
        writtenAt = handle._entry._writtenAt
        this._ask({ type: 'wrote', at: writtenAt })
      }),
    ]
    this._election._join()
  }

  /** Asks the leader, unless that is this tab. */
  _ask(message: Message): void {
    if (!this._leader) this._post(message)
  }

  async _next(run: Run, request: (more?: Request) => Promise<News>): Promise<News> {
    // The leader's value overlapped this tab's write. The leader has no cause to ask for that news again.
    if (run === this._served && !this._leader && !this._follower._hasNews()) {
      this._asking = run
      return request()
    }
    if (run._reason === 'user') this._ask({ type: 'retry', isGentle: true })
    while (!this._leader || this._follower._hasNews()) {
      const news = this._follower._take()
      if (news) {
        this._served = run
        return news
      }
      this._follower._mirror(run)
      run._throwIfOutdated()
      await run._waitFor((wake) => {
        this._wake = wake
        return { _skip: () => this._ask({ type: 'retry' }) }
      })
      run._throwIfOutdated()
    }
    return this._leader._relay(run, request)
  }

  _leave(): void {
    this._leader = undefined
    this._election._leave()
    this._channel.close()
    for (const stop of this._stops) stop()
  }

  private _post(message: Message): void {
    guarded(() => this._channel.postMessage(message))
  }

  private _hear(message: Message): void {
    const isAsking = !!this._asking?._isCurrent()
    if (this._leader) this._leader._hear(message)
    else this._follower._hear(message, isAsking)
    if (isAsking && this._follower._hasNews()) this._handle._restart()
    this._wake?.()
  }

  private _changeRole(change: 'joined' | 'elected' | 'resigned'): void {
    const handle = this._handle
    const { _gate: gate } = handle._node._dependencies
    this._leader =
      change === 'elected'
        ? new Leader(handle, this._follower._since, (message) => this._post(message))
        : undefined
    if (change === 'joined') this._post({ type: 'hello' })
    else if (change === 'resigned' || this._asking?._isCurrent()) handle._restart()
    if (this._follower._owesWelcome) this._leader?._hear({ type: 'hello' })
    // Every tab now rests on this one's connection.
    if (this._leader && gate?._hasStopped()) gate._retryNow()
    this._wake?.()
  }
}

/** Takes each value from `source` while this tab is the leader, and from the leader otherwise. */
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
      return membership._next(run, (more) => source._load(run, { ...request, ...more }))
    },
    _startOver() {
      membership?._ask({ type: 'hello' })
      source._startOver?.()
    },
    _close() {
      membership = void membership?._leave()
      source._close?.()
    },
  }
}
