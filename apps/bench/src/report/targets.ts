import { labelOf } from '../libraries'
import type { OutageResult } from '../outage/run'
import type { Results } from '../results'
import { collectedKeys, type ScaleResults } from '../scale/run'
import { scaleFactor, workloads } from '../scale/workloads'
import { figureOf } from '../series'
import { type Comparison, comparisonsOf, figureIn, includesOurs, rankedPeers } from './comparisons'
import { bytes, ratioOf, seconds, times, whole } from './format'

/** A figure of ours and the most that it may be. */
export interface Target {
  title: string
  /** `undefined` if the measure did not finish, which misses the target. */
  figure: number | undefined
  limit: number
  format: (value: number) => string
}

const shareOfBestPeer = { mount: 0.6, update: 0.7, invalidate: 0.6 }
const heapLimit = 2000
const requestLimits: Record<number, number> = { 1: 225, 10: 405 }
/** One heartbeat and the second over which waiting requests are released. */
const recoveryLimit = 3000 + 1000
/** Linear is 10 and quadratic is 100. The margin is for the garbage collector and the CPU's caches. */
const growthLimit = 2 * scaleFactor
const retainedShareLimit = 0.01

export function isMet({ figure, limit }: Target): boolean {
  return figure !== undefined && figure <= limit
}

/** The targets that this run has the means to judge. */
export function targetsOf(results: Results): Target[] {
  const comparisons = comparisonsOf(results).filter(includesOurs)
  return [
    ...results.size.flatMap(({ holds, gzipped, target: limit }) =>
      limit === undefined ? [] : [{ title: `Bundle of ${holds}`, figure: gzipped, limit, format: bytes }],
    ),
    ...comparisons.flatMap(speedTargets),
    ...flatUpdateTargets(comparisons.filter(({ measure }) => measure === 'update')),
    ...results.outage
      .filter(({ library, setting }) => library === 'dogged' && setting)
      .flatMap(outageTargets),
    ...(results.scale ? scaleTargets(results.scale) : []),
  ]
}

function speedTargets(comparison: Comparison): Target[] {
  const { measure, title } = comparison
  const ours = figureIn(comparison, 'dogged')
  if (measure === 'size') return []
  if (measure === 'heap') return [{ title, figure: ours, limit: heapLimit, format: bytes }]
  const [best] = rankedPeers(comparison)
  if (!best) return []
  return [
    {
      title: `${title}, against ${labelOf(best.library)}`,
      figure: ratioOf(ours, best.figure),
      limit: shareOfBestPeer[measure],
      format: times,
    },
  ]
}

/** An update in the largest table is no further from the floor than one in the smallest. */
function flatUpdateTargets(updates: Comparison[]): Target[] {
  const overFloor = (update: Comparison): number | undefined =>
    ratioOf(figureIn(update, 'dogged'), figureIn(update, 'floor'))
  const [smallest, ...larger] = updates
  const largest = larger.at(-1)
  const limit = smallest && overFloor(smallest)
  if (!largest || limit === undefined) return []
  const title = `${largest.title}, against the floor: no further than at ${whole(smallest?.rows ?? 0)}`
  return [{ title, figure: overFloor(largest), limit, format: times }]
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

function scaleTargets({ growth, retention }: ScaleResults): Target[] {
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
    {
      title: `Share of the heap of ${whole(collectedKeys)} keys that is left after they are collected`,
      figure: 'problem' in retention ? undefined : retention.left / retention.held,
      limit: retainedShareLimit,
      format: (share) => `${(share * 100).toFixed(2)}%`,
    },
  ]
}
