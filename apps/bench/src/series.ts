import { CutOffError, cutOffSeconds } from './browser/tab'

/** The samples of one measure, a round each. */
export interface Series {
  samples: number[]
  /** Why there is no figure. */
  problem?: string
}

export const overCutOff = `over ${cutOffSeconds} s`
export const notReached = 'not reached'

export function problemOf(error: unknown): string {
  if (error instanceof CutOffError) return overCutOff
  return `failed: ${String(error instanceof Error ? error.message : error).split('\n')[0]}`
}

export function median(samples: number[]): number {
  const sorted = samples.toSorted((left, right) => left - right)
  const middle = (sorted.length - 1) / 2
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2
}

/** The median, unless the measure was not run or did not finish. */
export function figureOf(series: Series | undefined): number | undefined {
  return series && !series.problem && series.samples.length > 0 ? median(series.samples) : undefined
}
