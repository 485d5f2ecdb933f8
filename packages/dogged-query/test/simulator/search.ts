import { type Stage, withModelGlobals } from './model/globals.js'
import { Random } from './random.js'
import { drawScenario, printScenario, type Scenario } from './scenario.js'
import type { Setup } from './setup.js'
import { matches, type Sought, shrink } from './shrink.js'
import { simulate } from './simulation.js'

export interface Outcome {
  /** How many sequences held every guarantee. */
  clean: number
  failure?: { guarantee: string; report: string; scenario: Scenario }
}

/** Runs the scenario, and tells all that happened in it. */
export async function replay(scenario: Scenario) {
  const trace: string[] = []
  const violation = await withModelGlobals((stage) => simulate(stage, scenario, trace))
  const verdict = violation ? `Broken: ${violation.guarantee}. ${violation.detail}` : 'Every guarantee held.'
  const command = `pnpm simulate --replay '${printScenario(scenario)}'`
  return {
    scenario,
    guarantee: violation?.guarantee,
    report: ['     ms', ...trace, '', verdict, '', command].join('\n'),
  }
}

/** Runs the first `sequences` scenarios of a seed, and shrinks the first that fails, or that fails as `sought`. */
export async function search(
  seed: number,
  sequences: number,
  fixed?: Partial<Setup>,
  sought?: Sought,
): Promise<Outcome> {
  let clean = 0
  const findFailure = async (stage: Stage) => {
    for (; clean < sequences; clean++) {
      const scenario = drawScenario(new Random(seed, clean), fixed)
      const violation = await simulate(stage, scenario)
      if (violation && (!sought || matches(violation, sought)))
        return shrink(stage, scenario, sought ?? { guarantee: violation.guarantee })
    }
  }
  const simplest = await withModelGlobals(findFailure)
  return { clean, failure: simplest && (await replay(simplest)) }
}
