import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { build } from 'esbuild'

const here = (path) => fileURLToPath(new URL(path, import.meta.url))

/** The text of the file with the fault written into it. */
export async function mutate(path, { name, pattern, replacement }) {
  const text = await readFile(path, 'utf8')
  const matches = text.match(new RegExp(pattern, 'g'))?.length ?? 0
  if (matches === 1) return text.replace(pattern, replacement)
  throw new Error(`Cannot break ${name}: ${pattern} matches ${path} ${matches} times. Update mutants.mjs.`)
}

/** Bundles the simulator with a production build of the library in `source`, and imports it. */
export async function loadSimulator(source = here('../../src'), mutant = undefined) {
  const mutatedPath = mutant && join(source, mutant.file)
  const contents = mutant && (await mutate(mutatedPath, mutant))
  let isMutated = false
  const rewrite = ({ path }) => {
    if (path !== mutatedPath) return
    isMutated = true
    return { contents, loader: 'ts' }
  }
  const directory = await mkdtemp(join(tmpdir(), 'dogged-simulator-'))
  const outfile = join(directory, 'simulator.mjs')
  try {
    await build({
      entryPoints: [here('search.ts')],
      outfile,
      bundle: true,
      format: 'esm',
      platform: 'node',
      alias: {
        'dogged-query': join(source, 'index.ts'),
        'dogged-query/outbox': join(source, 'outbox/index.ts'),
        'dogged-query/saving': join(source, 'saving/index.ts'),
        'dogged-query/tabs': join(source, 'tabs/index.ts'),
      },
      nodePaths: [here('../../node_modules')],
      define: { 'process.env.NODE_ENV': '"production"' },
      plugins: [{ name: 'mutant', setup: (bundler) => bundler.onLoad({ filter: /\.ts$/ }, rewrite) }],
    })
    if (mutant && !isMutated) throw new Error(`Cannot break ${mutant.name}: nothing imports ${mutatedPath}.`)
    return await import(pathToFileURL(outfile))
  } finally {
    await rm(directory, { recursive: true })
  }
}
