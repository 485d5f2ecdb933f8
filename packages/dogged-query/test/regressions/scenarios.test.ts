// Faults that the simulator has found, and that take its browser and server to show.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { replay } from '../simulator/search.js'

const scenarios = readFileSync(new URL('scenarios.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))

test.each(scenarios)('$title', async ({ setup, steps }) => {
  const { guarantee, report } = await replay({ setup, steps })
  expect(guarantee, report).toBeUndefined()
})
