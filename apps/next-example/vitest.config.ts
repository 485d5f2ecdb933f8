import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Generous, so that a busy machine fails nothing.
  test: { dir: 'test', testTimeout: 120_000, hookTimeout: 120_000, fileParallelism: false },
})
