import { defineConfig } from 'vitest/config'

export default defineConfig({
  // These tests run compilers and package managers.
  test: { testTimeout: 600_000, hookTimeout: 600_000, fileParallelism: false },
})
