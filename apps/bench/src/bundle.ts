import { join } from 'node:path'
import { build } from 'esbuild'
import { benchRoot, repositoryRoot } from './paths'

export interface BundleOptions {
  /** Packages to leave out, with their subpaths. */
  external?: string[]
  /** Default `true`. */
  minify?: boolean
  /** Takes dogged-query from its source instead of its build, to keep its file and function names. */
  fromSource?: boolean
}

export interface Bundle {
  code: string
  /** The bytes of `code` that came from each file, largest first. */
  modules: [path: string, bytes: number][]
}

/** Makes a production build of `entry`, a module whose imports start from `src/`. */
export async function bundle(entry: string, options: BundleOptions = {}): Promise<Bundle> {
  const { external = [], minify = true, fromSource = false } = options
  const alias: Record<string, string> = fromSource ? { 'dogged-query': './packages/dogged-query/src' } : {}
  const { outputFiles, metafile } = await build({
    stdin: { contents: entry, resolveDir: join(benchRoot, 'src') },
    absWorkingDir: repositoryRoot,
    alias,
    define: { 'process.env.NODE_ENV': '"production"' },
    bundle: true,
    format: 'esm',
    target: 'es2022',
    legalComments: 'none',
    logLevel: 'silent',
    metafile: true,
    write: false,
    external,
    minify,
  })
  const modules = Object.values(metafile.outputs)
    .flatMap((output) => Object.entries(output.inputs))
    .map(([path, input]): [string, number] => [path, input.bytesInOutput])
    .filter(([, bytes]) => bytes > 0)
    .sort((left, right) => right[1] - left[1])
  return { code: outputFiles.map((file) => file.text).join(''), modules }
}
