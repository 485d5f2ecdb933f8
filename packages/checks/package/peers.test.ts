import { copyFileSync, cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, inject, test } from 'vitest'
import { createConsumer, FORMATS, install, runProgram } from '../src/consumer.js'
import { libraryRoot } from '../src/paths.js'
import { run } from '../src/run.js'
import { ENTRIES } from './entries.js'

const COMPILERS = { '5.4': 'typescript-oldest', latest: 'typescript-newest' }

const compile = (app: string, version: string, project: string) =>
  run(app, 'node', `node_modules/${COMPILERS[version]}/bin/tsc`, '--project', project)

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
      'openapi-fetch@0.17',
      'react-error-boundary@5',
      'valibot@1',
      'zod@4',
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
    'restores a saved value beside persist on %s storage, then refreshes it',
    async (kind) => {
      expect(await runProgram(app, 'ESM', 'persisted-query', kind)).toEqual({
        item: '{"state":{"breed":"collie"},"version":0}',
        rehydrated: ['collie', 'idle'],
        restored: ['collie 1'],
        refreshed: ['collie 2'],
        calls: 2,
        complaints: [],
      })
    },
  )

  test.each(['react', 'leo'])(
    'the %s entry suspends, throws to the error boundary, and loads again on a reset',
    async (entry) => {
      expect(await runProgram(app, 'ESM', 'boundary-reset', entry)).toEqual({
        screens: ['Loading', 'Failed: Down 1', 'Loading', 'Failed: Down 2', 'Loading', 'Rex'],
        calls: 3,
      })
    },
  )

  test.each(FORMATS)('has every entry, with all its names, in %s', async (format) => {
    expect(await runProgram(app, format, 'list-exports')).toEqual(ENTRIES)
  })

  test.each(FORMATS)('has no side effect when imported from %s', async (format) => {
    expect(await runProgram(app, format, 'import-effects')).toEqual([])
  })

  test.each(Object.keys(COMPILERS))('type-checks with TypeScript %s', async (version) => {
    // With no skipLibCheck, the package's own declarations are checked too.
    expect(await compile(app, version, 'tsconfig.node.json')).toBe('')
    expect(await compile(app, version, 'tsconfig.bundler.json')).toBe('')
  })

  // Between them, the two sets of peers try each compiler with each format.
  const formats = react === '18' ? FORMATS : FORMATS.toReversed()

  test.each(Object.keys(COMPILERS).map((version, index) => [version, formats[index]]))(
    'an app of fields that registers its state compiles with TypeScript %s, and runs as %s',
    async (version, format) => {
      const folder = `fields-app-${format}`
      const type = format === 'ESM' ? 'module' : 'commonjs'
      cpSync(join(app, 'fields-app'), join(app, folder), { recursive: true })
      writeFileSync(join(app, folder, 'package.json'), JSON.stringify({ type }))
      expect(await compile(app, version, folder)).toBe('')
      expect(await runProgram(app, format, 'fields-app', `${folder}/out`)).toEqual({
        screens: ['Rex', 'max', 'MAX'].map((name) => `[${name} 1@example.com][Bo 2@example.com]`),
        requests: ['GET /dogs/collie', 'GET /owners?ids=1,2', 'PUT /dog/a'],
      })
    },
  )

  test.each(Object.keys(COMPILERS))(
    'a registered error is every error with TypeScript %s',
    async (version) => {
      expect(await compile(app, version, 'own-error')).toBe('')
    },
  )

  test.runIf(react === '18')(
    "passes the library's tests of Suspense and its simulation of the hooks",
    async () => {
      const tests = ['test/react/scheduled', 'test/hook-simulator']
      const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--typecheck.enabled=false', '--maxWorkers=1']
      const report = await run(libraryRoot, 'env', `PEERS_FROM=${app}`, 'node', ...vitest, ...tests)
      expect(report).toMatch(/Tests.*\d+ passed/)
    },
  )
})
