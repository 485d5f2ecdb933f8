import { FAILURES } from './model/failures.js'
import type { Random, Weighted } from './random.js'
import { DEFAULT_SETUP, SETUPS, type Setup } from './setup.js'

/** A name from `steps/` with its arguments. */
export type Step = [name: string, ...details: unknown[]]

export interface Scenario {
  /** What is left out takes the first value in `SETUPS`. */
  setup: Partial<Setup>
  steps: Step[]
}

const MOST_STEPS = 40

/** How much more often than usual each group of steps comes. One even mix seldom gets deep into any of them. */
const MIXES = [
  { queries: 1, writes: 1, outages: 1, tabs: 1, sources: 1 },
  { queries: 3, writes: 0, outages: 0, tabs: 0, sources: 0 },
  { queries: 1, writes: 1, outages: 6, tabs: 0, sources: 0 },
  { queries: 1, writes: 3, outages: 1, tabs: 4, sources: 0 },
  { queries: 0, writes: 4, outages: 3, tabs: 3, sources: 0 },
  { queries: 1, writes: 1, outages: 0, tabs: 1, sources: 5 },
  { queries: 2, writes: 0, outages: 0, tabs: 4, sources: 2 },
]

function drawSteps(random: Random, setup: Setup): Step[] {
  const { oneOf, below } = random
  const { queries, writes, outages, tabs, sources } = oneOf(...MIXES)
  const step = (weight: number, name: string, ...details: (() => unknown)[]): Weighted<Step> => [
    weight,
    () => [name, ...details.map((draw) => draw())],
  ]
  const among =
    (...values: unknown[]) =>
    () =>
      oneOf(...values)
  const upTo = (most: number) => () => below(most + 1)
  const anyOf = (choices: Weighted<Step>[]) => () => random.weighted(choices)
  const ifHas = (target: string) => +(setup.queries as readonly string[]).includes(target)
  const records = +(setup.records !== 'none')
  const target = among(...setup.queries)
  const cards = +setup.cards
  const effect = among('add', 'enqueue', 'enqueue', 'addInTurn')
  const delay = among(0, 0, 0, 0, 300, 5000)
  const request = upTo(5)
  // A few kinds in a sequence come often enough to spend a call's retries.
  const failure = among(...oneOf(FAILURES, [oneOf(...FAILURES), oneOf(...FAILURES), '500']))

  // What an app can do from inside a callback too.
  const app = [
    step(1 + 5 * queries, 'watch', target),
    step(4 * queries, 'unwatch', target),
    step(4 * queries, 'trigger', target),
    ...['load', 'markStale', 'cancel', 'reset', 'retryNow', 'change'].map((name) =>
      step(2 * queries, name, target),
    ),
    step(2 * queries, 'setValue', target, among('value', 'updater')),
    step(queries, 'abortLoads'),
    step(8 * queries * ifHas('feed'), 'loadMore', among('loadNext', 'loadPrevious')),
    step(1 + 3 * queries, 'select', among('shelf', 'user'), upTo(2)),
    step(3 * +!!setup.owners, 'select', among('user'), upTo(3)),
    step(2 * queries * ifHas('owner'), 'toggleEnabled'),
    step(2 * sources, 'push', target),
    step(2 * sources, 'hydrate', upTo(2), among('whole', 'whole', 'streamed')),
    step((9 - 4 * records - 4 * cards) * writes, 'write', effect, among('item0', 'item1'), delay),
    step(4 * writes * cards, 'createCard', delay),
    step(
      9 * writes * cards,
      'changeCard',
      among('edit', 'edit', 'autosave', 'autosave', 'add'),
      upTo(1),
      delay,
    ),
    step(writes * cards, 'openCard', upTo(1)),
    step(writes * cards, 'cancelWrites', among('create', 'edit', 'autosave')),
    step(writes, 'undo', upTo(3)),
    step(7 * writes * records, 'markDog', effect, upTo(1)),
    step(writes * records, 'removeDog', effect),
    step((queries + sources) * records, 'changeDog', upTo(2), among('push', 'push', 'word', 'move')),
    step(writes, 'cancelWrites', effect),
    step(writes, 'retryWrites'),
    step(writes, 'unpark', among('retry', 'retry', 'discard'), upTo(1)),
    step(outages, 'probeNow'),
    step(1, 'logout'),
  ]
  const answers = [step(16, 'reply', request), step(8 + 2 * outages, 'fail', request, failure)]
  const instant = anyOf([...app, ...answers])
  const any = anyOf([
    ...app,
    ...answers,
    step(3 * (writes + sources), 'process', request),
    step(6, 'replyAll'),
    step(2 * outages, 'failAll', failure),
    step(1 + outages, 'server', among('fast', 'down', 'manual', 'manual')),
    step(outages, 'session', among('expire', 'renew')),
    step(10 + 3 * outages, 'wait', among(1, 20, 100, 300, 1000, 1000, 3000, 5000, 31_000)),
    step(2, 'toggleHidden'),
    step(outages, 'online'),
    step(2 * sources, 'render', among('all', ...setup.queries)),
    step(sources * +(setup.persist !== 'none'), 'rehydrate'),
    step(tabs, 'toggleStorageFull'),
    step(2 * tabs, 'reload', among('crash', 'leave', 'served')),
    ...(setup.webLocks
      ? [
          step(3 * tabs, 'switchTab'),
          step(tabs, 'openTab'),
          step(tabs, 'closeTab'),
          step(tabs, 'freezeOther'),
        ]
      : []),
    step(1 + 9 * queries, 'race', instant, upTo(12), instant),
    step(3 * outages, 'race', anyOf(answers), upTo(12), anyOf(answers)),
    step(
      1 + 4 * queries,
      'inside',
      among('listener', 'subscriber', 'event', 'abort', 'settled', 'fetcher'),
      anyOf(app),
    ),
  ])
  const opening: Step[] = setup.webLocks && tabs && below(2) ? [['openTab']] : []
  if (sources > 1) opening.push(['render', 'all'])
  return [...opening, ...Array.from({ length: below(MOST_STEPS + 1) }, any)]
}

/** `fixed` are the choices that are not to be drawn. */
export function drawScenario(random: Random, fixed?: Partial<Setup>): Scenario {
  const drawn = Object.entries(SETUPS).map(([name, values]) => [name, random.oneOf<unknown>(...values)])
  const setup = { ...Object.fromEntries(drawn), ...fixed }
  return { setup, steps: drawSteps(random, setup) }
}

/** The scenario as the JSON that `--replay` takes, without the choices that are the default. */
export function printScenario({ setup, steps }: Scenario): string {
  const chosen = Object.entries(setup).filter(([name, value]) => `${value}` !== `${DEFAULT_SETUP[name]}`)
  return JSON.stringify({ setup: Object.fromEntries(chosen), steps })
}
