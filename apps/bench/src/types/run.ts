import { join } from 'node:path'
import ts from 'typescript'
import type { Options } from '../options'
import { benchRoot } from '../paths'
import { problemOf, type Series } from '../series'
import { generateApp } from './app'

export interface TypeCheck {
  fields: number
  /** In milliseconds. */
  time: Series
  /** The compiler's count of its own work, which is the same in every run. */
  instantiations: number | undefined
}

const fieldCounts = [50, 500]
const mostRounds = 5

const compilerOptions: ts.CompilerOptions = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  types: [],
}

/** Times the checker alone, on the app's own files. It throws if they have an error. */
export function checkApp(fields: number): { ms: number; instantiations: number } {
  // The files exist only in memory, in a folder from which the packages can be found.
  const files = new Map(
    [...generateApp(fields)].map(([name, text]) => [join(benchRoot, name).replaceAll('\\', '/'), text]),
  )
  const host = ts.createCompilerHost(compilerOptions)
  const { fileExists, readFile } = host
  host.fileExists = (path) => files.has(path) || fileExists(path)
  host.readFile = (path) => files.get(path) ?? readFile(path)
  const program = ts.createProgram([...files.keys()], compilerOptions, host)
  program.getTypeChecker()

  const start = performance.now()
  const errors = [...files.keys()].flatMap((path) =>
    program.getSemanticDiagnostics(program.getSourceFile(path)),
  )
  const ms = performance.now() - start
  if (errors.length > 0) throw new Error(ts.formatDiagnostics(errors.slice(0, 5), host))
  return { ms, instantiations: program.getInstantiationCount() }
}

export function measureTypes(options: Options): TypeCheck[] {
  return fieldCounts.map((fields) => {
    console.error(`types: ${fields} fields`)
    try {
      // Cold code would make the small app look slow, and so the growth look small.
      for (let pass = 0; pass < 3; pass++) checkApp(Math.min(...fieldCounts))
      const checks = Array.from({ length: Math.min(options.rounds, mostRounds) }, () => checkApp(fields))
      return {
        fields,
        time: { samples: checks.map(({ ms }) => ms) },
        instantiations: checks[0]?.instantiations,
      }
    } catch (error) {
      return { fields, time: { samples: [], problem: problemOf(error) }, instantiations: undefined }
    }
  })
}
