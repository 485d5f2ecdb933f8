import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { libraryRoot } from '../src/paths.js'
import { run } from '../src/run.js'

/** Packs the library once, into a directory outside the checkout where the tests also make their apps. */
export default async function pack({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), 'dogged-query-'))
  const tarball = join(scratch, 'dogged-query.tgz')
  await run(libraryRoot, 'pnpm', 'pack', '--out', tarball)
  provide('scratch', scratch)
  provide('tarball', tarball)
  return () => rmSync(scratch, { recursive: true })
}
