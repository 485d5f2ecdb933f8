import type { Browser } from 'playwright-core'
import { printProfile } from '../browser/profile'
import { type Tab, withTab } from '../browser/tab'
import { bundle } from '../bundle'
import { type Library, labelOf } from '../libraries'
import type { Options } from '../options'
import { notReached, problemOf, type Series } from '../series'
import type { SpeedPage } from './page'

export const timedMeasures = ['mount', 'update', 'invalidate'] as const
export type TimedMeasure = (typeof timedMeasures)[number]
export type SpeedMeasure = TimedMeasure | 'heap'

/** One library at one size. Times are in milliseconds, and `heap` is in bytes per row. */
export interface SpeedResult extends Record<SpeedMeasure, Series> {
  library: Library
  rows: number
}

/** A library gets no further round at a size once its mounts and invalidations there add up to this. */
const budgetPerSize = 20_000

export function entryOf(library: Library): string {
  return `import { createSubject } from './subjects/${library}'
          import { createPage } from './speed/page'
          export default createPage(createSubject)`
}

export async function measureSpeed(browser: Browser, options: Options): Promise<SpeedResult[]> {
  const builds = await Promise.all(
    options.libraries.map(async (library) => ({ library, code: (await bundle(entryOf(library))).code })),
  )
  const runs = options.rows.flatMap((rows) =>
    builds.map(({ library, code }) => ({ result: emptyResult(library, rows), code, ended: false })),
  )
  for (let round = 0; round < options.rounds; round++) {
    // Each round starts one further on, so that no library is always first.
    const first = round % runs.length
    for (const run of [...runs.slice(first), ...runs.slice(0, first)]) {
      if (run.ended) continue
      const { result } = run
      console.error(`speed, round ${round + 1}: ${labelOf(result.library)}, ${result.rows} rows`)
      const finished = await withTab(browser, run.code, (tab: Tab<SpeedPage>) => sample(tab, result))
      run.ended = !finished || timeSpent(result) > budgetPerSize
    }
  }
  return runs.map((run) => run.result)
}

function timeSpent(result: SpeedResult): number {
  return [...result.mount.samples, ...result.invalidate.samples].reduce((total, ms) => total + ms, 0)
}

function emptyResult(library: Library, rows: number): SpeedResult {
  const series = (): Series => ({ samples: [] })
  return { library, rows, mount: series(), update: series(), invalidate: series(), heap: series() }
}

/** Adds one sample to each measure, and says whether they all finished. */
async function sample(tab: Tab<SpeedPage>, result: SpeedResult): Promise<boolean> {
  let current: TimedMeasure = 'mount'
  try {
    await tab.call('warmUp')
    const emptyHeap = await tab.heap()
    for (current of timedMeasures) {
      const ms = await tab.call(current, result.rows)
      await tab.call('verify')
      result[current].samples.push(ms)
      if (current === 'mount') result.heap.samples.push(((await tab.heap()) - emptyHeap) / result.rows)
    }
    return true
  } catch (error) {
    result[current].problem = problemOf(error)
    for (const series of [result.update, result.invalidate, result.heap]) {
      if (series.samples.length === 0) series.problem ??= notReached
    }
    return false
  }
}

export async function profileSpeed(browser: Browser, options: Options): Promise<void> {
  const { code } = await bundle(entryOf('dogged'), { minify: false, fromSource: true })
  for (const rows of options.rows) {
    await withTab(browser, code, async (tab: Tab<SpeedPage>) => {
      await tab.call('warmUp')
      for (const measure of timedMeasures) {
        await printProfile(`${measure}, ${rows} rows`, tab.devtools, code, () => tab.call(measure, rows))
        await tab.call('verify')
      }
    })
  }
}
