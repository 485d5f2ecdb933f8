import { readFile } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { loadSimulator, mutate } from './load.mjs'
import { MUTANTS } from './mutants.mjs'
import { printScenario } from './scenario.js'
import { replay, search } from './search.js'

test.each([1, 2, 3])(
  'every guarantee holds in 100 random sequences of seed %i',
  { timeout: 120_000 },
  async (seed) => {
    const { clean, failure } = await search(seed, 100)
    if (failure) expect.fail(failure.report)
    expect(clean).toBe(100)
  },
)

test('a printed scenario plays out the same way each time', async () => {
  const scenario = JSON.parse(
    printScenario({
      setup: { connection: 'turns', watched: true, persist: 'async', storageLatency: 4 },
      steps: [
        ['wait', 100],
        ['write', 'enqueue', 'item0'],
        ['server', 'down'],
        ['wait', 5000],
        ['reload', 'crash'],
      ],
    }),
  )
  const { report } = await replay(scenario)
  expect(report).toContain('tab 2 runs the onSuccess of write 1')
  expect((await replay(scenario)).report).toBe(report)
})

test('a mutant whose pattern is no longer in the source is refused', async () => {
  const stale = { ...MUTANTS[0], pattern: /no such code/ }
  await expect(loadSimulator(undefined, stale)).rejects.toThrow(/matches .*run\.ts 0 times/)
})

test.each(MUTANTS)('the source still has the place at which to break $name', async (mutant) => {
  const path = fileURLToPath(new URL(`../../src/${mutant.file}`, import.meta.url))
  expect(await mutate(path, mutant)).not.toBe(await readFile(path, 'utf8'))
})
