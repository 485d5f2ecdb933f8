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

/** The simplest scenario to be found that still breaks this guarantee: fewer steps and choices, and no races. */
export async function shrink(stage: Stage, scenario: Scenario, sought: Sought): Promise<Scenario> {
  let { setup, steps } = scenario
  let gains = 0
  const attempt = async (simpler: Partial<Scenario>) => {
    if (!matches(await simulate(stage, { setup, steps, ...simpler }), sought)) return
    setup = simpler.setup ?? setup
    steps = simpler.steps ?? steps
    gains++
  }
  for (let count = Math.ceil(steps.length / 2); count > 0; count >>= 1) {
    for (let start = steps.length - count; start >= 0; start -= count) {
      await attempt({ steps: steps.toSpliced(start, count) })
    }
  }
  for (const queries of SETUPS.queries) {
    const isPart =
      queries.every((target) => setup.queries.includes(target as never)) || queries === DEFAULT_SETUP.queries
    if (isPart && queries.length < setup.queries.length) await attempt({ setup: { ...setup, queries } })
  }
  for (const [name, value] of Object.entries(DEFAULT_SETUP)) {
    if (name !== 'queries' && `${setup[name]}` !== `${value}`)
      await attempt({ setup: { ...setup, [name]: value } })
  }
  for (let index = steps.length - 1; index >= 0; index--) {
    const [name, ...details] = steps[index]
    if (name === 'race' || name === 'inside')
      await attempt({ steps: steps.toSpliced(index, 1, ...(details.filter(Array.isArray) as Step[])) })
  }
  return gains ? shrink(stage, { setup, steps }, sought) : scenario
}
