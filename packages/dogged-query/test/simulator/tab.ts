import { type DehydratedQueries, markQueriesStale, onQueryEvent } from 'dogged-query'
import { Client } from './app/client.js'
import { createStores } from './app/stores.js'
import { OrderCheck } from './checks/order.js'
import { ProbeCheck } from './checks/probes.js'
import { RunCheck } from './checks/runs.js'
import type { Moment } from './model/clock.js'
import type { Page } from './model/page.js'
import { fieldOf, isItem, TARGETS, type Target, UPSTREAM } from './model/resources.js'
import type { Simulation } from './simulation.js'

/** With `late: 'some'`. Each has a dependent or an upstream query that is declared in the store. */
const SOME_FIELDS = ['enqueue', 'owner', 'digest', 'item', 'feed', 'news', 'dogs']

/** One page load: its stores, and what the page holds of them. */
export class Tab {
  stores: ReturnType<typeof createStores>
  opened: Moment
  client = new Client(this)
  runs = new RunCheck(this)
  probes = new ProbeCheck(this)
  order = new OrderCheck(this)
  readers = new Map<Target, (() => void)[]>(TARGETS.map((target) => [target, []]))
  /** Nothing handles these until the tab's last check, so one that may not be ignored gives itself away. */
  promises: [label: string, promise: Promise<unknown>][] = []
  loads?: AbortController
  /** Cancelled by the app, and not asked for since. */
  cancelled = new Set<Target>()
  /** The run of `digest` that has gone on since `summary` was cancelled. */
  unhindered?: Promise<unknown>
  /** Steps that wait to run inside a callback of each kind. */
  armed = new Map<string, () => void>()
  /** What servers have rendered for it. */
  handOvers: DehydratedQueries[] = []
  /** When it first showed the value of each origin. */
  firstShown = new Map<number, Moment>()
  /** Everyone who has been signed in here. */
  users = new Set<string>()

  constructor(
    readonly sim: Simulation,
    readonly page: Page,
    readonly name: string,
    /** The same after a reload. */
    readonly seat: number,
  ) {
    this.opened = sim.clock.moment()
    this.stores = createStores(this)
    const { main, side } = this.stores
    this.users.add(this.state().user)
    for (const store of side ? [main, side] : [main]) {
      store.subscribe(() => {
        this.observe(store === side)
        this.callBack('subscriber')
      })
      onQueryEvent(store, (event) => {
        if (event.kind === 'query') this.runs.heard(event)
        this.callBack('event')
      })
    }
  }

  state = () => this.stores.main.getState()

  isLate = (name: string) => {
    const { late } = this.sim.setup
    return late === 'all' || (late === 'some' && SOME_FIELDS.includes(name))
  }

  /** The field as the app reaches it, which binds it if it is late. */
  node = (name: string) =>
    name === 'badge'
      ? this.stores.side.getState().badge
      : (this.stores.fields[name]?.(this.state()) ?? this.state()[name])

  query = (target: Target) => (isItem(target) ? this.node('item').at(+target.at(-1)) : this.node(target))

  /** Whether the store shows the target, so that looking at it binds nothing. */
  has = (target: Target) => target === 'badge' || fieldOf(target) in this.state()

  isHydrating = () => this.stores.main.persist?.hasHydrated() === false

  isNeeded(target: Target): boolean {
    if (this.readers.get(target).length) return true
    if (target === 'list' && this.sim.setup.eager && this.has(target)) return true
    return this.sim.setup.queries.some((other) => UPSTREAM[other]?.includes(target) && this.isNeeded(other))
  }

  /** The app has told this query, or one that it depends on, not to load. */
  isHeldBack = (target: Target): boolean =>
    this.cancelled.has(target) ||
    (target === 'owner' && !this.state().isEnabled) ||
    !!UPSTREAM[target]?.some(this.isHeldBack)

  /** Checks what a page would show now, of the main store or of the second. */
  observe(isSide = false) {
    if (this.page.isClosed) return
    const { setup, values, changes, records } = this.sim
    this.users.add(this.state().user)
    this.probes.observe()
    for (const target of setup.queries) {
      if (isSide !== (target === 'badge') || !this.has(target)) continue
      const query = this.query(target)
      this.runs.observe(target, query)
      values.observe(this, target, query)
      this.order.observe(target, query.value)
      changes.observe(this, target, query.value)
      records.observe(this, target, query.value)
    }
  }

  callBack(kind: string) {
    const step = this.armed.get(kind)
    if (!this.armed.delete(kind) || this.page.isClosed) return
    this.sim.log?.(`inside the ${kind} callback:`)
    step()
  }

  /** The server says that something has changed. */
  hearWord(what: string) {
    const { main, side } = this.stores
    this.page.run(() => {
      if (this.page.isClosed) return
      this.sim.log?.(`${this.name} hears ${what}`)
      markQueriesStale(main)
      if (side) markQueriesStale(side)
    })
  }

  settled(id: number, outcome: 'success' | 'error', error?: Error) {
    this.sim.outbox.settled(this, this.sim.ledger.get(id), outcome, error)
    this.callBack('settled')
  }
}
