import { resetQueries } from 'dogged-query'
import { isBefore, type Moment } from '../model/clock.js'
import { originsIn, TARGETS } from '../model/resources.js'
import type { Request } from '../model/server.js'
import type { Write } from '../model/writes.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

interface Logout {
  tab: Tab
  at: Moment
  /** The storage has answered all that its tab had asked. A page that closes first has logged out only itself. */
  isFiled?: boolean
  /** Its tab may have been following another logout, of which a reset is then a part. */
  mayBeSame: boolean
  /** Since when each tab has had to know of it. */
  bound: Map<Tab, Moment>
}

/** Nothing from before a logout is shown, saved or sent. Every tab that shares a storage or a channel follows it. */
export class LogoutCheck {
  private all: Logout[] = []

  constructor(readonly sim: Simulation) {}

  isSettled = () => this.all.every(({ isFiled, mayBeSame, tab }) => isFiled || mayBeSame || tab.page.isClosed)

  hasHappenedSince = (moment: Moment) => this.all.some(({ at }) => at.order > moment.order)

  perform(tab: Tab) {
    const { main, side } = tab.stores
    const mayBeSame = this.all.some(
      ({ at, bound, mayBeSame }) =>
        !mayBeSame && at.order > tab.opened.order && !bound.has(tab) && !!tab.diskOperations,
    )
    const logout = { tab, at: this.sim.clock.moment(), bound: new Map(), mayBeSame }
    this.sim.disk.isFull = false
    this.all.push(logout)
    for (const target of TARGETS) tab.runs.outdate(target, 'resetQueries')
    tab.leave()
    resetQueries(main)
    if (side) resetQueries(side)
    if (!logout.mayBeSame) logout.bound.set(tab, logout.at)
  }

  opened(tab: Tab) {
    for (const logout of this.all)
      if (logout.isFiled && this.isSafe(tab, logout)) logout.bound.set(tab, tab.opened)
  }

  /** A logout takes every write made before it, and one that another open tab makes before it has heard. */
  mayTake = ({ made, maker }: Write) =>
    this.all.some(
      ({ at, bound }) =>
        made.order < at.order || (maker.opened.order < at.order && !(bound.get(maker)?.order < made.order)),
    )

  checkShown(tab: Tab, what: string, origin?: number) {
    if (this.all.some((logout) => logout.bound.has(tab) && this.predates(origin, logout)))
      this.sim.violate('logout', `${tab.name}'s ${what} shows #${origin}, from before the logout`)
  }

  checkSent(tab: Tab, { id, made }: Write) {
    if (this.all.some(({ at, bound }) => made.order < at.order && bound.has(tab)))
      this.sim.violate('logout', `write ${id} was sent after a logout`)
  }

  checkAtRest() {
    const { sim } = this
    const isIdle = (tab: Tab) => !tab.diskOperations && !tab.page.isFrozen && !tab.page.isClosed
    for (const logout of this.all) {
      logout.isFiled ||= !logout.mayBeSame && isIdle(logout.tab)
      if (!logout.isFiled || !(this.hasStorage() || sim.setup.sync)) continue
      for (const tab of sim.tabs) {
        if (isIdle(tab) && !logout.bound.has(tab) && this.isSafe(tab, logout))
          logout.bound.set(tab, sim.clock.moment())
      }
    }
  }

  /** Called when every tab is awake and has had the time to tidy the storage. */
  checkStorage() {
    const logout = this.all.findLast(({ isFiled }) => isFiled)
    if (!logout) return
    for (const id of originsIn([...this.sim.disk.saved.values()].join())) {
      if (this.predates(id, logout))
        this.sim.violate('logout', `the storage has #${id}, from before the logout`)
    }
  }

  /** With no storage to tell of a logout, a later page may be given old values until every earlier one has heard. */
  private isSafe(tab: Tab, { at, bound }: Logout): boolean {
    const { setup, tabs } = this.sim
    const isEarlier = (one: Tab) => one.opened.order < at.order
    if (this.hasStorage() || !(setup.sync || setup.shares) || isEarlier(tab)) return true
    // Tabs that only share a poll may never hear, and later pages then pass its value on.
    const mayGive = (other: Tab) => other !== tab && (isEarlier(other) || !setup.sync)
    return tabs.every((other) => !mayGive(other) || bound.has(other))
  }

  private hasStorage = () => this.sim.setup.outbox || this.sim.setup.persist !== 'none'

  private predates(id: number | undefined, { tab, at }: Logout): boolean {
    const { server } = this.sim
    const origin = server.origins[id]
    if (!origin || server.isMisdated(origin)) return false
    // A stream's item dates from its arrival.
    const isItem = (origin as Request).label?.startsWith('news')
    return isBefore(
      isItem ? origin.arrived : origin.began,
      at,
      origin.tab === tab && origin.kind !== 'hand-over',
    )
  }
}
