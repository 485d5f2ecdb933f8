import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'
import { entriesOf, OWN_DECLARATIONS, reachFrom } from '../../../dogged-query/scripts/public-api.mjs'

/** Leaves out comments, and what changes when a declaration only moves between files. */
function print(statement: ts.Node): string {
  return statement
    .getText()
    .replace(/^ *\/\*\*[\s\S]*?\*\/\n/gm, '')
    .replace(/^(export )?(declare )?/, '')
    .replace(/import\(["']\..*?["']\)\./g, '')
}

/**
 * Describes a built package. Each entry lists its exports, then the declarations that it is the first to lead to,
 * since a type that is not exported is still part of the signatures that use it.
 */
export function createApiReport(packageRoot: string): string {
  const built = join(packageRoot, 'dist/esm')
  const paths = readdirSync(built, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.d.ts'))
    .map((name) => join(built, name))
  const program = ts.createProgram(paths, OWN_DECLARATIONS)
  const printed = new Set<ts.Node>()

  const sections = entriesOf(packageRoot).map(([name, types]) => {
    const entry = program.getSourceFile(types)
    if (!entry) throw new Error(`${name} has no types at ${types}. Build the package first.`)
    const { exported, reached } = reachFrom(entry, program.getTypeChecker())
    const items = exported.map((symbol) => `- \`${symbol.name}\``).sort()
    // The sort is stable, so overloads keep their order.
    const statements = [...reached]
      .filter(([node, symbol]) => !(symbol.flags & ts.SymbolFlags.Alias) && !printed.has(node))
      .sort(([, one], [, other]) => one.name.localeCompare(other.name, 'en'))
      .map(([node]) => node)
    for (const statement of statements) printed.add(statement)
    return `## ${name}\n\n${items.join('\n')}\n\n\`\`\`ts\n${statements.map(print).join('\n\n')}\n\`\`\``
  })

  return `${[
    '# Public API',
    'Written by `pnpm api:update` from the built types. `pnpm check:package` fails when they differ from this.',
    ...sections,
  ].join('\n\n')}\n`
}
