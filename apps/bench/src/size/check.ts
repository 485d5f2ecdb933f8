import { parseArgs } from 'node:util'
import { sizeEntries } from './entries'
import { features } from './features'
import { measureFeature, measureModules, measureSize } from './measure'

const { values: flags } = parseArgs({ options: { verbose: { type: 'boolean' } } })

function judge(size: number, limit: number): string {
  if (size <= limit) return `ok, ${limit - size} B under ${limit} B`
  process.exitCode = 1
  return `FAIL, ${size - limit} B over ${limit} B`
}

for (const entry of sizeEntries) {
  if (entry.limit === undefined) continue
  const { gzipped, minified } = await measureSize(entry)
  console.log(`${entry.holds}: ${gzipped} B gzipped, ${minified} B minified (${judge(gzipped, entry.limit)})`)
  if (flags.verbose) {
    for (const [path, bytes] of await measureModules(entry)) console.log(`${`${bytes}`.padStart(8)}  ${path}`)
  }
}

for (const feature of features) {
  const { name, added, limit, strays, seams } = await measureFeature(feature)
  console.log(`\`${name}\` adds ${added} B gzipped (${judge(added, limit)})`)
  for (const [path] of strays.filter(([stray]) => !seams?.test(stray))) {
    console.log(`FAIL, ${path} is in a bundle that does not import \`${name}\``)
    process.exitCode = 1
  }
}
