import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { defineConfig, type Plugin } from 'vitest/config'
import { reactCompiler } from './test/react/compiler-plugin.js'

const source = fileURLToPath(new URL('./src', import.meta.url))

/** With `PEERS_FROM` set to an app's folder, the tests get that app's React and Zustand. */
const otherPeers: Plugin = {
  name: 'other-peers',
  enforce: 'pre',
  resolveId(id) {
    const app = process.env.PEERS_FROM
    if (app && /^(react|react-dom|zustand)(\/|$)/.test(id)) return this.resolve(id, join(app, 'package.json'))
  },
}

export default defineConfig({
  plugins: [reactCompiler, otherPeers],
  resolve: {
    // Tests import the public names, as an app does.
    alias: [
      { find: /^dogged-query$/, replacement: `${source}/index.ts` },
      { find: /^dogged-query\/(\w+)$/, replacement: `${source}/$1/index.ts` },
    ],
  },
  oxc: { jsx: { runtime: 'automatic' } },
  test: {
    include: ['test/**/*.test.{ts,tsx}'],
    environment: 'node',
    // Leak tests collect garbage on demand.
    execArgv: ['--expose-gc'],
    // Generous, so that a busy machine fails nothing.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    typecheck: {
      enabled: true,
      include: ['test/**/*.test-d.{ts,tsx}'],
      tsconfig: './tsconfig.type-tests.json',
    },
  },
})
