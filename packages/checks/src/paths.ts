import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const checksRoot: string = fileURLToPath(new URL('..', import.meta.url))
export const repositoryRoot: string = join(checksRoot, '../..')
export const libraryRoot: string = join(repositoryRoot, 'packages/dogged-query')
export const apiReportPath: string = join(libraryRoot, 'api/report.md')
