import { relative, resolve } from 'node:path'
import ts from 'typescript'
import { entriesOf, OWN_DECLARATIONS, reachFrom } from '../public-api.mjs'

const printer = ts.createPrinter({ newLine: ts.NewLineKind.LineFeed })

/** The names that an import or a re-export lists, if it is one. */
const namesOf = (statement) => statement.importClause?.namedBindings ?? statement.exportClause

function onlyReached(reached) {
  const isKept = (statement) => {
    const names = namesOf(statement)
    // `export {}` is what keeps a declaration file's other names private.
    if (ts.isExportDeclaration(statement) && !names?.elements?.length) return true
    return [statement, statement.importClause, names, ...(names?.elements ?? [])].some((node) =>
      reached.has(node),
    )
  }
  return (context) => {
    const visit = (node) => {
      if (node.parent && ts.isSourceFile(node.parent) && !isKept(node)) return undefined
      if (ts.isImportOrExportSpecifier(node) && !reached.has(node)) return undefined
      if (ts.isTupleTypeNode(node)) return ts.setEmitFlags(node, ts.EmitFlags.SingleLine)
      return ts.visitEachChild(node, visit, context)
    }
    return visit
  }
}

/** Keeps the declarations that the entries lead to, so that the package's types say nothing of the engine. */
export function pruneDeclarations(declarations) {
  const textAt = (path) => declarations.get(relative('dist/esm', path))
  const host = {
    ...ts.createCompilerHost(OWN_DECLARATIONS),
    directoryExists: () => true,
    fileExists: (path) => textAt(path) !== undefined,
    getSourceFile: (path, options) => ts.createSourceFile(path, textAt(path), options, true),
  }
  const paths = [...declarations.keys()].map((name) => resolve('dist/esm', name))
  const program = ts.createProgram(paths, OWN_DECLARATIONS, host)

  const entries = entriesOf(process.cwd()).flatMap(([, types]) => program.getSourceFile(types) ?? [])
  const reached = new Set(
    entries.flatMap((entry) => [...reachFrom(entry, program.getTypeChecker()).reached.keys()]),
  )
  const files = new Set([...entries, ...[...reached].map((node) => node.getSourceFile())])
  const { transformed } = ts.transform([...files], [onlyReached(reached)])
  return transformed.map((file) => [relative('dist/esm', file.fileName), printer.printFile(file)])
}
