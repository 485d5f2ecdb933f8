import { markQueriesStale, onQueryEvent } from 'dogged-query'
import { Client } from './app/client.js'
import { createStores } from './app/stores.js'
import { OrderCheck } from './checks/order.js'
import { ProbeCheck } from './checks/probes.js'
import { RunCheck } from './checks/runs.js'
import type { Moment } from './model/clock.js'
import type { Page } from './model/page.js'
import type { HandOver } from './model/renderer.js'
import {
  fieldOf,
  isItem,
  NOBODY,
  partsOf,
  resourceOf,
  TARGETS,
  type Target,
  UPSTREAM,
} from './model/resources.js'
import type { Simulation } from './simulation.js'

/** After this many ms a store takes its state as it is to say who the owner is. */
const LONGEST_HYDRATION = 10_000

/** With `late: 'some'`. Each has a dependent or an upstream query that is declared in the store. */
const SOME_FIELDS = ['enqueue', 'edit', 'owner', 'digest', 'item', 'feed', 'news', 'dogs']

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
  handOvers: HandOver[] = []
  /** How many of its reads and writes of the storage are under way. */
  diskOperations = 0
  /** Until `persist` has hydrated, the store does not know its owner. */
  isHydrated: boolean
  /** When the server's latest word of somebody else's write arrives, in ms. */
  wordDueAt = -1
  firstOwner?: { id: string; since: Moment }
  /** When it last froze, logged out or changed its owner. */
  left?: Moment
  private lastOwner = NOBODY
  /** The resource that each query showed last, and when any other was last shown, in ms. */
  private present = new Map<Target, string>()
  private leftAt = new Map<string, number>()

  constructor(
    readonly sim: Simulation,
    readonly page: Page,
    readonly name: string,
    /** The same after a reload. */
    readonly seat: number,
  ) {
    this.opened = sim.clock.moment()
    this.isHydrated = sim.setup.persist === 'none'
    if (!this.isHydrated)
      sim.clock.after(LONGEST_HYDRATION, () => page.post(() => this.stopAwaitingPersist()))
    this.stores = createStores(this)
    const { main, side } = this.stores
    this.followOwner()
    for (const store of side ? [main, side] : [main]) {
      store.subscribe(() => {
        this.observe(store === side)
        this.callBack('subscriber')
      })
      onQueryEvent(store, (event) => {
        if (event.kind === 'query') this.runs.heard(event)
        else if (!page.isClosed)
          sim.writes.heard(this, sim.writes.get((event.key as { id: number }).id), event.type)
        this.callBack('event')
      })
    }
  }

  state = () => this.stores.main.getState()

  /** Whose token a request would have. */
  signedIn = (): string => (this.sim.setup.owners ? this.state().user : 'everyone')

  owner = (): string => (this.isHydrated ? this.signedIn() : NOBODY)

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
  has = (target: Target | 'dogs') => target === 'badge' || fieldOf(target as Target) in this.state()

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

  /** It would fetch if it were stale, and does not. */
  isIdle(target: Target): boolean {
    const { __trigger, status } = this.query(target)
    return !__trigger && status !== 'error' && this.isNeeded(target) && !this.isHeldBack(target)
  }

  /** Checks what a page would show now, of the main store or of the second. */
  observe(isSide = false) {
    if (this.page.isClosed) return
    const { setup, values, changes, records } = this.sim
    const hasRecords = setup.records !== 'none' && !isSide
    this.followOwner()
    this.probes.observe()
    if (hasRecords) records.noteUpdate(this)
    for (const target of setup.queries) {
      if (isSide !== (target === 'badge') || !this.has(target)) continue
      const query = this.query(target)
      const resource = this.followResource(target, query.value)
      this.runs.observe(target, query)
      values.observe(this, target, query)
      this.order.observe(resource, query.value)
      changes.observe(this, resource, query.value)
      if (hasRecords) records.observe(this, target, query.value)
    }
  }

  /** The store no longer has a value of the resources whose names begin so. */
  forget(prefix: string) {
    this.order.forget(prefix)
    this.sim.changes.forget(this, prefix)
  }

  /** The store is emptied, for a logout or another owner. */
  leave() {
    this.left = this.sim.clock.moment()
    this.forget('')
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

  private stopAwaitingPersist() {
    this.isHydrated = true
  }

  private followOwner() {
    const owner = this.owner()
    if (owner === this.lastOwner) return
    this.lastOwner = owner
    const isAnothers = ({ origin }: HandOver) => origin.arrived && ![NOBODY, owner].includes(origin.owner)
    if (this.firstOwner || this.handOvers.some(isAnothers)) this.leave()
    this.firstOwner ??= { id: owner, since: this.sim.clock.moment() }
  }

  /** An entry that is out of sight for its `gcTime` may be collected, and its next value is then a first one. */
  private followResource(target: Target, value): string {
    const { clock, setup, server, changes } = this.sim
    const resource = resourceOf(this.state(), target)
    const before = this.present.get(target)
    if (before !== resource) {
      if (clock.elapsed - this.leftAt.get(resource) >= setup.gcTime) this.forget(resource)
      this.leftAt.set(before, clock.elapsed)
      this.present.set(target, resource)
    }
    if (partsOf(value).every(({ origin }) => server.origins[origin]?.isPartial))
      changes.forget(this, resource)
    return resource
  }
}
