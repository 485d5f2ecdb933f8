import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'

/**
 * Each entry point's name, with the path of its types.
 * @param {string} packageRoot
 * @returns {[name: string, types: string][]}
 */
export function entriesOf(packageRoot) {
  const manifest = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'))
  return Object.entries(manifest.exports).flatMap(([subpath, { import: code }]) =>
    code ? [[manifest.name + subpath.slice(1), join(packageRoot, code.replace(/\.js$/, '.d.ts'))]] : [],
  )
}

/** Options for a program of the package's own declarations: names from anywhere else stay unresolved. */
export const OWN_DECLARATIONS = { noLib: true, noResolve: true, types: [], module: ts.ModuleKind.Preserve }

/**
 * What an entry exports, and every top-level declaration, import and re-export that those exports lead to.
 * @param {ts.SourceFile} entry
 * @param {ts.TypeChecker} checker
 * @returns {{ exported: ts.Symbol[], reached: Map<ts.Node, ts.Symbol> }}
 */
export function reachFrom(entry, checker) {
  const reached = new Map()

  function reach(symbol) {
    for (const declaration of symbol?.declarations ?? []) {
      const node = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration
      const isAlias = symbol.flags & ts.SymbolFlags.Alias
      if (reached.has(node) || !(isAlias || node.parent?.kind === ts.SyntaxKind.SourceFile)) continue
      reached.set(node, symbol)
      if (isAlias) reach(checker.getImmediateAliasedSymbol(symbol))
      else followReferences(node)
    }
  }

  function followReferences(node) {
    if (ts.isIdentifier(node)) reach(checker.getSymbolAtLocation(node))
    node.forEachChild(followReferences)
  }

  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(entry))
  exported.forEach(reach)
  return { exported, reached }
}
