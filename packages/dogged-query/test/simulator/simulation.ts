import { format } from 'node:util'
import { disposeQueries } from 'dogged-query'
import { BatchCheck } from './checks/batches.js'
import { CallbackCheck } from './checks/callbacks.js'
import { ChangeCheck } from './checks/changes.js'
import { checkDisposed } from './checks/cleanup.js'
import { KeptCheck } from './checks/kept.js'
import { LogoutCheck } from './checks/logouts.js'
import { OwnerCheck } from './checks/owners.js'
import { RecordCheck } from './checks/records.js'
import { checkRecovery } from './checks/recovery.js'
import { SendingCheck } from './checks/sending.js'
import { ShapeCheck } from './checks/shapes.js'
import { SubjectCheck } from './checks/subjects.js'
import { SyncCheck } from './checks/sync.js'
import { ValueCheck } from './checks/values.js'
import { Browser } from './model/browser.js'
import { Clock } from './model/clock.js'
import { Database } from './model/database.js'
import { Disk } from './model/disk.js'
import type { Stage } from './model/globals.js'
import { copiesIn, type Target, type Value, type WriteInput } from './model/resources.js'
import { type Origin, Server } from './model/server.js'
import { Writes } from './model/writes.js'
import type { Scenario } from './scenario.js'
import { DEFAULT_SETUP, type Setup } from './setup.js'
import { perform } from './steps/perform.js'
import { Tab } from './tab.js'

export interface Violation {
  /** Its name in docs/guarantees.md. */
  guarantee: string
  detail: string
}

/** Far more than any sequence needs, so reaching it means that something spins. */
const MOST_TASKS = 10_000

/** One sequence: the model, the open tabs and the checks. */
export class Simulation {
  setup: Setup
  clock = new Clock()
  browser = new Browser()
  disk = new Disk(this)
  writes = new Writes(this)
  database: Database
  server: Server
  values = new ValueCheck(this)
  changes = new ChangeCheck(this)
  records = new RecordCheck(this)
  shapes = new ShapeCheck(this)
  sending = new SendingCheck(this)
  subjects = new SubjectCheck(this)
  callbacks = new CallbackCheck(this)
  owners = new OwnerCheck(this)
  kept = new KeptCheck(this)
  logouts = new LogoutCheck(this)
  batches: BatchCheck
  sync: SyncCheck
  /** Steps go to the first. */
  tabs: Tab[] = []
  opened = 0
  /** How often the microtasks have run out. */
  pauses = 0
  /** Nothing is left to run, so the stores show all that they know. */
  isAtRest = false
  /** Whether the main store has an `owner`. */
  hasOwner: boolean
  violation?: Violation
  log?: (line: string) => void

  constructor(setup: Partial<Setup>, trace?: string[]) {
    this.setup = { ...DEFAULT_SETUP, ...setup }
    if (trace)
      this.log = (line) => this.violation || trace.push(`${`${this.clock.elapsed}`.padStart(7)}  ${line}`)
    const { owners, outbox, persist, records, shapes } = this.setup
    this.hasOwner = !!owners || outbox || persist !== 'none'
    this.database = new Database(records !== 'none', shapes)
    this.server = new Server(this)
    this.batches = new BatchCheck(this)
    this.sync = new SyncCheck(this)
  }

  /** Notes the first violation. It does not throw, since the library would catch that in a callback. */
  violate(guarantee: string, detail: string) {
    this.violation ??= { guarantee, detail }
  }

  isExpectedWarning = (text: string, cause?: Error) =>
    cause?.name === 'QuotaExceededError' ||
    (cause?.name === 'TimeoutError' && this.browser.current.hasBeenFrozen) ||
    (this.setup.late !== 'none' && text.includes('no effect "'))

  /** Its values do not say where they came from, so that two can be equal. */
  isSteady = (target: Target) => this.setup.steadyValues && (target === 'owner' || target === 'summary')

  /** What the server sends for this origin. `applied` are the writes to count. */
  valueFrom({ id }: Origin, target: Target, key: string, cursor?: number, applied?: WriteInput[]): Value {
    const value = this.database.read(target, key, cursor, applied)
    if (!this.isSteady(target)) value.origin = id
    for (const copy of this.setup.shapes ? copiesIn(value) : []) {
      if (copy.keeper) copy.signature = id
      this.shapes.made(copy)
    }
    return value
  }

  awakeTabs = () => this.tabs.filter((tab) => !tab.page.isFrozen)

  /** Only at rest, like every change of the page that runs. */
  open(seat: number): Tab {
    const page = this.browser.open(this.setup.webLocks)
    this.browser.current = page
    const tab = new Tab(this, page, `tab ${++this.opened}`, seat)
    this.log?.(`${tab.name} opens`)
    this.tabs.unshift(tab)
    this.logouts.opened(tab)
    return tab
  }

  async close(tab: Tab) {
    const { main, side } = tab.stores
    this.log?.(`${tab.name} closes`)
    this.browser.current = Object.assign(tab.page, { isClosed: true, isFrozen: false })
    this.tabs.splice(this.tabs.indexOf(tab), 1)
    if (side) disposeQueries(side)
    disposeQueries(main)
    await this.pause()
    checkDisposed(tab)
    // What the storage still had in hand must not start anything either.
    await this.wait(this.setup.storageLatency)
    checkDisposed(tab)
  }

  /** Lets every microtask and browser task run, with no time passing, and checks what holds at rest. */
  async pause(isQuiet = false) {
    while (!this.violation && (!isQuiet || this.browser.runTask())) {
      isQuiet = true
      await new Promise(setImmediate)
      if (++this.pauses > MOST_TASKS) this.violate('recovery', 'the store never comes to rest')
    }
    this.server.noteRest()
    this.logouts.checkAtRest()
    this.writes.sendWord()
    this.sync.checkAtRest()
    for (const tab of this.tabs) {
      if (tab.page.isFrozen) continue
      tab.runs.checkAtRest()
      tab.probes.checkAtRest()
      tab.order.checkAtRest()
      this.records.checkAtRest(tab)
    }
  }

  async wait(ms: number) {
    const end = this.clock.elapsed + ms
    await this.pause()
    while (!this.violation) {
      const timer = this.clock.fireNext(end)
      if (!timer) return
      // A timer of the library's only posts a task, so nothing has run yet.
      await this.pause(!!timer.page)
    }
  }

  /** Has `tab` run something, and lets all that follows at once happen. */
  async enter(tab: Tab, action: () => unknown) {
    this.browser.current = tab.page
    await action()
    await this.pause()
  }

  async run({ steps }: Scenario) {
    const first = this.open(0)
    if (this.setup.watched) for (const target of this.setup.queries) perform(first, ['watch', target])
    if (this.setup.watched) await this.pause()
    for (const step of steps) {
      await this.passMillisecond()
      await this.enter(this.tabs[0], () => perform(this.tabs[0], step))
      for (const tab of this.awakeTabs()) await this.look(tab)
      if (this.tabs.length > 1) this.clock.elapsed++
      if (this.violation) return
    }
    await checkRecovery(this)
    while (this.tabs.length && !this.violation) await this.close(this.tabs[0])
  }

  /** Tabs compare their events by the millisecond, which is less than any request takes. So a step has one to itself. */
  private async passMillisecond() {
    if (this.tabs.length < 2) return
    await this.wait(0)
    this.clock.elapsed++
  }

  /** Looking at a family's key may start its timer, which must be that page's. */
  private look(tab: Tab) {
    this.browser.current = tab.page
    this.isAtRest = true
    tab.observe()
    if (tab.stores.side) tab.observe(true)
    this.isAtRest = false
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
  }
  // What a broken sequence has left running must not be laid at the next one's door.
  if (sim.violation) await new Promise(setImmediate)
  Error.stackTraceLimit = stackTraceLimit
  return sim.violation
}
