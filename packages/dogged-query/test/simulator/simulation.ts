import { format } from 'node:util'
import { disposeQueries } from 'dogged-query'
import { checkDisposed, checkRecovery } from './checks/ending.js'
import { ValueCheck } from './checks/values.js'
import { WriteCheck } from './checks/writes.js'
import { Browser } from './model/browser.js'
import { Clock } from './model/clock.js'
import { Disk } from './model/disk.js'
import type { Stage } from './model/globals.js'
import { Server } from './model/server.js'
import { DEFAULT_SETUP, type Scenario, type Setup } from './scenario.js'
import { perform } from './steps.js'
import { Tab } from './tab.js'

export interface Violation {
  /** Its name in docs/guarantees.md. */
  guarantee: string
  detail: string
}

/** Far more than any sequence needs, so reaching it means that something spins. */
const MOST_PAUSES = 50_000

const EXPECTED_ERROR =
  /^(HttpError|TimeoutError|UnexpectedReplyError|QuotaExceededError)|Failed to fetch$|ailed with null$/

/** One sequence: the model, the open tabs and the checks. */
export class Simulation {
  setup: Setup
  clock = new Clock()
  browser = new Browser()
  disk = new Disk(this)
  values = new ValueCheck(this)
  writes = new WriteCheck(this)
  server: Server
  /** Steps go to the first. */
  tabs: Tab[] = []
  opened = 0
  /** How often the microtasks have run out. */
  pauses = 0
  violation?: Violation
  log?: (line: string) => void

  constructor(setup: Partial<Setup>, trace?: string[]) {
    this.setup = { ...DEFAULT_SETUP, ...setup }
    this.server = new Server(this)
    if (trace)
      this.log = (line) => this.violation || trace.push(`${`${this.clock.elapsed}`.padStart(7)}  ${line}`)
  }

  /** Notes the first violation. It does not throw, since the library would catch that in a callback. */
  violate(guarantee: string, detail: string) {
    this.violation ??= { guarantee, detail }
  }

  /** Whether the model caused this error, rather than a bug. */
  isExpected = (error: unknown) => EXPECTED_ERROR.test(`${error}`)

  open(seat: number): Tab {
    const tab = new Tab(this, `tab ${++this.opened}`, seat)
    this.tabs.unshift(tab)
    return tab
  }

  async close(tab: Tab) {
    this.log?.(`${tab.name} closes`)
    tab.isClosed = true
    this.tabs.splice(this.tabs.indexOf(tab), 1)
    disposeQueries(tab.store)
    await this.pause()
    checkDisposed(tab)
    // What the storage still had in hand must not start anything either.
    await this.wait(this.setup.storageLatency)
    checkDisposed(tab)
  }

  /** Lets every microtask and browser task run, with no time passing, and checks what holds at rest. */
  async pause() {
    do {
      await new Promise(setImmediate)
      if (++this.pauses > MOST_PAUSES) this.violate('recovery', 'the store never comes to rest')
    } while (!this.violation && this.runTask())
    for (const tab of this.tabs) {
      tab.runs.checkAtRest()
      tab.probes.checkAtRest()
    }
  }

  runTask(): boolean {
    const task = this.browser.tasks.shift()
    task?.()
    return !!task
  }

  async wait(ms: number) {
    const end = this.clock.elapsed + ms
    await this.pause()
    while (!this.violation && this.clock.fireNext(end)) await this.pause()
  }

  async run({ steps }: Scenario) {
    const first = this.open(0)
    if (this.setup.watched) for (const target of this.setup.queries) perform(first, ['watch', target])
    if (this.setup.watched) await this.pause()
    for (const step of steps) {
      await perform(this.tabs[0], step)
      await this.pause()
      for (const tab of this.tabs) tab.observe()
      if (this.violation) return
    }
    await checkRecovery(this)
    while (this.tabs.length && !this.violation) await this.close(this.tabs[0])
  }
}

/** Runs one scenario, and gives the first guarantee that it breaks. `trace` is filled with what happened. */
export async function simulate(
  stage: Stage,
  scenario: Scenario,
  trace?: string[],
): Promise<Violation | undefined> {
  const sim = new Simulation(scenario.setup, trace)
  const { stackTraceLimit } = Error
  stage.sim = sim
  // Only a replay is read, and stack traces are slow to make.
  if (!trace) Error.stackTraceLimit = 0
  try {
    await sim.run(scenario)
  } catch (error) {
    sim.violate('errors', format('a step threw:', error))
    await sim.pause()
  }
  Error.stackTraceLimit = stackTraceLimit
  return sim.violation
}
