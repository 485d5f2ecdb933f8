import type { Stage } from './model/globals.js'
import type { Scenario, Step } from './scenario.js'
import { DEFAULT_SETUP, SETUPS } from './setup.js'
import { simulate, type Violation } from './simulation.js'

/** A kind of violation. */
export interface Sought {
  guarantee: string
  detail?: RegExp
}

export const matches = (violation: Violation | undefined, { guarantee, detail = /./ }: Sought) =>
  violation?.guarantee === guarantee && detail.test(violation.detail)

/** The scenario with fewer steps or choices, or with a race as its two steps. The boldest come first. */
function* simplifications({ setup, steps }: Scenario): Generator<Scenario> {
  for (let count = steps.length; count > 0; count >>= 1) {
    for (let start = steps.length - count; start >= 0; start -= count) {
      yield { setup, steps: steps.toSpliced(start, count) }
    }
  }
  for (const [name, value] of Object.entries(DEFAULT_SETUP)) {
    if (name !== 'queries' && `${setup[name]}` !== `${value}`)
      yield { setup: { ...setup, [name]: value }, steps }
  }
  for (const queries of SETUPS.queries) {
    if (queries.length < setup.queries.length) yield { setup: { ...setup, queries }, steps }
  }
  for (const [index, [name, ...details]] of steps.entries()) {
    if (name !== 'race' && name !== 'inside') continue
    yield { setup, steps: steps.toSpliced(index, 1, ...(details.filter(Array.isArray) as Step[])) }
  }
}

/** The simplest scenario to be found that still breaks this guarantee. */
export async function shrink(stage: Stage, scenario: Scenario, sought: Sought): Promise<Scenario> {
  for (const simpler of simplifications(scenario)) {
    if (matches(await simulate(stage, simpler), sought)) return shrink(stage, simpler, sought)
  }
  return scenario
}
