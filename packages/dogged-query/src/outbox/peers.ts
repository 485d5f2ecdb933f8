import { type Channel, openChannel } from '../platform/channel.js'
import { tabLocks } from '../platform/host.js'
import { takeLock, takenLocks } from '../platform/locks.js'
import type { CallRecord, Ending, Reporters } from './format.js'

export interface Ended {
  type: 'ended'
  key: string
  record: CallRecord
  ending: Ending
  /** The storage already says so. */
  isFiled?: boolean
}

/** No message makes a call: only the storage does. Two releases may meet here, so these names are never shortened. */
export type Message =
  /** The storage has changed, or may have. */
  | { type: 'changed' }
  /** A tab that is paused is to try again. With `isUrgent`, so is one that waits to retry. */
  | { type: 'wanted'; isUrgent?: boolean }
  | { type: 'logout'; session: number }
  | Ended

/** The other tabs that use an outbox. */
export class Peers {
  /** This page's name. */
  readonly _self: string = Math.random().toString(36).slice(2)
  /** Whether tabs take turns. Without Web Locks, each sends what it has made or found, and follows no other's calls. */
  readonly _takeTurns: boolean = !!tabLocks()
  /** The lock whose holder sends. */
  readonly _lock: string
  private readonly _channel: Channel<Message> | undefined
  /** Aborting it lets go of the lock by which the others know that this page is open. */
  private _presence: AbortController | undefined

  constructor(outbox: string, hear: (message: Message) => void) {
    this._lock = `dogged-query:outbox:${outbox}`
    this._channel = openChannel(this._lock, hear)
  }

  _post(message: Message): void {
    if (!this._channel || this._channel._post(message) || message.type !== 'ended') return
    // A result that cannot be cloned stays here, and the others still learn that the call has ended.
    this._channel._post({ ...message, ending: { ...message.ending, result: undefined } })
  }

  _setPresent(isPresent: boolean): void {
    if (isPresent === !!this._presence || !this._takeTurns) return
    this._presence?.abort()
    this._presence = isPresent ? new AbortController() : undefined
    if (this._presence) takeLock(`${this._lock}\n${this._self}`, this._presence.signal)
  }

  /** Those of the makers that are closed or frozen. */
  async _closedAmong(makers: string[]): Promise<string[]> {
    const others = [...new Set(makers)].filter((maker) => maker !== this._self)
    const taken = others.length ? await takenLocks() : undefined
    return others.filter((maker) => !taken?.has(`${this._lock}\n${maker}`))
  }

  /** Whether this is the one tab that runs the callbacks of a call that `maker` made. */
  _reportsFor(maker: string, reporters: Reporters | undefined): boolean {
    return this._self === (reporters?.closed.includes(maker) ? reporters.sender : maker)
  }

  _close(): void {
    this._setPresent(false)
    this._channel?._close()
  }
}
