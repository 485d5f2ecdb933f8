import { type Library, peers } from '../libraries'
import type { Results } from '../results'
import { figureOf, type Series } from '../series'
import { wholeLibrary } from '../size/entries'
import { type SpeedMeasure, type SpeedResult, timedMeasures } from '../speed/run'
import { bytes, milliseconds, whole } from './format'

/** One measure across the libraries. Less is better. */
export interface Comparison {
  measure: SpeedMeasure | 'size'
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
  const bundles: Comparison = {
    measure: 'size',
    rows: undefined,
    title: 'Bundle of a small app',
    format: bytes,
    entries: size
      .filter(({ source }) => source !== wholeLibrary.source)
      .map(({ library, gzipped }) => ({ library, series: { samples: [gzipped] } })),
  }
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
  return [bundles, ...bySize].filter(({ entries }) => entries.length > 0)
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
