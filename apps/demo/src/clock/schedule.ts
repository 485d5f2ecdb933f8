import { create } from 'zustand'
import { persist } from 'zustand/middleware'

export interface Schedule {
  retryIntervals: number[]
  /** `null` for no limit, since JSON has no `Infinity`. */
  maxRetries: number | null
}

/** The least that a connection accepts, in ms. */
export const SHORTEST_WAIT = 10

const STORAGE_KEY = 'clock-schedule'

/** One for all tabs, since any of them may come to hold the request. */
export const useSchedule = create<Schedule>()(
  persist((): Schedule => ({ retryIntervals: [1000, 3000, 3000], maxRetries: null }), { name: STORAGE_KEY }),
)

addEventListener('storage', ({ key }) => key === STORAGE_KEY && useSchedule.persist.rehydrate())

/** Reads "1000, 3000", with or without brackets. Gives nothing unless every item is a wait that may be used. */
export function parseWaits(text: string): number[] | undefined {
  const waits = text.match(/[^\s,[\]]+/g)?.map(Number)
  return waits?.every((wait) => Number.isFinite(wait) && wait >= SHORTEST_WAIT) ? waits : undefined
}
