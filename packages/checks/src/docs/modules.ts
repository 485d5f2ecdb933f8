import { join } from 'node:path'
import ts from 'typescript'
import type { Sample } from './samples.js'

export interface SampleModule {
  path: string
  text: string
  sample: Sample
}

function boundNames(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text]
  return name.elements.flatMap((element) => (ts.isBindingElement(element) ? boundNames(element.name) : []))
}

function importedNames({ name, namedBindings }: ts.ImportClause): string[] {
  const bindings = !namedBindings
    ? []
    : ts.isNamedImports(namedBindings)
      ? namedBindings.elements
      : [namedBindings]
  return [name, ...bindings.map((binding) => binding.name)].flatMap((identifier) => identifier?.text ?? [])
}

function declaredNames(statement: ts.Statement): string[] {
  if (ts.isImportDeclaration(statement))
    return statement.importClause ? importedNames(statement.importClause) : []
  if (ts.isVariableStatement(statement)) {
    return statement.declarationList.declarations.flatMap(({ name }) => boundNames(name))
  }
  const isNamed =
    ts.isFunctionDeclaration(statement) ||
    ts.isClassDeclaration(statement) ||
    ts.isInterfaceDeclaration(statement) ||
    ts.isTypeAliasDeclaration(statement) ||
    ts.isEnumDeclaration(statement)
  return isNamed && statement.name ? [statement.name.text] : []
}

/**
 * Turns the samples of one page into modules under `directory`. Each one imports the top-level names of the
 * samples above it, unless it declares them again. The added lines come last, so line numbers stay true.
 */
export function linkSamples(samples: Sample[], directory: string): SampleModule[] {
  const paths = new Set<string>()
  const declaredIn = new Map<string, string>()
  return samples.map((sample) => {
    // When two samples take one file name, imports get the first.
    let path = join(directory, sample.fileName ?? `sample.${sample.extension}`)
    if (!sample.fileName || paths.has(path)) path = path.replace(/\.tsx?$/, `.${sample.line}$&`)
    paths.add(path)

    const { statements } = ts.createSourceFile(path, sample.code, ts.ScriptTarget.Latest)
    const own = new Set(statements.flatMap(declaredNames))
    const imports = [...declaredIn]
      .filter(([name]) => !own.has(name))
      .map(([name, source]) => `import { shared$${name} as ${name} } from ${JSON.stringify(source)}`)
    const exports = [...own].map((name) => `${name} as shared$${name}`)
    for (const name of own) declaredIn.set(name, path)

    return {
      path,
      sample,
      text: [sample.code, ';', ...imports, `export { ${exports.join(', ')} }`].join('\n'),
    }
  })
}
