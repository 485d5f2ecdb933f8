import { fromWire, toWire, type WireError } from '../platform/wire-error.js'

/** Tabs on different releases may meet here, so these names are never shortened. */
export type Message =
  | { type: 'added'; key: string; text: string }
  | { type: 'succeeded'; key: string; result?: unknown }
  | { type: 'failed'; key: string; error: WireError }
  | { type: 'cleared'; stamp: number }
  | { type: 'opened' }

export const outcomeMessage = (key: string, isSuccess: boolean, result: unknown): Message =>
  isSuccess ? { type: 'succeeded', key, result } : { type: 'failed', key, error: toWire(result as Error) }

export const resultOf = (message: Message): unknown =>
  message.type === 'failed' ? fromWire(message.error) : (message as { result?: unknown }).result

/** The other tabs that use an outbox. Where the browser lacks Web Locks, this tab acts alone. */
export class Peers {
  readonly _name: string
  readonly _locks: LockManager | undefined = globalThis.navigator?.locks
  readonly _channel?: BroadcastChannel & { unref?(): void }
  readonly _closing: AbortController = new AbortController()

  constructor(outbox: string, hear: (message: Message) => void) {
    this._name = `dogged-query:outbox:${outbox}`
    if (!this._locks) return
    this._channel = new BroadcastChannel(this._name)
    this._channel.onmessage = ({ data }) => hear(data)
    this._channel.unref?.()
  }

  _post(message: Message): void {
    if (this._closing.signal.aborted) return
    try {
      this._channel?.postMessage(message)
    } catch {
      // A result that cannot be cloned stays here; the others still learn that the call is done.
      if (message.type === 'succeeded') this._channel?.postMessage({ ...message, result: undefined })
    }
  }

  /** Runs `send`, which must not reject, while no other tab runs its own. */
  async _exclusively(send: () => Promise<void>): Promise<void> {
    const { signal } = this._closing
    if (!this._locks) return send()
    // A sandboxed page is refused every lock.
    await this._locks.request(this._name, { signal }, send).catch(() => (signal.aborted ? undefined : send()))
  }

  _close(): void {
    this._closing.abort()
    this._channel?.close()
  }
}
