import { relative } from 'node:path'
import ts from 'typescript'
import { INTERNAL_NAME } from '../internal-name.mjs'

const { factory } = ts

const formatHost = {
  getCanonicalFileName: (name) => name,
  getCurrentDirectory: ts.sys.getCurrentDirectory,
  getNewLine: () => '\n',
}

const isInternal = (node) =>
  (ts.isTypeElement(node) || ts.isClassElement(node)) && INTERNAL_NAME.test(node.name?.text ?? '')

/** An interface left with no members would accept any value, so it gets one that only names it. */
function opaque(node) {
  const brand = factory.createPropertySignature(
    [factory.createModifier(ts.SyntaxKind.ReadonlyKeyword)],
    factory.createStringLiteral(`~${node.name.text}`),
    undefined,
    factory.createKeywordTypeNode(ts.SyntaxKind.UnknownKeyword),
  )
  return factory.updateInterfaceDeclaration(node, node.modifiers, node.name, node.typeParameters, undefined, [
    brand,
  ])
}

/** Internal members go by other names in the built code, so its types must not promise them. */
function omitInternalMembers(context) {
  const visit = (node) => {
    if (isInternal(node)) return undefined
    const isEmptied =
      ts.isInterfaceDeclaration(node) &&
      !node.heritageClauses?.length &&
      node.members.length > 0 &&
      node.members.every(isInternal)
    return isEmptied ? opaque(node) : ts.visitEachChild(node, visit, context)
  }
  return visit
}

/** Returns the source's modules and their declarations by output path. Checking types is left to `typecheck`. */
export function emitDeclarations() {
  const config = ts.getParsedCommandLineOfConfigFile(
    'tsconfig.json',
    { noCheck: true, noEmit: false, declaration: true, rootDir: 'src', outDir: 'dist' },
    ts.sys,
  )
  const program = ts.createProgram(config.fileNames, config.options)
  const declarations = new Map()
  const collect = (path, text) => declarations.set(relative('dist', path), text)
  const { diagnostics } = program.emit(undefined, collect, undefined, true, {
    afterDeclarations: [omitInternalMembers],
  })
  const errors = ts.formatDiagnostics([...config.errors, ...diagnostics], formatHost)
  if (errors) throw new Error(errors)
  return { sources: config.fileNames.filter((name) => !name.endsWith('.d.ts')), declarations }
}
