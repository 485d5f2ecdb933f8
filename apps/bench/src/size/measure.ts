import { gzipSync } from 'node:zlib'
import { type Bundle, bundle } from '../bundle'
import type { SizeEntry } from './entries'
import { appWithout, baseApp, type Feature } from './features'

export interface SizeResult extends SizeEntry {
  minified: number
  gzipped: number
}

const external = ['react', 'react-dom', 'zustand']

const gzippedSize = (code: string): number => gzipSync(code, { level: 9 }).length

export async function measureSize(entry: SizeEntry): Promise<SizeResult> {
  const { code } = await bundle(entry.source, { external })
  return { ...entry, minified: Buffer.byteLength(code), gzipped: gzippedSize(code) }
}

/** Minified bytes by source file. They can add up to more than the built package, which is optimised. */
export async function measureModules(entry: SizeEntry): Promise<Bundle['modules']> {
  return (await bundle(entry.source, { external, fromSource: true })).modules
}

export interface FeatureResult extends Feature {
  /** The gzipped bytes that importing it adds. */
  added: number
  /** Its files in a bundle that does not import it, with their minified bytes. */
  strays: Bundle['modules']
}

export async function measureFeature(feature: Feature): Promise<FeatureResult> {
  const sizeOf = async (source: string): Promise<number> =>
    gzippedSize((await bundle(source, { external })).code)
  const added =
    (await sizeOf(`${baseApp}\nexport { ${feature.name} } from '${feature.from}'`)) - (await sizeOf(baseApp))
  const { modules } = await bundle(appWithout(feature), { external })
  return {
    ...feature,
    added,
    strays: modules.filter(([path]) => feature.files.test(path.replace(/.*\/dist\//, '/'))),
  }
}
