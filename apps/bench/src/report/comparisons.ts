import { type Library, peers } from '../libraries'
import { firstRows } from '../overheads/run'
import type { Results } from '../results'
import { figureOf, type Series } from '../series'
import { fullApps, type SizeEntry, smallApps } from '../size/entries'
import type { SizeResult } from '../size/measure'
import { type SpeedMeasure, type SpeedResult, timedMeasures } from '../speed/run'
import { bytes, milliseconds, whole } from './format'

/** One measure across the libraries. Less is better. */
export interface Comparison {
  measure: SpeedMeasure | 'size' | 'firstMount'
  rows: number | undefined
  title: string
  format: (value: number) => string
  entries: { library: Library; series: Series }[]
}

const titles: Record<SpeedMeasure, (rows: string) => string> = {
  mount: (rows) => `Mount ${rows} rows`,
  update: (rows) => `Update one of ${rows} rows`,
  invalidate: (rows) => `Invalidate ${rows} rows`,
  heap: (rows) => `Heap per query, ${rows} rows`,
}

export function comparisonsOf({ size, speed }: Results): Comparison[] {
  const rowCounts = [...new Set(speed.map((result) => result.rows))]
  const bySize = [...timedMeasures, 'heap' as const].flatMap((measure) =>
    rowCounts.map((rows): Comparison => {
      const results = speed.filter((result) => result.rows === rows)
      return {
        measure,
        rows,
        title: titles[measure](whole(rows)),
        format: measure === 'heap' ? bytes : milliseconds,
        entries:
          measure === 'heap'
            ? heapOverFloor(results)
            : results.map((result) => ({ library: result.library, series: result[measure] })),
      }
    }),
  )
  return [bundlesOf(size, smallApps, 'Bundle of a small app'), ...bySize].filter(
    ({ entries }) => entries.length > 0,
  )
}

/** It is left out of the chart, since only one peer has a figure. */
export const fullAppsOf = ({ size }: Results): Comparison => bundlesOf(size, fullApps, 'Bundle of a full app')

export const firstMountOf = ({ overheads }: Results): Comparison => ({
  measure: 'firstMount',
  rows: firstRows,
  title: `First mount of ${firstRows} rows in a new page`,
  format: milliseconds,
  entries: overheads?.firstMount ?? [],
})

function bundlesOf(results: SizeResult[], apps: SizeEntry[], title: string): Comparison {
  const entries = results
    .filter(({ source }) => apps.some((app) => app.source === source))
    .map(({ library, gzipped }) => ({ library, series: { samples: [gzipped] } }))
  return { measure: 'size', rows: undefined, title, format: bytes, entries }
}

/** Empty without the floor, since most of a row's heap is React's. */
function heapOverFloor(results: SpeedResult[]): Comparison['entries'] {
  const floor = figureOf(results.find(({ library }) => library === 'floor')?.heap)
  if (floor === undefined) return []
  return results
    .filter(({ library }) => library !== 'floor')
    .map(({ library, heap }) => ({
      library,
      series: { ...heap, samples: heap.samples.map((sample) => sample - floor) },
    }))
}

export function figureIn(comparison: Comparison, library: Library): number | undefined {
  return figureOf(comparison.entries.find((entry) => entry.library === library)?.series)
}

/** The peers that have a figure, best first. */
export function rankedPeers(comparison: Comparison): { library: Library; figure: number }[] {
  return peers
    .flatMap((library) => {
      const figure = figureIn(comparison, library)
      return figure === undefined ? [] : [{ library, figure }]
    })
    .sort((left, right) => left.figure - right.figure)
}

export function includesOurs(comparison: Comparison): boolean {
  return comparison.entries.some(({ library }) => library === 'dogged')
}
