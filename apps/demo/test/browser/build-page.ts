import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'vite'

/**
 * Bundles the page once for all tests, since a fresh profile takes seconds to load it module by module.
 * It is a development build, so React and the library still warn. Each test tells it where its server is.
 */
export default async function buildPage(project) {
  const outDir = await mkdtemp(join(tmpdir(), 'dogged-demo-'))
  await build({
    root: fileURLToPath(new URL('../..', import.meta.url)),
    logLevel: 'error',
    build: { outDir, minify: false },
    define: {
      'process.env.NODE_ENV': '"development"',
      'import.meta.env.API_URL': 'window.serverUrls.api',
      'import.meta.env.CONTROL_URL': 'window.serverUrls.control',
    },
  })
  project.provide('pageDirectory', outDir)
  return () => rm(outDir, { recursive: true })
}
