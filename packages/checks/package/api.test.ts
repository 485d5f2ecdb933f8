import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createApiReport } from '../src/api/report.js'
import { apiReportPath, libraryRoot } from '../src/paths.js'

test('the public API is the one on record', () => {
  expect(createApiReport(libraryRoot), 'If the change is meant, run `pnpm api:update`').toBe(
    readFileSync(apiReportPath, 'utf8'),
  )
})
