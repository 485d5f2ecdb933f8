import { relative } from 'node:path'
import { build } from 'esbuild'
import { INTERNAL_NAME } from '../internal-name.mjs'

const CLIENT_ENTRIES = ['src/react/index.ts', 'src/devtools/index.ts']

const common = {
  // "neutral" leaves process.env.NODE_ENV for the app's bundler.
  platform: 'neutral',
  target: 'es2022',
  mangleProps: INTERNAL_NAME,
  mangleQuoted: true,
  write: false,
}

/** Picks short names with the whole library in view, so that none clashes with a name any module keeps. */
async function chooseShortNames(sources) {
  const contents = sources.map((path, index) => `export * as module${index} from ${JSON.stringify(path)}`)
  const { mangleCache } = await build({
    ...common,
    stdin: { contents: contents.join('\n'), resolveDir: '.' },
    bundle: true,
    packages: 'external',
    // This has them made of the commonest letters, which compress best.
    minify: true,
    mangleCache: {},
  })
  return mangleCache
}

/** Server components may import any module that is not marked, and so the whole main entry. */
function isClientModule({ entryPoint, imports }) {
  return CLIENT_ENTRIES.includes(entryPoint) || imports.some(({ path }) => /^react(\/|$)/.test(path))
}

async function transpile(sources, format, mangleCache) {
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: sources,
    outbase: 'src',
    outdir: 'dist',
    format,
    mangleCache,
    metafile: true,
  })
  return outputFiles.map(({ path, text }) => {
    const name = relative('dist', path).replaceAll('\\', '/')
    const needsBanner = isClientModule(metafile.outputs[`dist/${name}`]) && !text.includes('"use client";')
    return [name, needsBanner ? `"use client";\n${text}` : text]
  })
}

/** Returns `[path, code]` pairs for each format. Modules stay apart, so entries share them and unused ones drop. */
export async function emitModules(sources) {
  const shortNames = await chooseShortNames(sources)
  return {
    esm: await transpile(sources, 'esm', shortNames),
    cjs: await transpile(sources, 'cjs', shortNames),
  }
}
