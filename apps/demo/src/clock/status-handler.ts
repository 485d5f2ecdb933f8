import { create } from 'zustand'
import { describeError } from '../ui/describe-error'

const LOG_LENGTH = 50

interface HandlerCalls {
  /** What the handler was last told. */
  isOnline: boolean
  /** Newest first. */
  calls: { id: number; at: number; text: string }[]
}

export const useHandlerCalls = create<HandlerCalls>(() => ({ isOnline: true, calls: [] }))

export function onStatus(online: boolean, error: Error | undefined, maxRetriesReached: boolean): void {
  const text = `onStatus(${online}, ${error && `“${describeError(error)}”`}, ${maxRetriesReached})`
  useHandlerCalls.setState(({ calls }) => ({
    isOnline: online,
    calls: [{ id: (calls[0]?.id ?? 0) + 1, at: Date.now(), text }, ...calls].slice(0, LOG_LENGTH),
  }))
}
