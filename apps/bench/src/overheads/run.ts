import type { Browser } from 'playwright-core'
import { type Tab, withTab } from '../browser/tab'
import { bundle } from '../bundle'
import { type Library, labelOf } from '../libraries'
import type { Options } from '../options'
import type { Series } from '../series'
import type { SpeedPage } from '../speed/page'
import { entryOf } from '../speed/run'
import type { SetPage } from './set-page'

export const firstRows = 200
export const boundFields = 500

/** Cold code is noisy, and a sample is quick. */
const firstMountsPerRound = 3

/** What an app pays whatever its size. Times are in milliseconds. */
export interface Overheads {
  firstMount: { library: Library; series: Series }[]
  set: Record<keyof SetPage, Series>
}

async function measureFirstMounts(browser: Browser, options: Options): Promise<Overheads['firstMount']> {
  const runs = await Promise.all(
    options.libraries.map(async (library) => ({
      library,
      series: { samples: [] as number[] },
      code: (await bundle(entryOf(library))).code,
    })),
  )
  for (let round = 0; round < options.rounds * firstMountsPerRound; round++) {
    for (const { library, series, code } of runs) {
      console.error(`first mount, round ${round + 1}: ${labelOf(library)}`)
      await withTab(browser, code, async (tab: Tab<SpeedPage>) => {
        series.samples.push(await tab.call('mount', firstRows))
        await tab.call('verify')
      })
    }
  }
  return runs.map(({ library, series }) => ({ library, series }))
}

export async function measureOverheads(browser: Browser, options: Options): Promise<Overheads> {
  const { code } = await bundle(`export { page as default } from './overheads/set-page'`)
  const set: Overheads['set'] = { plain: { samples: [] }, bound: { samples: [] } }
  for (let round = 0; round < options.rounds; round++) {
    for (const step of ['plain', 'bound'] as const) {
      set[step].samples.push(await withTab(browser, code, (tab: Tab<SetPage>) => tab.call(step, boundFields)))
    }
  }
  return { firstMount: await measureFirstMounts(browser, options), set }
}
