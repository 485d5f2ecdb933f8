import { parseArgs } from 'node:util'
import { sizeEntries } from './entries'
import { measureModules, measureSize } from './measure'

const { values: flags } = parseArgs({ options: { verbose: { type: 'boolean' } } })

for (const entry of sizeEntries) {
  if (entry.limit === undefined) continue
  const { gzipped, minified } = await measureSize(entry)
  const spare = entry.limit - gzipped
  const verdict = spare < 0 ? `FAIL, ${-spare} B over` : `ok, ${spare} B under`
  console.log(`${entry.holds}: ${gzipped} B gzipped, ${minified} B minified (${verdict} ${entry.limit} B)`)
  if (spare < 0) process.exitCode = 1
  if (flags.verbose) {
    for (const [path, bytes] of await measureModules(entry)) console.log(`${`${bytes}`.padStart(8)}  ${path}`)
  }
}
