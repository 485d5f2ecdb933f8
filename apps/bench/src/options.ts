import { parseArgs } from 'node:util'
import { allLibraries, type Library } from './libraries'

const allSections = ['size', 'speed', 'overheads', 'records', 'outage', 'scale', 'types'] as const
export type Section = (typeof allSections)[number]

export interface Options {
  sections: Section[]
  libraries: Library[]
  rows: number[]
  rounds: number
  profile: boolean
  /** Nothing is left out, so the results can replace the published ones. */
  isFullRun: boolean
}

export const usage = `pnpm bench [${allSections.join('] [')}] [flags]

  --only <names>    some of ${allLibraries.join(',')}
  --rows <counts>   table sizes for speed (default 1000,10000)
  --rounds <count>  samples of each timed figure (default 7)
  --profile         instead of figures, print where dogged-query spends its time in speed, records and scale

With no section, --only, --rows or --profile, the run rewrites docs/benchmarks.md and its chart.`

export function parseOptions(args: string[]): Options {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      only: { type: 'string' },
      rows: { type: 'string' },
      rounds: { type: 'string', default: '7' },
      profile: { type: 'boolean', default: false },
    },
  })
  const rows = (values.rows ?? '1000,10000').split(',').map((text) => countOf('--rows', text))
  return {
    sections: choose('section', positionals, allSections),
    libraries: choose('library', values.only?.split(',') ?? [], allLibraries),
    rows: [...new Set(rows)].sort((left, right) => left - right),
    rounds: countOf('--rounds', values.rounds),
    profile: values.profile,
    isFullRun: positionals.length === 0 && !values.only && !values.rows && !values.profile,
  }
}

/** The chosen names in their usual order, or all of them if none is chosen. */
function choose<Name extends string>(kind: string, chosen: string[], known: readonly Name[]): Name[] {
  const unknown = chosen.find((name) => !known.includes(name as Name))
  if (unknown !== undefined) throw new Error(`Unknown ${kind} "${unknown}". Use ${known.join(', ')}.`)
  return known.filter((name) => chosen.length === 0 || chosen.includes(name))
}

function countOf(flag: string, text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`${flag} takes a whole number above 0, not "${text}".`)
  return Number(text)
}
