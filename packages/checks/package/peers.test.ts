import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, inject, test } from 'vitest'
import { createConsumer, FORMATS, runProgram } from '../src/consumer.js'
import { run } from '../src/run.js'

const COMPILERS = { '5.4': 'typescript-oldest', latest: 'typescript-newest' }

describe.each([
  { react: '18', zustand: '4.5' },
  { react: '19', zustand: '5' },
])('the tarball, installed beside React $react and Zustand $zustand', ({ react, zustand }) => {
  let app: string

  beforeAll(async () => {
    app = createConsumer(inject('scratch'))
    const packages = [
      ...['react', 'react-dom', '@types/react'].map((name) => `${name}@${react}`),
      ...Object.entries(COMPILERS).map(([version, alias]) => `${alias}@npm:typescript@${version}`),
      `zustand@${zustand}`,
      'happy-dom@21',
    ]
    await run(app, 'npm', 'install', '--no-audit', '--no-fund', inject('tarball'), ...packages)
    for (const name of ['typed.mts', 'typed.cts']) copyFileSync(join(app, 'typed.ts'), join(app, name))
  })

  test.each(FORMATS)('retries a query from %s, with and without the hook', async (format) => {
    expect(await runProgram(app, format, 'retrying-query')).toEqual({
      react: expect.stringMatching(`^${react}\\.`),
      loaded: ['Rex'],
      shown: 'Rex',
      calls: { '/direct': 3, '/hooked': 3 },
    })
  })

  test('exports the same names from ESM and CJS', async () => {
    const names = await runProgram(app, 'ESM', 'list-exports')
    expect(names).toMatchObject({ './sse': ['serverEvents'] })
    expect(await runProgram(app, 'CJS', 'list-exports')).toEqual(names)
  })

  test.each(FORMATS)('has no side effect when imported from %s', async (format) => {
    expect(await runProgram(app, format, 'import-effects')).toEqual([])
  })

  test.each(Object.keys(COMPILERS))('type-checks with TypeScript %s', async (version) => {
    // With no skipLibCheck, the package's own declarations are checked too.
    const tsc = `node_modules/${COMPILERS[version]}/bin/tsc`
    expect(await run(app, 'node', tsc, '--project', 'tsconfig.node.json')).toBe('')
    expect(await run(app, 'node', tsc, '--project', 'tsconfig.bundler.json')).toBe('')
  })
})
