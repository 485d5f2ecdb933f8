import { resetQueries } from 'dogged-query'
import { isBefore, type Moment } from '../model/clock.js'
import type { Write } from '../model/ledger.js'
import { isLive, TARGETS, type Value } from '../model/resources.js'
import type { Request } from '../model/server.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

interface Logout {
  tab: Tab
  at: Moment
  /** When the storage and every tab had had the time to hear of it. */
  settled?: Moment
  /** Its tab closed before that. */
  isCutShort?: boolean
  /** The tabs that have logged out with it, or opened after it had reached the storage. */
  boundTabs: Set<Tab>
}

/** Nothing from before a logout is shown, saved or sent. */
export class LogoutCheck {
  private all: Logout[] = []
  /** The latest logout that has reached `persist`'s storage. */
  private saved?: Logout
  /** When each tab's store was last reset, or may have been. */
  private resets = new Map<Tab, Moment>()
  rehydrated = new Set<Tab>()
  /** The writes that were still being stored when a rehydration may have found a logout. */
  private unstoredAtReset = new Set<number>()

  constructor(readonly sim: Simulation) {}

  isSettled = () => this.all.every(({ settled }) => settled)

  perform(tab: Tab) {
    const { main, side } = tab.stores
    const logout = { tab, at: this.sim.clock.moment(), boundTabs: new Set<Tab>() }
    this.sim.disk.isFull = false
    this.all.push(logout)
    this.reset(tab)
    resetQueries(main)
    if (side) resetQueries(side)
    logout.boundTabs.add(tab)
  }

  /** A synced tab has heard of a logout. */
  followed(tab: Tab) {
    this.sim.log?.(`${tab.name} follows the logout`)
    this.resets.set(tab, this.sim.clock.moment())
    for (const target of TARGETS) tab.order.forget(target)
  }

  /** A rehydration that finds another tab's logout resets this one too. */
  rehydrating(tab: Tab) {
    this.rehydrated.add(tab)
  }

  opened(tab: Tab) {
    // Without `syncTabs` only the storage could tell it of anything earlier.
    if (this.saved && !this.sim.setup.sync) this.saved.boundTabs.add(tab)
    for (const logout of this.all)
      if (this.sim.setup.sync && logout.settled && !logout.isCutShort) logout.boundTabs.add(tab)
  }

  /** Whether a logout since `moment` has, or may have, dropped this tab's layers. */
  covers = (tab: Tab, moment: Moment) =>
    this.resets.get(tab)?.order > moment.order ||
    this.all.some((logout) => logout.tab !== tab && this.mayFollow(tab, logout, moment))

  /** A logout takes every write made before it, and may take one that another tab makes before it has settled. */
  mayTake = ({ id, made, maker }: Write) =>
    this.unstoredAtReset.has(id) ||
    this.all.some(
      ({ tab, at, settled }) => made.order < (tab === maker ? at : (settled ?? { order: Infinity })).order,
    )

  /** A tab that closes before its logout has reached the storage leaves the records there. */
  mayLeave = ({ made }: Write) => this.all.some(({ at, isCutShort }) => isCutShort && made.order < at.order)

  checkShown(tab: Tab, { target, origin }: Value) {
    const { shares, sync } = this.sim.setup
    // Without `syncTabs` the other tabs have not logged out, and share their live values with one that opens later.
    const isShared = ({ at }: Logout) => shares && !sync && isLive(target) && tab.opened.order > at.order
    const logout = this.all.find(
      (one) => one.boundTabs.has(tab) && this.predates(origin, one) && !isShared(one),
    )
    if (logout) this.sim.violate('logout', `${tab.name}'s ${target} shows #${origin}, from before the logout`)
  }

  checkSaved(tab: Tab) {
    // A slow storage has a logout for good only once the saves that were under way have ended.
    if (this.sim.setup.persist === 'sync')
      this.saved = this.all.findLast((logout) => logout.tab === tab || logout === this.saved)
    this.checkStorage()
  }

  checkSent(tab: Tab, { id, made, effect }: Write) {
    const isBinding = (logout: Logout) =>
      logout.tab === tab || (effect === 'enqueue' && logout.settled && !logout.isCutShort)
    if (this.all.some((logout) => made.order < logout.at.order && isBinding(logout))) {
      this.sim.violate('logout', `write ${id} was sent after a logout`)
    }
  }

  /** The tab has had its storage's answer to a write. */
  noteStored(tab: Tab, write: Write) {
    const isGone = write.maker === tab && !this.sim.ledger.isPending(tab, write)
    if (isGone && this.covers(tab, write.made)) this.unstoredAtReset.add(write.id)
  }

  checkAtRest() {
    const { sim } = this
    for (const logout of this.all) {
      if (logout.settled) continue
      logout.isCutShort = logout.tab.page.isClosed
      const hearers = sim.setup.sync && !logout.isCutShort ? sim.awakeTabs() : []
      for (const tab of hearers) if (tab.opened.order < logout.at.order) logout.boundTabs.add(tab)
      if (sim.disk.operations || sim.tabs.some((tab) => tab.page.isFrozen)) continue
      logout.settled = sim.clock.moment()
      if (!logout.isCutShort && sim.setup.persist !== 'none' && !(this.saved?.at.order > logout.at.order)) {
        this.saved = logout
        this.checkStorage()
      }
    }
  }

  /** A synced tab's store is reset just before it says so. */
  private mayFollow = (tab: Tab, { at, settled }: Logout, since: Moment) =>
    this.rehydrated.has(tab)
      ? at.order > tab.opened.order
      : this.sim.setup.sync && !(settled?.order < since.order)

  private reset(tab: Tab) {
    for (const target of TARGETS) tab.runs.outdate(target, 'resetQueries')
    this.followed(tab)
  }

  private predates(id: number | undefined, { tab, at }: Logout): boolean {
    const origin = this.sim.server.origins[id]
    // A stream's item dates from its arrival.
    const isItem = (origin as Request)?.label?.startsWith('news')
    return (
      !!origin &&
      isBefore(isItem ? origin.arrived : origin.began, at, origin.tab === tab && origin.kind !== 'hand-over')
    )
  }

  /** A tab that has not logged out may have given it to one that has saved it. */
  private isShared(id: number): boolean {
    const { setup, server } = this.sim
    return setup.shares && !setup.sync && /^(ticker|news)/.test((server.origins[id] as Request).label)
  }

  private checkStorage() {
    if (!this.saved) return
    for (const [, id] of this.sim.disk.saved?.matchAll(/"origin":(\d+)/g) ?? []) {
      if (this.predates(+id, this.saved) && !this.isShared(+id))
        this.sim.violate('logout', `the storage has #${id}, from before the logout`)
    }
  }
}
