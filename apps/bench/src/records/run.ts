import type { Browser } from 'playwright-core'
import { printProfile } from '../browser/profile'
import { type Tab, withTab } from '../browser/tab'
import { bundle } from '../bundle'
import type { Options } from '../options'
import { notReached, problemOf, type Series } from '../series'
import { allContenders, type Contender, contenders, listCounts, type Ratio, ratios } from './contenders'
import type { RecordsPage } from './page'
import type { ratiosPage } from './ratios'

export const recordsMeasures = ['takeIn', 'change'] as const
export type RecordsMeasure = (typeof recordsMeasures)[number]

/** One contender at one size, in milliseconds. */
export interface RecordsResult extends Record<RecordsMeasure, Series> {
  contender: Contender
  lists: number
}

/** The two sides of one ratio, in milliseconds. */
export interface RatioResult {
  ratio: Ratio
  measured: Series
  base: Series
}

/** The lists are taken in by so many at a time, so that a slow library is not stopped before its change is measured. */
const listsPerStep = 100
/** A contender gets no further round at a size once taking in has cost it this long there. */
const budgetPerSize = 20_000

function entryOf(contender: Contender): string {
  return `import { createKennel } from './records/kennels/${contender}'
          import { createPage } from './records/page'
          export default createPage(createKennel)`
}

export async function measureRecords(browser: Browser, options: Options): Promise<RecordsResult[]> {
  const chosen = allContenders.filter((contender) =>
    options.libraries.includes(contenders[contender].library),
  )
  const builds = await Promise.all(
    chosen.map(async (contender) => ({ contender, code: (await bundle(entryOf(contender))).code })),
  )
  const runs = listCounts.flatMap((lists) =>
    builds.map(({ contender, code }) => {
      const result: RecordsResult = { contender, lists, takeIn: { samples: [] }, change: { samples: [] } }
      return { result, code }
    }),
  )
  for (let round = 0; round < options.rounds; round++) {
    // Each round starts one further on, so that no contender is always first.
    const first = round % runs.length
    for (const { result, code } of [...runs.slice(first), ...runs.slice(0, first)]) {
      const spent = result.takeIn.samples.reduce((total, ms) => total + ms, 0)
      if (result.takeIn.problem || result.change.problem || spent > budgetPerSize) continue
      console.error(
        `records, round ${round + 1}: ${contenders[result.contender].label}, ${result.lists} lists`,
      )
      await withTab(browser, code, (tab: Tab<RecordsPage>) => sample(tab, result))
    }
  }
  return runs.map((run) => run.result)
}

async function sample(tab: Tab<RecordsPage>, result: RecordsResult): Promise<void> {
  let current = result.takeIn
  try {
    await tab.call('warmUp')
    await tab.call('prepare', result.lists)
    await tab.heap()
    let ms = 0
    for (let lists = 0; lists < result.lists; lists += listsPerStep)
      ms += await tab.call('takeIn', listsPerStep)
    current.samples.push(ms)
    current = result.change
    await tab.heap()
    current.samples.push(await tab.call('change'))
  } catch (error) {
    current.problem = problemOf(error)
    if (result.change.samples.length === 0) result.change.problem ??= notReached
  }
}

export async function measureRecordRatios(browser: Browser, options: Options): Promise<RatioResult[]> {
  const { code } = await bundle("export { ratiosPage as default } from './records/ratios'")
  const results: RatioResult[] = []
  for (const ratio of Object.keys(ratios) as Ratio[]) {
    const result: RatioResult = { ratio, measured: { samples: [] }, base: { samples: [] } }
    console.error(`records: ${ratios[ratio].label}`)
    await withTab(browser, code, async (tab: Tab<typeof ratiosPage>) => {
      const sample = async (isMeasured: boolean): Promise<number> => {
        await tab.heap()
        return tab.call('run', ratio, isMeasured)
      }
      // The first pass is mostly the compiler's time.
      for (const isMeasured of [false, true]) await sample(isMeasured)
      for (let round = 0; round < options.rounds; round++) {
        result.base.samples.push(await sample(false))
        result.measured.samples.push(await sample(true))
      }
    }).catch((error) => {
      result.measured.problem = problemOf(error)
    })
    results.push(result)
  }
  return results
}

export async function profileRecords(browser: Browser): Promise<void> {
  const { code } = await bundle(entryOf('records'), { minify: false, fromSource: true })
  const lists = Math.max(...listCounts)
  await withTab(browser, code, async (tab: Tab<RecordsPage>) => {
    await tab.call('warmUp')
    await tab.call('prepare', lists)
    await tab.heap()
    await printProfile(`taking in ${lists} lists`, tab.devtools, code, () => tab.call('takeIn', lists))
    await printProfile('changing records', tab.devtools, code, () => tab.call('change'))
  })
}
