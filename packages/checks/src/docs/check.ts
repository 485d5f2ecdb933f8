// Type-checks the code samples of the pages named as arguments, or else of the whole manual, checks their
// links, and runs their tests.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { checksRoot, repositoryRoot } from '../paths.js'
import { brokenLinks } from './links.js'
import { runSampleTests } from './run-tests.js'
import { typeCheckPages } from './type-check.js'

function wholeManual(): string[] {
  const docs = readdirSync(join(repositoryRoot, 'docs'), { recursive: true, encoding: 'utf8' })
  return [
    'README.md',
    'CHANGELOG.md',
    'CONTRIBUTING.md',
    'packages/dogged-query/README.md',
    ...docs.filter((name) => name.endsWith('.md')).map((name) => join('docs', name)),
  ]
}

function companionsOf(page: string): [fileName: string, code: string][] {
  const folder = join(checksRoot, 'page-tests', basename(page, '.md'))
  const fileNames = existsSync(folder) ? readdirSync(folder) : []
  return fileNames.map((fileName) => [fileName, readFileSync(join(folder, fileName), 'utf8')])
}

const named = process.argv.slice(2)
const pages = (named.length > 0 ? named : wholeManual()).map((name) => ({
  name,
  markdown: readFileSync(resolve(repositoryRoot, name), 'utf8'),
  companions: companionsOf(name),
}))
const { sampleCount, errors } = typeCheckPages(pages)

for (const error of errors) console.error(error)
console.log(`Type-checked ${sampleCount} samples in ${pages.length} pages: ${errors.length} errors.`)
const broken = pages.flatMap((page) => brokenLinks(page, repositoryRoot))
for (const link of broken) console.error(link)
console.log(`Broken links: ${broken.length}.`)
const testsPassed = runSampleTests(pages)
if (errors.length > 0 || broken.length > 0 || !testsPassed) process.exitCode = 1
