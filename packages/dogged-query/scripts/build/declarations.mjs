import { relative } from 'node:path'
import ts from 'typescript'
import { INTERNAL_NAME } from '../internal-name.mjs'

const formatHost = {
  getCanonicalFileName: (name) => name,
  getCurrentDirectory: ts.sys.getCurrentDirectory,
  getNewLine: () => '\n',
}

/** Internal members go by other names in the built code, so its types must not promise them. */
function omitInternalMembers(context) {
  const visit = (node) =>
    (ts.isTypeElement(node) || ts.isClassElement(node)) && INTERNAL_NAME.test(node.name?.text ?? '')
      ? undefined
      : ts.visitEachChild(node, visit, context)
  return visit
}

/** Type-checks the source. Returns its modules, their declarations by output path, and the errors as text. */
export function emitDeclarations() {
  const config = ts.getParsedCommandLineOfConfigFile(
    'tsconfig.json',
    { noEmit: false, declaration: true, emitDeclarationOnly: true, rootDir: 'src', outDir: 'dist' },
    ts.sys,
  )
  const program = ts.createProgram(config.fileNames, config.options)
  const declarations = new Map()
  const collect = (path, text) => declarations.set(relative('dist', path), text)
  const emitted = program.emit(undefined, collect, undefined, true, {
    afterDeclarations: [omitInternalMembers],
  })
  const diagnostics = ts.sortAndDeduplicateDiagnostics([
    ...config.errors,
    ...ts.getPreEmitDiagnostics(program),
    ...emitted.diagnostics,
  ])
  return {
    sources: config.fileNames.filter((name) => !name.endsWith('.d.ts')),
    declarations,
    errors: ts.formatDiagnostics(diagnostics, formatHost),
  }
}
