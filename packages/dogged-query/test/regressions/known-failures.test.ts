// Faults that are not mended. Once one is, move its line to scenarios.jsonl and take it out of docs/guarantees.md.
import { expect, test } from 'vitest'
import { replay } from '../simulator/search.js'
import { readScenarios } from './read-scenarios.js'

const scenarios = readScenarios('known-failures.jsonl')

test.each(scenarios)('not mended: $title', async ({ breaks, setup, steps }) => {
  const { guarantee, report } = await replay({ setup, steps })
  expect(guarantee, report).toBe(breaks)
})
