import { gzipSync } from 'node:zlib'
import { type Bundle, bundle } from '../bundle'
import type { SizeEntry } from './entries'

export interface SizeResult extends SizeEntry {
  minified: number
  gzipped: number
}

const external = ['react', 'react-dom', 'zustand']

export async function measureSize(entry: SizeEntry): Promise<SizeResult> {
  const { code } = await bundle(entry.source, { external })
  return { ...entry, minified: Buffer.byteLength(code), gzipped: gzipSync(code, { level: 9 }).length }
}

/** Minified bytes by source file. They can add up to more than the built package, which is optimised. */
export async function measureModules(entry: SizeEntry): Promise<Bundle['modules']> {
  return (await bundle(entry.source, { external, fromSource: true })).modules
}
