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
    ['item0', 'item1', 'detail'],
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
  /** Every query has a reader from the start. */
  watched: [false, true],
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

const failure = oneOf(...FAILURES)
const microtasks = fc.nat(12)

/** How much more often than usual each group of steps comes. One even mix seldom gets deep into any of them. */
const MIXES = [
  { queries: 1, writes: 1, outages: 1, tabs: 1 },
  { queries: 3, writes: 0, outages: 0, tabs: 0 },
  { queries: 1, writes: 1, outages: 6, tabs: 0 },
  { queries: 1, writes: 3, outages: 1, tabs: 4 },
]

function stepsOn(targets: readonly string[], { queries, writes, outages, tabs }): fc.Arbitrary<Step[]> {
  const target = oneOf(...targets)
  // What an app can do from inside a callback too.
  const app = [
    step(6 * queries, 'watch', target),
    step(4 * queries, 'unwatch', target),
    step(4 * queries, 'trigger', target),
    ...['load', 'markStale', 'cancel', 'reset', 'setValue', 'retryNow', 'change'].map((name) =>
      step(2 * queries, name, target),
    ),
    step(queries, 'abortLoads'),
    step(targets.includes('feed') ? 8 * queries : 0, 'loadMore', oneOf('loadNext', 'loadPrevious')),
    step(4 * queries, 'select', oneOf('shelf', 'user'), fc.nat(2)),
    step(targets.includes('owner') ? 2 * queries : 0, 'toggleEnabled'),
    step(9 * writes, 'write', oneOf('add', 'enqueue', 'enqueue', 'addInTurn'), oneOf('item0', 'item1')),
    step(outages, 'probeNow'),
    step(1, 'resetQueries'),
  ]
  const answers = [step(16, 'reply', request), step(8 + 2 * outages, 'fail', request, failure)]
  const instant = fc.oneof(...app, ...answers)
  const callback = oneOf('listener', 'subscriber', 'event', 'abort', 'settled', 'fetcher')
  const any = fc.oneof(
    ...app,
    ...answers,
    step(3 * writes, 'process', request),
    step(6, 'replyAll'),
    step(2 * outages, 'failAll', failure),
    step(1 + outages, 'server', oneOf('fast', 'down', 'manual', 'manual')),
    step(10 + 3 * outages, 'wait', oneOf(1, 20, 100, 300, 1000, 1000, 3000, 5000, 31_000)),
    step(2, 'toggleHidden'),
    step(outages, 'online'),
    step(1, 'logout'),
    step(tabs, 'toggleStorageFull'),
    step(2 * tabs, 'reload', oneOf('crash', 'leave')),
    step(2 * tabs, 'switchTab'),
    step(tabs, 'closeTab'),
    step(10 * queries, 'race', instant, microtasks, instant),
    step(3 * outages, 'race', fc.oneof(...answers), microtasks, fc.oneof(...answers)),
    step(5 * queries, 'inside', callback, fc.oneof(...app)),
  )
  return fc.array(any, { maxLength: 40, size: 'max' })
}

const choices = Object.fromEntries(Object.entries(SETUPS).map(([name, values]) => [name, oneOf(...values)]))

export const scenarios: fc.Arbitrary<Scenario> = fc.oneof(
  ...SETUPS.queries.flatMap((queries) =>
    MIXES.map((mix) =>
      fc.record({
        setup: fc.record({ ...choices, queries: fc.constant(queries) }),
        steps: stepsOn(queries, mix),
      }),
    ),
  ),
)

/** The scenario as the JSON that `--replay` takes, without the choices that are the default. */
export function printScenario({ setup, steps }: Scenario): string {
  const chosen = Object.entries(setup).filter(([name, value]) => `${value}` !== `${DEFAULT_SETUP[name]}`)
  return JSON.stringify({ setup: Object.fromEntries(chosen), steps })
}
