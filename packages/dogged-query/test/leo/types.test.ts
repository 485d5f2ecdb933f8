import { realpathSync } from 'node:fs'
import ts from 'typescript'
import { describe, expect, test } from 'vitest'

const fromPackage = (path) => realpathSync(new URL(`../../${path}`, import.meta.url))
const THEIRS = fromPackage('node_modules/leo-query/dist/index.d.ts')
const OURS = fromPackage('src/leo/index.ts')
const APP = fromPackage('test/leo/typed-app.tsx')

const { options } = ts.getParsedCommandLineOfConfigFile(fromPackage('tsconfig.json'), {}, ts.sys)
const compile = (files, paths?) => ts.createProgram(files, { ...options, paths })

const errorsIn = (program, file) =>
  ts
    .getPreEmitDiagnostics(program, program.getSourceFile(file))
    .map((diagnostic) => ts.formatDiagnostic(diagnostic, ts.createCompilerHost(options)))

describe.each([
  ['leo-query', THEIRS, OURS],
  ['dogged-query/leo', OURS, THEIRS],
])('%s', (_name, entry, other) => {
  test('compiles an app written for Leo Query, and refuses its mistakes', () => {
    const program = compile([APP], { 'leo-query': [entry] })
    expect([!!program.getSourceFile(entry), !!program.getSourceFile(other)]).toEqual([true, false])
    expect(errorsIn(program, APP)).toEqual([])
  })
})

test('the two export the same values and types', () => {
  const program = compile([THEIRS, OURS])
  const checker = program.getTypeChecker()
  const exportsOf = (file) =>
    checker
      .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
      .map(({ name }) => name)
      .sort()
  expect(exportsOf(THEIRS)).toContain('createStoreContext')
  expect(exportsOf(OURS)).toEqual(exportsOf(THEIRS))
})
