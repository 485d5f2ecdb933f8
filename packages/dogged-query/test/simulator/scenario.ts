import fc from 'fast-check'
import { TARGETS } from './model/resources.js'
import { FAILURES } from './model/server.js'

/** The choices that hold for a whole sequence. The first of each list is what shrinking tries to get back to. */
export const SETUPS = {
  /** The store's queries. Steps that keep to a few collide far more often, and cost less. */
  queries: [
    TARGETS,
    ['list'],
    ['owner', 'summary'],
    ['digest', 'summary', 'owner', 'list'],
    ['item0', 'item1'],
    ['feed'],
    ['ticker', 'list'],
    ['ticker'],
  ],
  connection: ['none', 'turns', 'turns', 'heartbeat'],
  retryIntervals: [[1000, 3000, 3000], [3000]],
  maxRetries: [null, null, null, 2],
  concurrency: [null, null, 1, 2],
  retry: [2, 0, 1, 5],
  debounce: [0, 0, 200],
  staleTime: [30_000, 30_000, 0],
  gcTime: [300_000, 300_000, 0, 2000],
  refetchInterval: [false, false, false, 7001],
  maxPages: [null, null, 2],
  eager: [false, false, true],
  /** Upstream values are equal from one fetch to the next, so their dependents need not refetch. */
  steadyValues: [false, true],
  ignoresSignal: [false, true],
  persist: ['none', 'sync', 'async'],
  storageLatency: [0, 0, 4, 60],
  webLocks: [false, true],
  server: ['manual', 'manual', 'fast'],
} as const

export type Setup = { -readonly [Name in keyof typeof SETUPS]: (typeof SETUPS)[Name][number] }

/** A name from `steps.ts` with its arguments. */
export type Step = [name: string, ...details: unknown[]]

export interface Scenario {
  /** What is left out takes the first value in `SETUPS`. */
  setup: Partial<Setup>
  steps: Step[]
}

export const DEFAULT_SETUP = Object.fromEntries(
  Object.entries(SETUPS).map(([name, values]) => [name, values[0]]),
) as Setup

const oneOf = (...values: unknown[]) => fc.constantFrom(...values)
const step = (weight: number, name: string, ...details: fc.Arbitrary<unknown>[]) => ({
  weight,
  arbitrary: fc.tuple(fc.constant(name), ...details) as fc.Arbitrary<Step>,
})
const request = fc.nat(5)

/** What an app can do from inside a callback too. */
const appSteps = (target: fc.Arbitrary<unknown>, hasPages: boolean) => [
  step(10, 'watch', target),
  step(4, 'unwatch', target),
  step(5, 'trigger', target),
  step(2, 'load', target),
  step(1, 'abortLoads'),
  step(2, 'markStale', target),
  step(2, 'cancel', target),
  step(2, 'reset', target),
  step(2, 'setValue', target),
  step(2, 'retryNow', target),
  step(hasPages ? 8 : 0, 'loadMore', oneOf('loadNext', 'loadPrevious')),
  step(4, 'select', oneOf('shelf', 'user'), fc.nat(2)),
  step(1, 'toggleEnabled'),
  step(9, 'write', oneOf('add', 'enqueue', 'enqueue', 'addInTurn'), oneOf('item0', 'item1')),
  step(2, 'change', target),
  step(1, 'probeNow'),
]

const networkSteps = [
  step(14, 'reply', request),
  step(10, 'fail', request, oneOf(...FAILURES)),
  step(3, 'process', request),
  step(4, 'replyAll'),
  step(4, 'server', oneOf('fast', 'down', 'down', 'manual')),
  step(12, 'wait', oneOf(1, 20, 100, 300, 1000, 1000, 3000, 5000, 31_000)),
]

const browserSteps = [
  step(2, 'toggleHidden'),
  step(1, 'online'),
  step(1, 'logout'),
  step(1, 'toggleStorageFull'),
  step(2, 'reload', oneOf('crash', 'leave')),
  step(1, 'switchTab'),
  step(1, 'closeTab'),
]

function stepsOn(targets: readonly string[]): fc.Arbitrary<Step[]> {
  const app = appSteps(oneOf(...targets), targets.includes('feed'))
  const appStep = fc.oneof(...app)
  const instant = fc.oneof(...app, ...networkSteps.slice(0, 2))
  const races = [
    step(10, 'race', instant, fc.nat(12), instant),
    step(4, 'inside', oneOf('listener', 'subscriber', 'event', 'abort', 'settled', 'fetcher'), appStep),
  ]
  return fc.array(fc.oneof(...app, ...networkSteps, ...browserSteps, ...races), {
    maxLength: 40,
    size: 'max',
  })
}

const choices = Object.fromEntries(Object.entries(SETUPS).map(([name, values]) => [name, oneOf(...values)]))

export const scenarios: fc.Arbitrary<Scenario> = fc.oneof(
  ...SETUPS.queries.map((queries) =>
    fc.record({ setup: fc.record({ ...choices, queries: fc.constant(queries) }), steps: stepsOn(queries) }),
  ),
)

/** The scenario as the JSON that `--replay` takes, without the choices that are the default. */
export function printScenario({ setup, steps }: Scenario): string {
  const chosen = Object.entries(setup).filter(([name, value]) => `${value}` !== `${DEFAULT_SETUP[name]}`)
  return JSON.stringify({ setup: Object.fromEntries(chosen), steps })
}
