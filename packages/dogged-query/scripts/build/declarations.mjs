import { relative } from 'node:path'
import ts from 'typescript'

const formatHost = {
  getCanonicalFileName: (name) => name,
  getCurrentDirectory: ts.sys.getCurrentDirectory,
  getNewLine: () => '\n',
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
  const emitted = program.emit(undefined, (path, text) => declarations.set(relative('dist', path), text))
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
