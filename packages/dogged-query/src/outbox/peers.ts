import { tabLocks } from '../platform/host.js'
import type { WireError } from '../platform/wire-error.js'

/** Tabs on different releases may meet here, so these names are never shortened, and optional fields may be missing. */
export type Message =
  | { type: 'added'; key: string; text: string }
  /** A tab is about to send it, and may die doing so. */
  | { type: 'sending'; key: string }
  /** `at` is when the server answered, by the sender's clock. */
  | { type: 'succeeded'; key: string; result?: unknown; at?: number }
  /** Whoever hears this deletes the key. */
  | { type: 'failed'; key: string; error: WireError; at?: number; isDiscarded?: boolean }
  | { type: 'cleared'; stamp: number }
  | { type: 'opened' }
  /** In answer to `opened`: the calls that are a tab's own. */
  | { type: 'claimed'; keys: string[] }

/** The other tabs that use an outbox. On a server, and where the browser lacks Web Locks, there are none. */
export class Peers {
  private readonly _name: string
  private readonly _locks: LockManager | undefined = tabLocks()
  private _channel: (BroadcastChannel & { unref?(): void }) | undefined

  constructor(outbox: string, hear: (message: Message) => void) {
    this._name = `dogged-query:outbox:${outbox}`
    if (!this._locks) return
    this._channel = new BroadcastChannel(this._name)
    this._channel.onmessage = ({ data }) => hear(data)
    this._channel.unref?.()
  }

  get _mayExist(): boolean {
    return !!this._locks
  }

  _post(message: Message): void {
    try {
      this._channel?.postMessage(message)
    } catch {
      // A result that cannot be cloned stays here; the others still learn that the call is done.
      if (message.type === 'succeeded') this._channel?.postMessage({ ...message, result: undefined })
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
