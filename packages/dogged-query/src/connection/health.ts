import type { Health } from '../store/gate.js'

export interface Schedule {
  retryIntervals: readonly number[]
  maxRetries: number
}

export const ONLINE: Health = { status: 'online', error: undefined, retries: 0 }

export const isOnline = ({ status }: Health): boolean => status === 'online' || status === 'retrying'

/** Only an outage's first failure and its probes move the schedule on: any other failure is old news. */
export function afterOutage(health: Health, error: Error, isProbe: boolean, schedule: Schedule): Health {
  if (health.status !== 'online' && !isProbe) return { ...health, error }
  const retries = health.status === 'online' ? 0 : health.retries + 1
  if (retries >= schedule.maxRetries) return { status: 'stopped', error, retries }
  const isOffline = health.status === 'offline' || retries >= schedule.retryIntervals.length - 1
  return { status: isOffline ? 'offline' : 'retrying', error, retries }
}

/** A stopped connection starts again as an offline one, with all its retries. */
export const afterRestart = (health: Health): Health =>
  health.status === 'stopped' ? { ...health, status: 'offline', retries: 0 } : health

/** The wait in ms before the next probe: the last interval that the schedule has reached. */
export const intervalOf = (health: Health, { retryIntervals }: Schedule): number =>
  retryIntervals
    .slice(0, health.status === 'retrying' ? health.retries + 1 : undefined)
    .reduce((_, last) => last)
