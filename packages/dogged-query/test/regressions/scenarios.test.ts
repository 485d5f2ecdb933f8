// Faults that the simulator has found, and that take its browser and server to show.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { replay } from '../simulator/search.js'

const lines = readFileSync(new URL('scenarios.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')

test.each(lines.map((line) => JSON.parse(line)))('$title', async ({ setup, steps }) => {
  const { guarantee, report } = await replay({ setup, steps })
  expect(guarantee, report).toBeUndefined()
})
