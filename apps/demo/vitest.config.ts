import { defineConfig } from 'vitest/config'

const inBrowser = {
  globalSetup: 'test/browser/build-page.ts',
  testTimeout: 240_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 90_000, interval: 150 } },
}

export default defineConfig({
  test: {
    // The browser tests mostly wait out real backoffs, so a few files share even two cores well.
    maxWorkers: 3,
    projects: [
      { test: { name: 'server', include: ['test/server/*.test.ts'], testTimeout: 30_000 } },
      { test: { ...inBrowser, name: 'chromium', include: ['test/browser/*.test.ts'] } },
      {
        test: {
          ...inBrowser,
          name: 'firefox',
          // What rests on the browser itself: its network errors, storage, locks and channels.
          include: ['test/browser/{arrivals,outages,outbox,tabs}.test.ts'],
          provide: { isFirefox: true },
        },
      },
    ],
  },
})
