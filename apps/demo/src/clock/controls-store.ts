import { disposeQueries } from 'dogged-query'
import { create, type StoreApi } from 'zustand'
import { describeError } from '../ui/describe-error'
import { type Clock, createClockStore, type Schedule, type StatusHandler } from './clock-store'

const DEFAULT_SCHEDULE: Schedule = {
  retryIntervals: [1000, 3000, 3000],
  maxRetries: Number.POSITIVE_INFINITY,
}
const LOG_LENGTH = 50

export type Transport = 'polled' | 'streamed'

export interface HandlerCall {
  id: number
  at: number
  text: string
}

interface ClockControls {
  transport: Transport
  schedule: Schedule
  clock: StoreApi<Clock>
  /** Newest first. */
  calls: HandlerCall[]
  setTransport: (transport: Transport) => void
  /** Throws the library's own complaint about a bad schedule, and then leaves the running clock alone. */
  setSchedule: (schedule: Schedule) => void
}

export const useClockControls = create<ClockControls>()((set, get) => {
  const logCall: StatusHandler = (online, error, maxRetriesReached) => {
    const text = `onStatus(${online}, ${error && `“${describeError(error)}”`}, ${maxRetriesReached})`
    const { calls } = get()
    set({ calls: [{ id: (calls[0]?.id ?? 0) + 1, at: Date.now(), text }, ...calls].slice(0, LOG_LENGTH) })
  }

  return {
    transport: 'polled',
    schedule: DEFAULT_SCHEDULE,
    clock: createClockStore(DEFAULT_SCHEDULE, logCall),
    calls: [],
    setTransport: (transport) => set({ transport }),
    // A connection's options are fixed when it is made, so a new schedule means a new store.
    setSchedule: (schedule) => {
      const clock = createClockStore(schedule, logCall)
      disposeQueries(get().clock)
      set({ schedule, clock })
    },
  }
})
