import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'
import { type FORMATS, runProgram } from './consumer.js'
import { findSamples } from './docs/samples.js'
import { repositoryRoot } from './paths.js'

const OUTPUTS = {
  ESM: { file: 'example.mjs', module: ts.ModuleKind.ES2022 },
  CJS: { file: 'example.cjs', module: ts.ModuleKind.CommonJS },
}

/**
 * Runs the first example of README.md through an outage, in an app that has the package, Zustand, React, React DOM
 * and happy-dom. Returns what `consumer/readme-example.cjs` saw.
 */
export function runReadmeExample(app: string, format: (typeof FORMATS)[number]): Promise<unknown> {
  const [example] = findSamples(readFileSync(join(repositoryRoot, 'README.md'), 'utf8'))
  if (!example) throw new Error('README.md has no example')
  const { file, module } = OUTPUTS[format]
  const { outputText } = ts.transpileModule(example.code, {
    fileName: `example.${example.extension}`,
    compilerOptions: { module, target: ts.ScriptTarget.ES2022, jsx: ts.JsxEmit.ReactJSX },
  })
  writeFileSync(join(app, file), outputText)
  return runProgram(app, format, 'readme-example', `./${file}`)
}
