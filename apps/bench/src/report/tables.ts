import { labelOf } from '../libraries'
import type { OutageResult } from '../outage/run'
import { outageMinutes } from '../outage/scenario'
import { boundFields, type Overheads } from '../overheads/run'
import type { Results } from '../results'
import { collectedKeys, drainedWrites, type ScaleResults } from '../scale/run'
import { scaleFactor, workloads } from '../scale/workloads'
import { figureOf } from '../series'
import { type FeatureResult, type SizeResult, strayBytes } from '../size/measure'
import type { TypeCheck } from '../types/run'
import { type Comparison, comparisonsOf, figureIn, firstMountOf, rankedPeers } from './comparisons'
import { bytes, milliseconds, orBlank, ratioOf, seconds, spread, table, tabsOf, times, whole } from './format'
import { peerWinsOf } from './peer-wins'
import { ratiosTable, recordsTable } from './records'
import { isMet, targetsOf } from './targets'

/** The Markdown of each block of figures, by the name of its marker. What was not measured is empty. */
export function blocksOf(results: Results): Record<string, string> {
  const comparisons = comparisonsOf(results)
  return {
    size: sizeTable(results.size),
    features: featureTable(results.features),
    speed: comparisonTable(comparisons.filter(({ measure }) => measure !== 'size' && measure !== 'heap')),
    heap: comparisonTable(comparisons.filter(({ measure }) => measure === 'heap')),
    overheads: results.overheads
      ? `${comparisonTable([firstMountOf(results)])}\n\n${setFigures(results.overheads)}`
      : '',
    records: recordsTable(results.records),
    'record-ratios': ratiosTable(results.recordRatios),
    outage: outageTable(results.outage),
    scale: results.scale ? scaleTable(results.scale) : '',
    types: typesTable(results.types),
    'peer-wins': peerWinsOf(results)
      .map((sentence) => `- ${sentence}`)
      .join('\n'),
  }
}

function setFigures({ set: { plain, bound } }: Overheads): string {
  const ratio = orBlank(ratioOf(figureOf(bound), figureOf(plain)), times)
  return `An app's own \`set\` takes ${spread(bound, milliseconds)} with ${boundFields} queries bound. That is ${ratio} the ${spread(plain, milliseconds)} of plain Zustand with as many fields.`
}

function sizeTable(results: SizeResult[]): string {
  return table(
    ['Library', 'Imports', 'Minified', 'Gzipped'],
    results.map(({ library, holds, minified, gzipped }) => [
      labelOf(library),
      holds,
      bytes(minified),
      bytes(gzipped),
    ]),
  )
}

function featureTable(results: FeatureResult[]): string {
  return table(
    ['Import', 'Adds, gzipped', 'When not imported, minified'],
    results.map((result) => [`\`${result.name}\``, bytes(result.added), bytes(strayBytes(result))]),
  )
}

function typesTable(checks: TypeCheck[]): string {
  return table(
    ['Fields', 'Median (range)', 'Instantiations of types'],
    checks.map(({ fields, time, instantiations }) => [
      whole(fields),
      spread(time, milliseconds),
      orBlank(instantiations, whole),
    ]),
  )
}

function comparisonTable(comparisons: Comparison[]): string {
  const hasFloor = comparisons.some((comparison) => figureIn(comparison, 'floor') !== undefined)
  return table(
    ['Measure', 'Library', 'Median (range)', 'Rounds', 'To best peer', ...(hasFloor ? ['To floor'] : [])],
    comparisons.flatMap((comparison) =>
      comparison.entries.map(({ library, series }, index) => [
        index === 0 ? `**${comparison.title}**` : '',
        labelOf(library),
        spread(series, comparison.format),
        series.problem ? '' : whole(series.samples.length),
        orBlank(ratioOf(figureOf(series), rankedPeers(comparison)[0]?.figure), times),
        ...(hasFloor ? [orBlank(ratioOf(figureOf(series), figureIn(comparison, 'floor')), times)] : []),
      ]),
    ),
  )
}

function outageTable(results: OutageResult[]): string {
  const cellsOf = ({ outcome }: OutageResult): string[] =>
    'problem' in outcome
      ? [outcome.problem, '']
      : [whole(outcome.requests), outcome.recovery === null ? 'never' : seconds(outcome.recovery)]
  return table(
    [
      'Library',
      'Settings',
      ...outageMinutes.flatMap((minutes) => [`Requests in ${minutes} min`, 'Recovery']),
    ],
    results
      .filter(({ minutes }) => minutes === outageMinutes[0])
      .map(({ library, setting }) => [
        labelOf(library),
        setting ?? 'defaults',
        ...results
          .filter((result) => result.library === library && result.setting === setting)
          .flatMap(cellsOf),
      ]),
  )
}

function scaleTable({ growth, retention, refetches }: ScaleResults): string {
  const timings = table(
    ['Work', 'Usual size', 'Time', 'Ten times that', 'Time', 'Growth'],
    growth.map(({ workload, usual, large }) => {
      const { label, usual: size, unit } = workloads[workload]
      return [
        label,
        `${whole(size)} ${unit}`,
        spread(usual, milliseconds),
        `${whole(size * scaleFactor)} ${unit}`,
        spread(large, milliseconds),
        orBlank(ratioOf(figureOf(large), figureOf(usual)), times),
      ]
    }),
  )
  const heap =
    'problem' in retention
      ? retention.problem
      : `${bytes(retention.held)} while they are read, and ${bytes(retention.left)} once they are collected`
  const counts = refetches.map(({ tabs, gets }) => `${spread(gets, whole)} in ${tabsOf(tabs)}`)
  return [
    timings,
    `Heap taken by ${whole(collectedKeys)} keys: ${heap}.`,
    `GETs caused by draining ${whole(drainedWrites)} queued writes: ${counts.join(', and ')}.`,
  ].join('\n\n')
}

/** For the terminal. The docs give figures, and no targets. */
export function targetTable(results: Results): string {
  return table(
    ['Target', 'At most', 'Measured', 'Result'],
    targetsOf(results).map((target) => [
      target.title,
      target.format(target.limit),
      target.figure === undefined ? 'no figure' : target.format(target.figure),
      isMet(target) ? 'met' : '**missed**',
    ]),
  )
}
