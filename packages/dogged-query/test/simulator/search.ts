import fc from 'fast-check'
import { type Stage, withModelGlobals } from './model/globals.js'
import { DEFAULT_SETUP, printScenario, type Scenario, type Step, scenarios } from './scenario.js'
import { simulate } from './simulation.js'

export interface Outcome {
  /** How many sequences held every guarantee. */
  clean: number
  failure?: { guarantee: string; report: string }
}

/** Runs the scenario, and tells all that happened in it. */
export async function replay(scenario: Scenario) {
  const trace: string[] = []
  const violation = await withModelGlobals((stage) => simulate(stage, scenario, trace))
  const verdict = violation ? `Broken: ${violation.guarantee}. ${violation.detail}` : 'Every guarantee held.'
  const command = `pnpm simulate --replay '${printScenario(scenario)}'`
  return {
    guarantee: violation?.guarantee,
    report: ['     ms', ...trace, '', verdict, '', command].join('\n'),
  }
}

/** Simpler scenarios that fast-check does not try: a race as its two steps, and any one step or choice less. */
function* simplifications({ setup, steps }: Scenario): Generator<Scenario> {
  for (const [index, [name, ...details]] of steps.entries()) {
    yield { setup, steps: steps.toSpliced(index, 1) }
    if (name !== 'race' && name !== 'inside') continue
    yield { setup, steps: steps.toSpliced(index, 1, ...(details.filter(Array.isArray) as Step[])) }
  }
  for (const [name, value] of Object.entries(DEFAULT_SETUP)) {
    if (`${setup[name]}` !== `${value}`) yield { setup: { ...setup, [name]: value }, steps }
  }
}

async function simplify(stage: Stage, scenario: Scenario): Promise<Scenario> {
  for (const simpler of simplifications(scenario))
    if (await simulate(stage, simpler)) return simplify(stage, simpler)
  return scenario
}

/** Runs the first `sequences` scenarios of a seed, and shrinks the first that fails. */
export async function search(seed: number, sequences: number): Promise<Outcome> {
  const { counterexample, numRuns } = await withModelGlobals((stage) => {
    const holds = fc.asyncProperty(scenarios, async (scenario) => !(await simulate(stage, scenario)))
    // Unbiased, or many of the first runs of each seed would be nearly empty.
    return fc.check(holds, { seed, numRuns: sequences, unbiased: true })
  })
  if (!counterexample) return { clean: numRuns }
  const simplest = await withModelGlobals((stage) => simplify(stage, counterexample[0]))
  return { clean: numRuns - 1, failure: await replay(simplest) }
}
