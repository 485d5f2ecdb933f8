import { isServer, tabLocks } from '../platform/host.js'
import type { WireError } from '../platform/wire-error.js'

/** Whoever hears one deletes the key. `at` is when the server answered, by the sender's clock. */
export type Outcome =
  | { type: 'succeeded'; key: string; result?: unknown; at?: number }
  | { type: 'failed'; key: string; error: WireError; at?: number; isDiscarded?: boolean }

/** Tabs on different releases may meet here, so these names are never shortened, and optional fields may be missing. */
export type Message =
  | Outcome
  | { type: 'added'; key: string; text: string }
  /** A tab is about to send it, and may die doing so. */
  | { type: 'sending'; key: string }
  /** A tab lacks the effect of the next call, and will pass it over unless another takes the lock. */
  | { type: 'passing'; key: string }
  /** The app has called `retryNow()` in a tab that is not sending. */
  | { type: 'retry' }
  | { type: 'cleared'; stamp: number }
  | { type: 'opened' }
  /** In answer to `opened`: there has been a logout, whose records the new tab may have read before they were deleted. */
  | { type: 'voided'; stamp: number }
  /** In answer to `opened`: the calls that are a tab's own. */
  | { type: 'claimed'; keys: string[] }

/** Each message has it as `version`. Those of version 1 have none. */
const VERSION = 2

/** The other tabs that use an outbox. A server has none. Where the browser lacks Web Locks, they share only logouts. */
export class Peers {
  /** A tab of version 1 has been heard, and those do not say what they send. */
  _mayBeSilent = false
  private readonly _name: string
  private readonly _locks: LockManager | undefined = tabLocks()
  private _channel: (BroadcastChannel & { unref?(): void }) | undefined

  constructor(outbox: string, hear: (message: Message) => void) {
    this._name = `dogged-query:outbox:${outbox}`
    // React Native has no other tabs, and no channel.
    if (isServer() || !globalThis.BroadcastChannel) return
    this._channel = new BroadcastChannel(this._name)
    this._channel.onmessage = ({ data }) => {
      this._mayBeSilent ||= !data.version
      hear(data)
    }
    this._channel.unref?.()
  }

  /** Whether other tabs may send this one's calls. */
  get _mayExist(): boolean {
    return !!this._locks
  }

  _post(message: Message): void {
    if (!this._locks && message.type !== 'cleared') return
    try {
      this._channel?.postMessage({ ...message, version: VERSION })
    } catch {
      // A result that cannot be cloned stays here; the others still learn that the call is done.
      if (message.type === 'succeeded' && message.result !== undefined)
        this._post({ ...message, result: undefined })
    }
  }

  /** Runs `send`, which must not reject, while no other tab runs its own. Aborting `signal` lets go at once. */
  async _exclusively(signal: AbortSignal, send: () => Promise<void>): Promise<void> {
    const untilAborted = (): Promise<unknown> | undefined => {
      if (signal.aborted) return
      return Promise.race([send(), new Promise((end) => signal.addEventListener('abort', end))])
    }
    // A sandboxed page is refused every lock.
    await (this._locks?.request(this._name, { signal }, untilAborted).catch(untilAborted) ?? untilAborted())
  }

  _close(): void {
    this._channel?.close()
    this._channel = undefined
  }
}
