import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createApiReport } from '../src/api/report.js'
import { apiReportPath, libraryRoot } from '../src/paths.js'

test('the public API is the one on record', () => {
  expect(createApiReport(libraryRoot), 'If the change is meant, run `pnpm api:update`').toBe(
    readFileSync(apiReportPath, 'utf8'),
  )
})

test('the public types show no internal member and no class of the engine', () => {
  const report = createApiReport(libraryRoot)
  // A class is public when an entry exports it.
  const classes = [...report.matchAll(/^(?:abstract )?class (\w+)/gm)].map(([, name]) => name)
  expect(classes.filter((name) => !report.includes(`\n- \`${name}\`\n`))).toEqual([])
  expect(report.match(/\b_[a-z]\w*/g)).toBeNull()
})
