import { isServer } from './host.js'

/** This tab's end of a channel to the other tabs of its origin. */
export interface Channel<Message> {
  /** Says whether it was sent. It is not once the channel is closed, or if it cannot be cloned. */
  _post(message: Message): boolean
  _close(): void
}

/** Gives nothing where there are no other tabs: on a server, whose channels would join its users, or in React Native. */
export function openChannel<Message>(
  name: string,
  hear: (message: Message) => void,
): Channel<Message> | undefined {
  if (isServer() || !globalThis.BroadcastChannel) return
  const channel: BroadcastChannel & { unref?(): void } = new BroadcastChannel(name)
  channel.onmessage = ({ data }) => hear(data)
  // Node's channel would keep a test's process alive.
  channel.unref?.()
  return {
    _post(message) {
      try {
        channel.postMessage(message)
        return true
      } catch {
        return false
      }
    },
    _close: () => channel.close(),
  }
}
