import { mkdir, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { repositoryRoot } from '../paths'
import type { Results } from '../results'
import { drawChart } from './chart'
import { comparisonsOf } from './comparisons'
import { environmentList } from './environment'
import { blocksOf } from './tables'

/** Rewrites the figures of the docs page, and its chart. */
export async function publish(results: Results, chromiumVersion: string): Promise<void> {
  const docs = join(repositoryRoot, 'docs')
  const page = join(docs, 'benchmarks.md')
  const blocks = blocksOf(results)
  const text = replaceBlocks(await readFile(page, 'utf8'), {
    ...blocks,
    'peer-wins': blocks['peer-wins'] || 'No peer beats dogged-query in any figure on this page.',
    environment: environmentList(chromiumVersion),
  })
  await mkdir(join(docs, 'images'), { recursive: true })
  await writeFile(join(docs, 'images/bench.svg'), drawChart(comparisonsOf(results)))
  await writeFile(page, text)
}

/** Puts each block between `<!-- name -->` and `<!-- /name -->`, and leaves the rest as it is. */
export function replaceBlocks(page: string, blocks: Record<string, string>): string {
  return Object.entries(blocks).reduce((text, [name, block]) => {
    const open = `<!-- ${name} -->`
    const close = `<!-- /${name} -->`
    const start = text.indexOf(open)
    const end = text.indexOf(close, start)
    if (start < 0 || end < 0) throw new Error(`The page needs ${open} followed by ${close}.`)
    return `${text.slice(0, start)}${open}\n\n${block}\n\n${text.slice(end)}`
  }, page)
}
