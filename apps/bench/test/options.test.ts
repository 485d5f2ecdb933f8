import { expect, test } from 'vitest'
import { parseOptions } from '../src/options'

test('flags choose the sections, libraries, sizes and rounds', () => {
  expect(parseOptions('speed --only floor,dogged --rows 10000 --rounds 3'.split(' '))).toMatchObject({
    sections: ['speed'],
    libraries: ['dogged', 'floor'],
    rows: [10_000],
    rounds: 3,
  })
})

test('only a run that leaves nothing out replaces the published figures', () => {
  const runs = [[], ['size'], ['--only', 'swr'], ['--rows', '10'], ['--profile']]
  expect(runs.map((args) => parseOptions(args).isFullRun)).toEqual([true, false, false, false, false])
})

test.each([
  [['sped'], 'Unknown section "sped"'],
  [['--only', 'apollo'], 'Unknown library "apollo"'],
  [['--rows', '1e3'], '--rows takes a whole number'],
  [['--rounds', '0'], '--rounds takes a whole number'],
])('%j is refused by name', (args, message) => {
  expect(() => parseOptions(args)).toThrow(message)
})
