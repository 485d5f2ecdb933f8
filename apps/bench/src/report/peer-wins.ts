import { labelOf } from '../libraries'
import type { Results } from '../results'
import {
  type Comparison,
  comparisonsOf,
  figureIn,
  firstMountOf,
  fullAppsOf,
  includesOurs,
  rankedPeers,
} from './comparisons'
import { times } from './format'
import { recordsWins } from './records'

/** A sentence for each figure in which the best peer beats dogged-query. */
export function peerWinsOf(results: Results): string[] {
  const comparisons = [...comparisonsOf(results), firstMountOf(results), fullAppsOf(results)].filter(
    includesOurs,
  )
  return [...comparisons.flatMap(winsIn), ...recordsWins(results.records)]
}

function winsIn(comparison: Comparison): string[] {
  const ours = figureIn(comparison, 'dogged')
  const virtue = { size: 'is smaller', heap: 'uses less' }[comparison.measure as string] ?? 'is faster'
  return rankedPeers(comparison)
    .slice(0, 1)
    .flatMap(({ library, figure }) => {
      const lead = `${comparison.title}: ${labelOf(library)}`
      if (ours === undefined) return [`${lead} finishes and dogged-query does not.`]
      return figure < ours ? [`${lead} ${virtue}, at ${times(figure / ours)} our figure.`] : []
    })
}
