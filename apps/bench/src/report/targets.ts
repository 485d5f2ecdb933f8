import { labelOf } from '../libraries'
import type { OutageResult } from '../outage/run'
import type { Results } from '../results'
import { collectedKeys, drainedWrites, type ScaleResults } from '../scale/run'
import { scaleFactor, workloads } from '../scale/workloads'
import { figureOf } from '../series'
import { type FeatureResult, strayBytes } from '../size/measure'
import type { TypeCheck } from '../types/run'
import { type Comparison, comparisonsOf, figureIn, includesOurs, rankedPeers } from './comparisons'
import { bytes, ratioOf, seconds, tabsOf, times, whole } from './format'
import { recordsTargets } from './records'

/** A figure of ours and the most that it may be. */
export interface Target {
  title: string
  /** `undefined` if the measure did not finish, which misses the target. */
  figure: number | undefined
  limit: number
  format: (value: number) => string
}

const shareOfBestPeer = { mount: 0.6, update: 1, invalidate: 0.6 }
const shareOfTanstack = { heap: 1, size: 1.1 }
const requestLimits: Record<number, number> = { 1: 225, 10: 405 }
/** One heartbeat and the second over which waiting requests are released. */
const recoveryLimit = 3000 + 1000
/** Linear is 10 and quadratic is 100. The margin is for the garbage collector and the CPU's caches. */
const growthLimit = 2 * scaleFactor
const retainedShareLimit = 0.01
const refetchLimit = 50

export function isMet({ figure, limit }: Target): boolean {
  return figure !== undefined && figure <= limit
}

/** The targets that this run has the means to judge. */
export function targetsOf(results: Results): Target[] {
  const comparisons = comparisonsOf(results).filter(includesOurs)
  return [
    ...comparisons.flatMap(comparisonTargets),
    ...results.features.flatMap(featureTargets),
    ...recordsTargets(results.records),
    ...results.outage
      .filter(({ library, setting }) => library === 'dogged' && setting)
      .flatMap(outageTargets),
    ...(results.scale ? scaleTargets(results.scale) : []),
    ...typesTargets(results.types),
  ]
}

function comparisonTargets(comparison: Comparison): Target[] {
  const { measure, title } = comparison
  const peers = rankedPeers(comparison)
  const [peer, limit] =
    measure === 'size' || measure === 'heap'
      ? [peers.find(({ library }) => library === 'tanstack'), shareOfTanstack[measure]]
      : [peers[0], shareOfBestPeer[measure]]
  if (!peer) return []
  const figure = ratioOf(figureIn(comparison, 'dogged'), peer.figure)
  return [{ title: `${title}, against ${labelOf(peer.library)}`, figure, limit, format: times }]
}

function featureTargets(feature: FeatureResult): Target[] {
  const { name, added, target } = feature
  return [
    { title: `Added by \`${name}\`, gzipped`, figure: added, limit: target, format: bytes },
    {
      title: `Code for \`${name}\` when it is not imported, minified`,
      figure: strayBytes(feature),
      limit: 0,
      format: bytes,
    },
  ]
}

function typesTargets([few, many]: TypeCheck[]): Target[] {
  if (!few || !many) return []
  const title = `Growth of type-checking from ${few.fields} to ${many.fields} fields`
  return [
    { title, figure: ratioOf(figureOf(many.time), figureOf(few.time)), limit: growthLimit, format: times },
  ]
}

function outageTargets({ minutes, outcome }: OutageResult): Target[] {
  const sample = 'problem' in outcome ? undefined : outcome
  return [
    {
      title: `Requests in a ${minutes}-minute outage, with a connection`,
      figure: sample?.requests,
      limit: requestLimits[minutes] ?? 0,
      format: whole,
    },
    {
      title: `Recovery from a ${minutes}-minute outage, with a connection`,
      figure: sample?.recovery ?? undefined,
      limit: recoveryLimit,
      format: seconds,
    },
  ]
}

function scaleTargets({ growth, retention, refetches }: ScaleResults): Target[] {
  return [
    ...growth.map(({ workload, usual, large }) => {
      const { usual: size, unit } = workloads[workload]
      return {
        title: `Growth from ${whole(size)} to ${whole(size * scaleFactor)} ${unit}`,
        figure: ratioOf(figureOf(large), figureOf(usual)),
        limit: growthLimit,
        format: times,
      }
    }),
    ...refetches.map(({ tabs, gets }) => ({
      title: `GETs caused by draining ${whole(drainedWrites)} queued writes, in ${tabsOf(tabs)}`,
      figure: figureOf(gets),
      limit: refetchLimit,
      format: whole,
    })),
    {
      title: `Share of the heap of ${whole(collectedKeys)} keys that is left after they are collected`,
      figure: 'problem' in retention ? undefined : retention.left / retention.held,
      limit: retainedShareLimit,
      format: (share) => `${(share * 100).toFixed(2)}%`,
    },
  ]
}
