import type { Browser } from 'playwright-core'
import { printProfile } from '../browser/profile'
import { type Tab, withTab } from '../browser/tab'
import { bundle } from '../bundle'
import type { Options } from '../options'
import { notReached, problemOf, type Series } from '../series'
import type { ScalePage } from './page'
import { allWorkloads, scaleFactor, type Workload, workloads } from './workloads'

export interface Growth {
  workload: Workload
  usual: Series
  large: Series
}

/** Heap in bytes above where it began: while the keys are read, and once they are collected. */
export type Retention = { held: number; left: number } | { problem: string }

/** The GETs that draining a queue causes, over so many tabs. */
export interface Refetches {
  tabs: number
  gets: Series
}

export interface ScaleResults {
  growth: Growth[]
  retention: Retention
  refetches: Refetches[]
}

export const drainedWrites = 1000
export const collectedKeys: number = workloads.keys.usual * scaleFactor

const entry = `export { page as default } from './scale/page'`
const mostRounds = 5
const tabCounts = [1, 3]

export async function measureScale(browser: Browser, options: Options): Promise<ScaleResults> {
  const { code } = await bundle(entry)
  const growth: Growth[] = []
  for (const workload of allWorkloads) {
    console.error(`scale: ${workload}`)
    const rounds = Math.min(options.rounds, mostRounds)
    growth.push(await withTab(browser, code, (tab: Tab<ScalePage>) => measureGrowth(tab, workload, rounds)))
  }
  const retention = await withTab(browser, code, measureRetention).catch((error) => ({
    problem: problemOf(error),
  }))
  const refetches: Refetches[] = []
  for (const tabs of tabCounts) {
    console.error(`scale: refetches in ${tabs} tabs`)
    const gets = await withTab(browser, code, (tab: Tab<ScalePage>) =>
      tab.call('countRefetches', drainedWrites, tabs),
    ).then(
      (count) => ({ samples: [count] }),
      (error) => ({ samples: [], problem: problemOf(error) }),
    )
    refetches.push({ tabs, gets })
  }
  return { growth, retention, refetches }
}

async function measureGrowth(tab: Tab<ScalePage>, workload: Workload, rounds: number): Promise<Growth> {
  const size = workloads[workload].usual
  const usual: Series = { samples: [] }
  const large: Series = { samples: [] }
  let current = usual
  try {
    // Cold code would make the usual size look slow, and so the growth look small.
    for (let pass = 0; pass < 3; pass++) await tab.call(workload, size)
    for (let round = 0; round < rounds; round++) {
      for (current of [usual, large]) {
        await tab.heap()
        current.samples.push(await tab.call(workload, current === usual ? size : size * scaleFactor))
      }
    }
  } catch (error) {
    current.problem = problemOf(error)
    if (large.samples.length === 0) large.problem ??= notReached
  }
  return { workload, usual, large }
}

async function measureRetention(tab: Tab<ScalePage>): Promise<Retention> {
  // A first small pass compiles the code, which also lives on the heap.
  await tab.call('holdKeys', 1000)
  await tab.call('leaveKeys')
  const start = await tab.heap()
  await tab.call('holdKeys', collectedKeys)
  const held = (await tab.heap()) - start
  await tab.call('leaveKeys')
  return { held, left: (await tab.heap()) - start }
}

export async function profileScale(browser: Browser): Promise<void> {
  const { code } = await bundle(entry, { minify: false, fromSource: true })
  for (const workload of allWorkloads) {
    const { label, usual, unit } = workloads[workload]
    const size = usual * scaleFactor
    const title = `${label}, ${size} ${unit}`
    await withTab(browser, code, async (tab: Tab<ScalePage>) => {
      await tab.call(workload, usual)
      await printProfile(title, tab.devtools, code, () => tab.call(workload, size))
    }).catch((error) => console.log(`\n${title}: ${problemOf(error)}`))
  }
}
