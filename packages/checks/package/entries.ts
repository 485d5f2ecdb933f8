import { join } from 'node:path'
import { libraryRoot } from '../src/paths.js'

const NAMES = [
  '',
  'react',
  'sse',
  'tabs',
  'outbox',
  'saving',
  'devtools',
  'leo',
  'testing',
  'openapi',
  'trpc',
]

/** The names that an entry's source exports as values. */
async function namesIn(entry: string) {
  return Object.keys(await import(join(libraryRoot, 'src', entry, 'index.ts'))).sort()
}

/** What the `list-exports` program must print. */
export const ENTRIES = Object.fromEntries(
  await Promise.all(NAMES.map(async (entry) => [entry ? `./${entry}` : '.', await namesIn(entry)])),
)
