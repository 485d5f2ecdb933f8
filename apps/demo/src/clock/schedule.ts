import { create } from 'zustand'
import { persist } from 'zustand/middleware'

export interface Schedule {
  retryIntervals: number[]
  /** `null` for no limit, since JSON has no `Infinity`. */
  maxRetries: number | null
}

interface ScheduleState extends Schedule {
  /** The saved schedule could not be used, and this one stands in for it. */
  isStandIn: boolean
}

/** The least that a connection accepts, in ms. */
export const SHORTEST_WAIT = 10

const STORAGE_KEY = 'clock-schedule'

function areWaits(waits: unknown): waits is number[] {
  return (
    Array.isArray(waits) &&
    waits.length > 0 &&
    waits.every((wait) => Number.isFinite(wait) && wait >= SHORTEST_WAIT)
  )
}

function isLimit(limit: unknown): limit is number | null {
  return limit === null || (Number.isInteger(limit) && Number(limit) >= 0)
}

/** A connection throws on a schedule that it cannot follow, so none gets in from the storage. */
function takeIfValid(saved: unknown, current: ScheduleState): ScheduleState {
  if (saved === undefined) return current
  const { retryIntervals, maxRetries }: Partial<Record<keyof Schedule, unknown>> = Object(saved)
  if (areWaits(retryIntervals) && isLimit(maxRetries)) return { retryIntervals, maxRetries, isStandIn: false }
  return { ...current, isStandIn: true }
}

/** One for all tabs, since any of them may come to hold the request. */
export const useSchedule = create<ScheduleState>()(
  persist((): ScheduleState => ({ retryIntervals: [1000, 3000, 3000], maxRetries: null, isStandIn: false }), {
    name: STORAGE_KEY,
    partialize: ({ retryIntervals, maxRetries }) => ({ retryIntervals, maxRetries }),
    merge: takeIfValid,
  }),
)

addEventListener('storage', ({ key }) => key === STORAGE_KEY && useSchedule.persist.rehydrate())

/** Reads "1000, 3000", with or without brackets. Gives nothing unless every item is a wait that may be used. */
export function parseWaits(text: string): number[] | undefined {
  const waits = text.match(/[^\s,[\]]+/g)?.map(Number)
  return areWaits(waits) ? waits : undefined
}
