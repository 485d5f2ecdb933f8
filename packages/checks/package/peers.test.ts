import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, inject, test } from 'vitest'
import { createConsumer, FORMATS, install, runProgram } from '../src/consumer.js'
import { run } from '../src/run.js'

const COMPILERS = { '5.4': 'typescript-oldest', latest: 'typescript-newest' }

describe.concurrent.each([
  { react: '18', zustand: '4.5.0' },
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
      'react-error-boundary@5',
    ]
    await install(app, inject('tarball'), ...packages)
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

  test.each(['sync', 'async'])(
    'restores a value through persist on %s storage, then refreshes it',
    async (kind) => {
      expect(await runProgram(app, 'ESM', 'persisted-query', kind)).toEqual({
        rehydrated: ['collie 1'],
        restored: ['collie 1'],
        refreshed: ['collie 2'],
        calls: 2,
        complaints: [],
      })
    },
  )

  test('suspends, throws to the error boundary, and loads again when that is reset', async () => {
    expect(await runProgram(app, 'ESM', 'boundary-reset')).toEqual({
      screens: ['Loading', 'Failed: Down 1', 'Loading', 'Failed: Down 2', 'Loading', 'Rex'],
      calls: 3,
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
