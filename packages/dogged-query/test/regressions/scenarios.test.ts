// Faults that the simulator has found, and that take its browser and server to show.
import { expect, test } from 'vitest'
import { replay } from '../simulator/search.js'
import { readScenarios } from './read-scenarios.js'

const scenarios = readScenarios('scenarios.jsonl')

test.each(scenarios)('$title', async ({ setup, steps }) => {
  const { guarantee, report } = await replay({ setup, steps })
  expect(guarantee, report).toBeUndefined()
})
