import { join, resolve, sep } from 'node:path'
import ts from 'typescript'
import { checksRoot } from '../paths.js'
import { linkSamples } from './modules.js'
import { findSamples } from './samples.js'

export interface Page {
  name: string
  markdown: string
  /** Files that test its samples and are too long to print. They are checked and run as if they lay beside those. */
  companions?: [fileName: string, code: string][]
}

export interface Outcome {
  sampleCount: number
  /** Each as `page:line: message`. */
  errors: string[]
}

/** What a new strict app has. */
const OPTIONS: ts.CompilerOptions = {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  lib: ['lib.es2023.d.ts', 'lib.dom.d.ts', 'lib.dom.iterable.d.ts', 'lib.dom.asynciterable.d.ts'],
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  jsx: ts.JsxEmit.ReactJSX,
  types: ['node'],
  typeRoots: [join(checksRoot, 'node_modules/@types')],
  allowImportingTsExtensions: true,
  skipLibCheck: true,
  noEmit: true,
}

type ParsedFiles = Map<string, ts.SourceFile | undefined>

function hostWith(files: Map<string, { text: string }>, parsed: ParsedFiles): ts.CompilerHost {
  const host = ts.createCompilerHost(OPTIONS)
  const paths = [...files.keys()]
  const parse = host.getSourceFile
  host.getSourceFile = (path, ...rest) => {
    if (!parsed.has(path)) parsed.set(path, parse(path, ...rest))
    return parsed.get(path)
  }
  host.fileExists = (path) => files.has(resolve(path)) || ts.sys.fileExists(path)
  host.readFile = (path) => files.get(resolve(path))?.text ?? ts.sys.readFile(path)
  host.directoryExists = (directory) =>
    ts.sys.directoryExists(directory) || paths.some((path) => path.startsWith(resolve(directory) + sep))
  return host
}

function typeCheckPage(
  { name, markdown, companions = [] }: Page,
  directory: string,
  parsed: ParsedFiles,
): Outcome {
  const modules = linkSamples(findSamples(markdown), directory)
  if (modules.length === 0) return { sampleCount: 0, errors: [] }
  const files = new Map(modules.map((module) => [module.path, module]))
  const texts = new Map<string, { text: string }>(files)
  for (const [fileName, text] of companions) texts.set(join(directory, fileName), { text })
  const program = ts.createProgram([...texts.keys()], OPTIONS, hostWith(texts, parsed))

  const errors = ts.getPreEmitDiagnostics(program).map(({ file, start = 0, messageText }) => {
    const message = ts.flattenDiagnosticMessageText(messageText, '\n')
    if (!file) return message
    const { line } = file.getLineAndCharacterOfPosition(start)
    const module = files.get(resolve(file.fileName))
    return `${module ? name : file.fileName}:${line + (module?.sample.line ?? 1)}: ${message}`
  })
  return { sampleCount: modules.length, errors }
}

/**
 * Type-checks the samples of each page against the built package. Each page is a program of its own, because
 * augmenting `Register` changes the types of a whole program.
 */
export function typeCheckPages(pages: Page[]): Outcome {
  const parsed: ParsedFiles = new Map()
  // The modules exist in memory only. Their paths lie in this package so that its dependencies resolve.
  const outcomes = pages.map((page, index) => typeCheckPage(page, join(checksRoot, `page-${index}`), parsed))
  return {
    sampleCount: outcomes.reduce((sum, { sampleCount }) => sum + sampleCount, 0),
    errors: outcomes.flatMap(({ errors }) => errors),
  }
}
