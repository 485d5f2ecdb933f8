import type { Browser } from 'playwright-core'
import { type Tab, withTab } from '../browser/tab'
import { bundle } from '../bundle'
import { type Library, labelOf } from '../libraries'
import type { Options } from '../options'
import { problemOf } from '../series'
import type { OutagePage } from './page'
import { type OutageSample, outageMinutes } from './scenario'

export interface OutageResult {
  library: Library
  /** The setting that makes it keep trying, or `undefined` on defaults. */
  setting: string | undefined
  minutes: number
  outcome: OutageSample | { problem: string }
}

const keepTryingSettings: Partial<Record<Library, string>> = {
  dogged: '`connection()`',
  tanstack: '`retry: true`',
  rtk: '`retry()` with no limit',
  leo: '`retry: Infinity`',
}

const seed = 20_300_101

export async function measureOutages(browser: Browser, options: Options): Promise<OutageResult[]> {
  const results: OutageResult[] = []
  for (const library of options.libraries.filter((name) => name !== 'floor')) {
    console.error(`outage: ${labelOf(library)}`)
    const { code } = await bundle(
      `import { createPage } from './outage/page'
       import { createSubject } from './subjects/${library}'
       export default createPage(createSubject)`,
      // The virtual clock asks for this module only when it runs in Node.
      { external: ['util'] },
    )
    for (const setting of new Set([undefined, keepTryingSettings[library]])) {
      for (const minutes of outageMinutes) {
        const outcome = await withTab(browser, code, (tab: Tab<OutagePage>) =>
          tab.call('run', minutes * 60_000, setting !== undefined, seed),
        ).catch((error) => ({ problem: problemOf(error) }))
        results.push({ library, setting, minutes, outcome })
      }
    }
  }
  return results
}
