// Builds dist/esm and dist/cjs, one output module for each source module.
import { fileURLToPath } from 'node:url'
import { emitDeclarations } from './build/declarations.mjs'
import { emitModules } from './build/modules.mjs'
import { pruneDeclarations } from './build/prune-declarations.mjs'
import { syncDirectory } from './build/sync-directory.mjs'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))

const { sources, declarations } = emitDeclarations()
const types = pruneDeclarations(declarations)

const files = new Map()
for (const [format, modules] of Object.entries(await emitModules(sources))) {
  for (const [path, text] of [...modules, ...types]) files.set(`${format}/${path}`, text)
}
// Bundlers read `sideEffects` from the nearest package.json, so this one repeats it.
files.set('cjs/package.json', `${JSON.stringify({ type: 'commonjs', sideEffects: false }, null, 2)}\n`)

syncDirectory('dist', files)
console.log(`Built ${sources.length} modules as ESM and CJS, with types.`)
