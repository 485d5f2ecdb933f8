// Builds dist/esm and dist/cjs, one output module for each source module.
// With --loose, type errors are printed but do not stop the build.
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'
import { emitDeclarations } from './build/declarations.mjs'
import { emitModules } from './build/modules.mjs'
import { syncDirectory } from './build/sync-directory.mjs'

const { values: flags } = parseArgs({ options: { loose: { type: 'boolean' } } })
process.chdir(fileURLToPath(new URL('..', import.meta.url)))

const { sources, declarations, errors } = emitDeclarations()
if (errors) {
  console.error(errors)
  if (!flags.loose) process.exit(1)
}

const files = new Map()
for (const [format, modules] of Object.entries(await emitModules(sources))) {
  for (const [path, text] of [...modules, ...declarations]) files.set(`${format}/${path}`, text)
}
// Bundlers read `sideEffects` from the nearest package.json, so this one repeats it.
files.set('cjs/package.json', `${JSON.stringify({ type: 'commonjs', sideEffects: false }, null, 2)}\n`)

syncDirectory('dist', files)
console.log(`Built ${sources.length} modules as ESM and CJS, with types.`)
