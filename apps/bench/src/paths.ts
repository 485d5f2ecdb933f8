import { join } from 'node:path'

export const benchRoot: string = join(import.meta.dirname, '..')
export const repositoryRoot: string = join(benchRoot, '../..')
