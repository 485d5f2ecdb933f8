import { writeFileSync } from 'node:fs'
import { apiReportPath, libraryRoot } from '../paths.js'
import { createApiReport } from './report.js'

writeFileSync(apiReportPath, createApiReport(libraryRoot))
console.log(`Wrote ${apiReportPath}`)
