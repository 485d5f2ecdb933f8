import { allContenders, type Contender, contenders, listCounts, ratios } from '../records/contenders'
import { type RatioResult, type RecordsMeasure, type RecordsResult, recordsMeasures } from '../records/run'
import { figureOf } from '../series'
import { middle, milliseconds, orBlank, ratioOf, table, times, whole } from './format'
import type { Target } from './targets'

const [fewLists, manyLists] = listCounts
const titles: Record<RecordsMeasure, (lists: number) => string> = {
  takeIn: (lists) => `Take in ${whole(lists)} lists`,
  change: (lists) => `Change one record in ${whole(lists)} lists`,
}

function figure(
  results: RecordsResult[],
  measure: RecordsMeasure,
  contender: Contender,
  lists: number,
): number | undefined {
  return figureOf(
    results.find((result) => result.contender === contender && result.lists === lists)?.[measure],
  )
}

const has = (results: RecordsResult[], contender: Contender): boolean =>
  results.some((result) => result.contender === contender)

export function recordsTable(results: RecordsResult[]): string {
  const columns = recordsMeasures.flatMap((measure) => listCounts.map((lists) => ({ measure, lists })))
  const cell = (contender: Contender, measure: RecordsMeasure, lists: number): string => {
    const series = results.find((result) => result.contender === contender && result.lists === lists)?.[
      measure
    ]
    return series ? middle(series, milliseconds) : ''
  }
  return table(
    ['Library', ...columns.map(({ measure, lists }) => titles[measure](lists))],
    allContenders
      .filter((contender) => has(results, contender))
      .map((contender) => [
        contenders[contender].label,
        ...columns.map(({ measure, lists }) => cell(contender, measure, lists)),
      ]),
  )
}

export function recordsTargets(results: RecordsResult[]): Target[] {
  if (!has(results, 'records')) return []
  const target = (
    measure: RecordsMeasure,
    against: string,
    base: number | undefined,
    limit: number,
  ): Target => ({
    title: `${titles[measure](manyLists)}, against ${against}`,
    figure: ratioOf(figure(results, measure, 'records', manyLists), base),
    limit,
    format: times,
  })
  const growth = target('change', `${fewLists} lists`, figure(results, 'change', 'records', fewLists), 2)
  if (!has(results, 'by-hand')) return [growth]
  const byHand = (measure: RecordsMeasure): number | undefined =>
    figure(results, measure, 'by-hand', manyLists)
  return [
    target('change', 'patching every list by hand', byHand('change'), 1 / 20),
    target('change', 'searching the lists by hand', figure(results, 'change', 'by-search', manyLists), 0.25),
    growth,
    target('takeIn', 'TanStack Query with no normalising', byHand('takeIn'), 3.5),
  ]
}

const figureIn = ({ measured, base }: RatioResult): number | undefined =>
  ratioOf(figureOf(measured), figureOf(base))

export function ratiosTable(results: RatioResult[]): string {
  return table(
    ['Measure', 'Time', 'Ratio'],
    results.map((result) => [
      ratios[result.ratio].label,
      middle(result.measured, milliseconds),
      orBlank(figureIn(result), times),
    ]),
  )
}

export function ratioTargets(results: RatioResult[]): Target[] {
  return results.map((result) => {
    const { label, limit } = ratios[result.ratio]
    return { title: label, figure: figureIn(result), limit, format: times }
  })
}

/** A sentence for each figure in which the best of the others beats ours. */
export function recordsWins(results: RecordsResult[]): string[] {
  return recordsMeasures.flatMap((measure) =>
    listCounts.flatMap((lists) => {
      const ours = figure(results, measure, 'records', lists)
      const [best] = results
        .filter((result) => result.lists === lists)
        .map((result) => ({ ...result, share: ratioOf(figureOf(result[measure]), ours) ?? Infinity }))
        .sort((left, right) => left.share - right.share)
      if (!best || best.share >= 1) return []
      return [
        `${titles[measure](lists)}: ${contenders[best.contender].label} is faster, at ${times(best.share)} our figure.`,
      ]
    }),
  )
}
