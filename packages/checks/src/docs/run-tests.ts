import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { checksRoot } from '../paths.js'
import { findSamples } from './samples.js'
import type { Page } from './type-check.js'

const TEST_FILE = /\.test\.tsx?$/
const TSCONFIG = JSON.stringify({ compilerOptions: { jsx: 'react-jsx' } })

/** The samples that name their file and the companions, by path, of the pages that have a test among them. */
function testProjectFiles(pages: Page[]): [path: string, code: string][] {
  return pages.flatMap(({ name, markdown, companions = [] }) => {
    const named = findSamples(markdown).flatMap(({ fileName, code }): [string, string][] =>
      fileName ? [[fileName, code]] : [],
    )
    const folder = name.replace(/\W+/g, '-')
    const files = [...named, ...companions].map(([path, code]): [string, string] => [
      join(folder, path),
      code,
    ])
    return files.some(([path]) => TEST_FILE.test(path)) ? files : []
  })
}

/** Runs the samples named `*.test.ts` or `*.test.tsx` with Vitest, exactly as printed. Gives whether all passed. */
export function runSampleTests(pages: Page[]): boolean {
  const files = testProjectFiles(pages)
  if (files.length === 0) return true
  const project = mkdtempSync(join(tmpdir(), 'dogged-query-docs-'))
  try {
    symlinkSync(join(checksRoot, 'node_modules'), join(project, 'node_modules'), 'junction')
    writeFileSync(join(project, 'tsconfig.json'), TSCONFIG)
    for (const [path, code] of files) {
      mkdirSync(dirname(join(project, path)), { recursive: true })
      writeFileSync(join(project, path), code)
    }
    const vitest = join(checksRoot, 'node_modules/vitest/vitest.mjs')
    const flags = ['--no-cache', '--testTimeout=60000']
    return (
      spawnSync(process.execPath, [vitest, 'run', ...flags], { cwd: project, stdio: 'inherit' }).status === 0
    )
  } finally {
    rmSync(project, { recursive: true })
  }
}
