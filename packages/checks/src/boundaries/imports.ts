import { cruise, type ICruiseResult } from 'dependency-cruiser'

/** The folders of the library's source, from the foundations up. A folder may import its own row and those before it. */
const ROWS = [
  ['platform', 'retry', 'http'],
  ['ledger'],
  ['store'],
  ['query', 'effect'],
  [
    'batch',
    'connection',
    'events',
    'fields',
    'live',
    'outbox',
    'pages',
    'persist',
    'records',
    'saving',
    'sse',
    'ssr',
    'tabs',
  ],
  ['react', 'devtools', 'leo', 'testing', 'openapi', 'trpc'],
]
const ENTRY_ROW = ROWS.length - 1

/** The files at the top put the main entry together, so they stand between the features and the other entries. */
function rowOf(folder: string): number {
  return folder.includes('.') ? ENTRY_ROW - 0.5 : ROWS.findIndex((row) => row.includes(folder))
}

const folderOf = (path: string): string => path.split('/')[0] as string

/** A way from `start` back to itself, if there is one. */
function circleFrom(start: string, imports: Map<string, Set<string>>): string | undefined {
  // A map visits what is added to it on the way.
  const paths = new Map([...(imports.get(start) ?? [])].map((next) => [next, `${start} -> ${next}`]))
  for (const [folder, path] of paths) {
    if (folder === start) return path
    for (const next of imports.get(folder) ?? []) if (!paths.has(next)) paths.set(next, `${path} -> ${next}`)
  }
}

/** The imports under `source`, types included, that point up the rows, go round between folders or bring React down. */
export async function findBadImports(source: string): Promise<string[]> {
  const { output } = await cruise(['.'], {
    baseDir: source,
    tsPreCompilationDeps: true,
    doNotFollow: 'node_modules',
  })
  const problems: string[] = []
  const imports = new Map<string, Set<string>>()
  for (const { source: file, dependencies } of (output as ICruiseResult).modules) {
    if (!/^\w.*\.tsx?$/.test(file)) continue
    const from = folderOf(file)
    if (rowOf(from) < 0) problems.push(`${from}/ is in no row`)
    for (const { module, resolved, couldNotResolve } of dependencies) {
      if (/^react\b/.test(module) && rowOf(from) < ENTRY_ROW) problems.push(`${file} imports React`)
      if (!module.startsWith('.')) continue
      const to = folderOf(resolved)
      if (couldNotResolve) problems.push(`${file} imports ${module}, which was not found`)
      else if (rowOf(to) > rowOf(from)) problems.push(`${file} imports ${resolved}, which is above it`)
      else if (to !== from) imports.set(from, (imports.get(from) ?? new Set<string>()).add(to))
    }
  }
  const circles = [...imports.keys()].flatMap((folder) => circleFrom(folder, imports) ?? [])
  return [...problems, ...circles.map((circle) => `a circle: ${circle}`)]
}
