import { type Library, labelOf } from '../libraries'
import type { OutageResult } from '../outage/run'
import { boundFields, type Overheads } from '../overheads/run'
import type { Results } from '../results'
import { collectedKeys, drainedWrites, type ScaleResults } from '../scale/run'
import { scaleFactor, workloads } from '../scale/workloads'
import { figureOf } from '../series'
import type { TypeCheck } from '../types/run'
import {
  type Comparison,
  comparisonsOf,
  figureIn,
  firstMountOf,
  fullAppsOf,
  includesOurs,
  rankedPeers,
} from './comparisons'
import { bytes, ratioOf, seconds, tabsOf, times, whole } from './format'
import { ratioTargets, recordsTargets } from './records'

/** A figure of ours and the most that it may be. */
export interface Target {
  title: string
  /** `undefined` if the measure did not finish, which misses the target. */
  figure: number | undefined
  limit: number
  format: (value: number) => string
}

const shareOfBestPeer = { mount: 0.7, update: 1, invalidate: 0.5 }
const largeMount = { rows: 10_000, share: 0.6 }
/** The measures that are judged against one peer, whoever is best. */
const shareOfOnePeer = { heap: ['tanstack', 1], size: ['tanstack', 1.6], firstMount: ['swr', 1.1] } as const
const fullAppLimit = 38_000
const setLimit = 2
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
  const comparisons = [...comparisonsOf(results), firstMountOf(results)].filter(includesOurs)
  return [
    ...comparisons.flatMap(comparisonTargets),
    ...[fullAppsOf(results)].filter(includesOurs).map(fullAppTarget),
    ...(results.overheads ? [setTarget(results.overheads)] : []),
    ...recordsTargets(results.records),
    ...ratioTargets(results.recordRatios),
    ...results.outage
      .filter(({ library, setting }) => library === 'dogged' && setting)
      .flatMap(outageTargets),
    ...(results.scale ? scaleTargets(results.scale) : []),
    ...typesTargets(results.types),
  ]
}

/** The peer is the best one unless it is named. */
function limitOf({ measure, rows }: Comparison): readonly [peer: Library | undefined, share: number] {
  if (measure === 'size' || measure === 'heap' || measure === 'firstMount') return shareOfOnePeer[measure]
  const isLargeMount = measure === 'mount' && rows === largeMount.rows
  return [undefined, isLargeMount ? largeMount.share : shareOfBestPeer[measure]]
}

function comparisonTargets(comparison: Comparison): Target[] {
  const [named, limit] = limitOf(comparison)
  const peer = rankedPeers(comparison).find(({ library }) => library === (named ?? library))
  if (!peer) return []
  const figure = ratioOf(figureIn(comparison, 'dogged'), peer.figure)
  return [{ title: `${comparison.title}, against ${labelOf(peer.library)}`, figure, limit, format: times }]
}

function fullAppTarget(comparison: Comparison): Target {
  return {
    title: comparison.title,
    figure: figureIn(comparison, 'dogged'),
    limit: fullAppLimit,
    format: bytes,
  }
}

function setTarget({ set }: Overheads): Target {
  const title = `An app's own \`set\` with ${boundFields} fields bound, against plain Zustand`
  return { title, figure: ratioOf(figureOf(set.bound), figureOf(set.plain)), limit: setLimit, format: times }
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
