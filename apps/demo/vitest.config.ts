import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    // The browser tests mostly wait out real backoffs, so a few files share even two cores well.
    maxWorkers: 3,
    projects: [
      { test: { name: 'server', include: ['test/server/*.test.ts'], testTimeout: 30_000 } },
      {
        test: {
          name: 'browser',
          include: ['test/browser/*.test.ts'],
          globalSetup: 'test/browser/build-page.ts',
          testTimeout: 240_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 90_000, interval: 150 } },
        },
      },
    ],
  },
})
