import type { Browser } from 'playwright-core'
import { launchChromium } from './browser/chromium'
import { type Options, parseOptions, type Section, usage } from './options'
import { measureOutages } from './outage/run'
import { measureOverheads } from './overheads/run'
import { measureRecordRatios, measureRecords, profileRecords } from './records/run'
import { publish } from './report/publish'
import { blocksOf, targetTable } from './report/tables'
import type { Results } from './results'
import { measureScale, profileScale } from './scale/run'
import { sizeEntries } from './size/entries'
import { features } from './size/features'
import { measureFeature, measureSize } from './size/measure'
import { measureSpeed, profileSpeed } from './speed/run'
import { measureTypes } from './types/run'

function readOptions(): Options {
  try {
    return parseOptions(process.argv.slice(2))
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${usage}`)
    process.exit(2)
  }
}

async function measure(browser: Browser, options: Options): Promise<void> {
  const wants = (section: Section): boolean => options.sections.includes(section)
  const wantsOurs = (section: Section): boolean => wants(section) && options.libraries.includes('dogged')
  const bundles = sizeEntries.filter(({ library }) => options.libraries.includes(library))
  const results: Results = {
    size: wants('size') ? await Promise.all(bundles.map(measureSize)) : [],
    features: wantsOurs('size') ? await Promise.all(features.map(measureFeature)) : [],
    speed: wants('speed') ? await measureSpeed(browser, options) : [],
    overheads: wantsOurs('overheads') ? await measureOverheads(browser, options) : undefined,
    records: wants('records') ? await measureRecords(browser, options) : [],
    recordRatios: wantsOurs('records') ? await measureRecordRatios(browser, options) : [],
    outage: wants('outage') ? await measureOutages(browser, options) : [],
    scale: wantsOurs('scale') ? await measureScale(browser, options) : undefined,
    types: wantsOurs('types') ? measureTypes(options) : [],
  }
  for (const [name, block] of Object.entries({ ...blocksOf(results), targets: targetTable(results) })) {
    if (block) console.log(`\n## ${name}\n\n${block}`)
  }
  if (options.isFullRun) {
    await publish(results, browser.version())
    console.log('\nRewrote docs/benchmarks.md and docs/images/bench.svg.')
  }
}

async function profile(browser: Browser, options: Options): Promise<void> {
  if (options.sections.includes('speed')) await profileSpeed(browser, options)
  if (options.sections.includes('records')) await profileRecords(browser)
  if (options.sections.includes('scale')) await profileScale(browser)
}

const options = readOptions()
const browser = await launchChromium()
try {
  await (options.profile ? profile : measure)(browser, options)
} finally {
  await browser.close()
}
