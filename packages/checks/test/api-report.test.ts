import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createApiReport } from '../src/api/report.js'

const index = "export { walk } from './walk.js'"
const walk = 'interface Route { miles: number }\nexport declare function walk(route: Route): void\nexport {}'

function reportOf(modules) {
  const root = mkdtempSync(join(tmpdir(), 'api-report-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  mkdirSync(join(root, 'dist/esm'), { recursive: true })
  const manifest = { name: 'walks', type: 'module', exports: { '.': { import: './dist/esm/index.js' } } }
  writeFileSync(join(root, 'package.json'), JSON.stringify(manifest))
  for (const [name, text] of Object.entries(modules)) writeFileSync(join(root, `dist/esm/${name}.d.ts`), text)
  return createApiReport(root)
}

test('the report lists the exports and the types they reach, exported or not', () => {
  const report = reportOf({ index, walk })
  expect(report).toContain('## walks\n\n- `walk`\n')
  expect(report).toContain('function walk(route: Route): void')
  expect(report).toContain('miles: number')
})

test('comments, unreachable declarations and moves between files leave the report as it is', () => {
  const rearranged = reportOf({
    index,
    route: '/** How far. */\nexport interface Route { miles: number }\nexport declare const unused: 1',
    walk: "export declare function walk(route: import('./route.js').Route): void",
  })
  expect(rearranged).toBe(reportOf({ index, walk }))
})
