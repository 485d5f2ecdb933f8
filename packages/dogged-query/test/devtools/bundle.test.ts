import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { expect, test } from 'vitest'

async function devtoolsBytes(contents) {
  const { metafile } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL('../../src', import.meta.url)) },
    bundle: true,
    packages: 'external',
    format: 'esm',
    metafile: true,
    write: false,
  })
  return Object.entries(Object.values(metafile.outputs)[0].inputs)
    .filter(([path]) => path.includes('devtools/'))
    .reduce((sum, [, { bytesInOutput }]) => sum + bytesInOutput, 0)
}

test('a bundle holds the devtools only if it uses them', async () => {
  const library = ['.', 'react', 'sse', 'tabs', 'outbox']
    .map((entry) => `export * from './${entry}/index.ts'`)
    .join('\n')
  const imported = `${library}\nimport { QueryDevtools } from './devtools/index.ts'`
  expect(await devtoolsBytes(library)).toBe(0)
  expect(await devtoolsBytes(`${imported}\nexport const panel = false && QueryDevtools`)).toBe(0)
  expect(await devtoolsBytes(`${imported}\nexport const panel = QueryDevtools`)).toBeGreaterThan(0)
})
