import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import ts from 'typescript'

const printer = ts.createPrinter({ removeComments: true, omitTrailingSemicolon: true })

/** Each entry point's name, with the path of its types. */
function entriesOf(packageRoot: string): [name: string, types: string][] {
  const manifest: { name: string; exports: Record<string, { import?: string }> } = JSON.parse(
    readFileSync(join(packageRoot, 'package.json'), 'utf8'),
  )
  return Object.entries(manifest.exports).flatMap(([subpath, { import: code }]) =>
    code ? [[manifest.name + subpath.slice(1), join(packageRoot, code.replace(/\.js$/, '.d.ts'))]] : [],
  )
}

/** The top-level statements that declare a symbol. */
function statementsOf(symbol: ts.Symbol | undefined, checker: ts.TypeChecker): ts.Node[] {
  const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
  return (target?.declarations ?? [])
    .map((declaration) => (ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration))
    .filter(({ parent }) => parent && ts.isSourceFile(parent))
}

/** Leaves out what changes when a declaration only moves between files. */
function print(statement: ts.Node): string {
  return printer
    .printNode(ts.EmitHint.Unspecified, statement, statement.getSourceFile())
    .replace(/^(export )?(declare )?/, '')
    .replace(/import\(["']\..*?["']\)\./g, '')
}

/**
 * Describes a built package: what each entry exports, then every declaration of the package that those exports
 * reach, since a type that is not exported is still part of the signatures that use it.
 */
export function createApiReport(packageRoot: string): string {
  const entries = entriesOf(packageRoot)
  const program = ts.createProgram(
    entries.map(([, types]) => types),
    { module: ts.ModuleKind.NodeNext, types: [] },
  )
  const checker = program.getTypeChecker()
  const reached = new Map<ts.Node, string>()

  function reach(symbol: ts.Symbol | undefined): void {
    for (const statement of statementsOf(symbol, checker)) {
      const isOurs = resolve(statement.getSourceFile().fileName).startsWith(join(packageRoot, 'dist'))
      if (!symbol || !isOurs || reached.has(statement)) continue
      reached.set(statement, symbol.name)
      followReferences(statement)
    }
  }

  function followReferences(node: ts.Node): void {
    if (ts.isIdentifier(node)) reach(checker.getSymbolAtLocation(node))
    node.forEachChild(followReferences)
  }

  const sections = entries.map(([name, types]) => {
    const file = program.getSourceFile(types)
    const module = file && checker.getSymbolAtLocation(file)
    if (!module) throw new Error(`${name} has no types at ${types}. Build the package first.`)
    const exported = checker.getExportsOfModule(module)
    exported.forEach(reach)
    const items = exported.map((symbol) => `- \`${symbol.name}\``).sort()
    return `## ${name}\n\n${items.join('\n')}`
  })

  // The sort is stable, so overloads keep their order.
  const declarations = [...reached]
    .sort(([, one], [, other]) => one.localeCompare(other, 'en'))
    .map(([statement]) => print(statement))

  return [
    '# Public API',
    'Written by `pnpm api:update` from the built types. `pnpm check:package` fails when they differ from this.',
    ...sections,
    '## Declarations',
    `\`\`\`ts\n${declarations.join('\n\n')}\n\`\`\`\n`,
  ].join('\n\n')
}
