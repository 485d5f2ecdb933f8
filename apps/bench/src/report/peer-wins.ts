import { labelOf } from '../libraries'
import type { OutageResult } from '../outage/run'
import type { OutageSample } from '../outage/scenario'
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

/** A sentence for each figure in which a peer beats dogged-query. */
export function peerWinsOf(results: Results): string[] {
  const comparisons = [...comparisonsOf(results), firstMountOf(results), fullAppsOf(results)].filter(
    includesOurs,
  )
  return [...comparisons.flatMap(winsIn), ...recordsWins(results.records), ...outageWins(results.outage)]
}

function winsIn(comparison: Comparison): string[] {
  const ours = figureIn(comparison, 'dogged')
  const virtue = { size: 'is smaller', heap: 'uses less' }[comparison.measure as string] ?? 'is faster'
  return rankedPeers(comparison).flatMap(({ library, figure }) => {
    const lead = `${comparison.title}: ${labelOf(library)}`
    if (ours === undefined) return [`${lead} finishes and dogged-query does not.`]
    return figure < ours ? [`${lead} ${virtue}, at ${times(figure / ours)} our figure.`] : []
  })
}

/** Defaults are compared with defaults, and each library's keep-trying setting with our connection. */
function outageWins(results: OutageResult[]): string[] {
  return results
    .filter(({ library }) => library === 'dogged')
    .flatMap((ours) =>
      results
        .filter(({ library, minutes }) => library !== 'dogged' && minutes === ours.minutes)
        .filter((peer) => ours.setting !== undefined || peer.setting === undefined)
        .flatMap((peer) => {
          const advantages = advantagesOver(sampleOf(ours), sampleOf(peer))
          if (advantages.length === 0) return []
          const gaveUp = sampleOf(peer).recovery === null ? ', but does not recover' : ''
          return [
            `A ${ours.minutes}-minute outage: ${nameOf(peer)} ${advantages.join(' and ')} than ${nameOf(ours)}${gaveUp}.`,
          ]
        }),
    )
}

function advantagesOver(ours: OutageSample, peer: OutageSample): string[] {
  const recovery = (sample: OutageSample): number => sample.recovery ?? Number.POSITIVE_INFINITY
  return [
    ...(peer.requests < ours.requests ? ['makes fewer requests'] : []),
    ...(recovery(peer) < recovery(ours) ? ['recovers sooner'] : []),
  ]
}

function sampleOf({ outcome }: OutageResult): OutageSample {
  return 'problem' in outcome ? { requests: Number.POSITIVE_INFINITY, recovery: null } : outcome
}

function nameOf({ library, setting }: OutageResult): string {
  return `${labelOf(library)} ${setting ? `with ${setting}` : 'on defaults'}`
}
