import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, inject, test } from 'vitest'
import { createConsumer, FORMATS, install, runProgram } from '../src/consumer.js'

let app: string

beforeAll(async () => {
  app = createConsumer(inject('scratch'))
  await install(app, inject('tarball'), 'zustand@5')
})

async function expectCoreToRun(format, place) {
  const results = await runProgram(app, format, 'core-alone', place)
  expect(results).toEqual({ dogs: ['Rex'], cats: ['Tom'], keys: [expect.any(String), expect.any(String)] })
  expect(results.keys[0]).not.toBe(results.keys[1])
}

test.each(FORMATS)('the core runs from %s with no React, window, document or crypto', async (format) => {
  expect(existsSync(join(app, 'node_modules/react'))).toBe(false)
  await expectCoreToRun(format, 'bare')
})

test.each(['react-native', 'worker', 'plain-http'])('the core runs among %s globals', (place) =>
  expectCoreToRun('ESM', place),
)
