// Type-checks the code samples of the pages named as arguments, or else of the whole manual, and runs their tests.
import { readdirSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { repositoryRoot } from '../paths.js'
import { runSampleTests } from './run-tests.js'
import { typeCheckPages } from './type-check.js'

function wholeManual(): string[] {
  const docs = readdirSync(join(repositoryRoot, 'docs'), { recursive: true, encoding: 'utf8' })
  return [
    'README.md',
    'CONTRIBUTING.md',
    'packages/dogged-query/README.md',
    ...docs.filter((name) => name.endsWith('.md')).map((name) => join('docs', name)),
  ]
}

const named = process.argv.slice(2)
const pages = (named.length > 0 ? named : wholeManual()).map((name) => ({
  name,
  markdown: readFileSync(resolve(repositoryRoot, name), 'utf8'),
}))
const { sampleCount, errors } = typeCheckPages(pages)

for (const error of errors) console.error(error)
console.log(`Type-checked ${sampleCount} samples in ${pages.length} pages: ${errors.length} errors.`)
const testsPassed = runSampleTests(pages)
if (errors.length > 0 || !testsPassed) process.exitCode = 1
