// Faults that are not mended. Once one is, move its line to scenarios.jsonl and take it out of docs/guarantees.md.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { replay } from '../simulator/search.js'

const lines = readFileSync(new URL('known-failures.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')

test.each(lines.map((line) => JSON.parse(line)))('not mended: $title', async ({ breaks, setup, steps }) => {
  const { guarantee, report } = await replay({ setup, steps })
  expect(guarantee, report).toBe(breaks)
})
