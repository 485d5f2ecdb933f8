import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    // These tests run compilers and package managers.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    maxWorkers: '100%',
    projects: [
      { extends: true, test: { name: 'tools', dir: 'test' } },
      { extends: true, test: { name: 'package', dir: 'package', globalSetup: 'package/pack.ts' } },
      {
        extends: true,
        test: {
          name: 'browser',
          dir: 'browser',
          testTimeout: 240_000,
          expect: { poll: { timeout: 90_000, interval: 100 } },
        },
      },
    ],
  },
})
