import { allLibraries, type Library, labelOf } from '../libraries'
import type { OutageResult } from '../outage/run'
import { outageMinutes } from '../outage/scenario'
import { boundFields, type Overheads } from '../overheads/run'
import type { Results } from '../results'
import { collectedKeys, drainedWrites, type ScaleResults } from '../scale/run'
import { workloads } from '../scale/workloads'
import { figureOf, type Series } from '../series'
import { wholeLibrary } from '../size/entries'
import type { TypeCheck } from '../types/run'
import {
  type Comparison,
  comparisonsOf,
  figureIn,
  firstMountOf,
  fullAppsOf,
  rankedPeers,
} from './comparisons'
import {
  bytes,
  middle,
  milliseconds,
  orBlank,
  ratioOf,
  seconds,
  spread,
  table,
  tabsOf,
  times,
  whole,
} from './format'
import { peerWinsOf } from './peer-wins'
import { ratiosTable, recordsTable } from './records'
import { isMet, targetsOf } from './targets'

/** The Markdown of each block of figures, by the name of its marker. What was not measured is empty. */
export function blocksOf(results: Results): Record<string, string> {
  return {
    size: sizeFigures(results),
    speed: speedFigures(results),
    records: recordsTable(results.records),
    'record-ratios': ratiosTable(results.recordRatios),
    outage: outageTable(results.outage),
    scale: results.scale ? scaleTable(results.scale) : '',
    types: typesFigures(results.types),
    'peer-wins': peerWinsOf(results)
      .map((sentence) => `- ${sentence}`)
      .join('\n'),
  }
}

function setFigures({ set: { plain, bound } }: Overheads): string {
  const ratio = orBlank(ratioOf(figureOf(bound), figureOf(plain)), times)
  return `An app's own \`set\` takes ${spread(bound, milliseconds)} with ${boundFields} queries bound. That is ${ratio} the ${spread(plain, milliseconds)} of plain Zustand with as many fields.`
}

function sizeFigures(results: Results): string {
  const bundles = [...comparisonsOf(results), fullAppsOf(results)].filter(({ measure }) => measure === 'size')
  const everything = results.size.find(({ source }) => source === wholeLibrary.source)
  const added = results.features.map(({ name, added }) => `\`${name}\` ${bytes(added)}`)
  return paragraphs(
    comparisonTable(bundles),
    everything && `All of \`dogged-query\` and \`dogged-query/react\` takes ${bytes(everything.gzipped)}.`,
    added.length > 0 && `What an import adds: ${added.join(', ')}.`,
  )
}

function speedFigures(results: Results): string {
  const timed = comparisonsOf(results).filter(({ measure }) => measure !== 'size')
  return paragraphs(
    comparisonTable([firstMountOf(results), ...timed]),
    results.overheads && setFigures(results.overheads),
  )
}

const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n')

function typesFigures(checks: TypeCheck[]): string {
  return checks
    .map(
      ({ fields, time, instantiations }) =>
        `- ${whole(fields)} fields: ${spread(time, milliseconds)}, and ${orBlank(instantiations, whole)} instantiations of types.`,
    )
    .join('\n')
}

/** A row for each measure and a column for each library. Only our own figures have their range. */
function comparisonTable(all: Comparison[]): string {
  const comparisons = all.filter(({ entries }) => entries.length > 0)
  const seriesIn = ({ entries }: Comparison, library: Library): Series | undefined =>
    entries.find((entry) => entry.library === library)?.series
  const columns = allLibraries.filter((library) => comparisons.some((one) => seriesIn(one, library)))
  return table(
    ['Measure', ...columns.map(labelOf), 'Ours to best peer'],
    comparisons.map((comparison) => [
      comparison.title,
      ...columns.map((library) => {
        const series = seriesIn(comparison, library)
        return series ? (library === 'dogged' ? spread : middle)(series, comparison.format) : ''
      }),
      orBlank(ratioOf(figureIn(comparison, 'dogged'), rankedPeers(comparison)[0]?.figure), times),
    ]),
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
    ['Work', 'Usual size', 'Time', 'At ten times that', 'Growth'],
    growth.map(({ workload, usual, large }) => {
      const { label, usual: size, unit } = workloads[workload]
      return [
        label,
        `${whole(size)} ${unit}`,
        middle(usual, milliseconds),
        middle(large, milliseconds),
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
