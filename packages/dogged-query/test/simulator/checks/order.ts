import { isBefore } from '../model/clock.js'
import { FIRST_PAGE, partsOf, resourceOf, type Target, type Value } from '../model/resources.js'
import type { Write } from '../model/writes.js'
import type { Tab } from '../tab.js'

/** A newer value never gives way to an older one. Where their order cannot be known it may, and a fetch follows. */
export class OrderCheck {
  /** For each resource, the newest value that has been shown and not made good by a fetch. */
  private newest = new Map<string, Value>()
  /** The resources that show an older value, each with its description. */
  private debts = new Map<string, string>()

  constructor(readonly tab: Tab) {}

  observe(resource: string, value?: Value | Value[]) {
    const { sim, name } = this.tab
    const part = partsOf(value).find(({ cursor = FIRST_PAGE }) => cursor === FIRST_PAGE)
    const newest = this.newest.get(resource)
    if (!part) return this.clear(resource)
    if (newest && this.isOlder(part, newest) && !sim.server.isMisdated(sim.server.origins[part.origin])) {
      const print = ({ origin, version }: Value) => `#${origin} (version ${version})`
      const detail = `${name}'s ${resource} went back from ${print(newest)} to ${print(part)}`
      if (this.isSurelyOlder(part, newest)) sim.violate('order', detail)
      this.debts.set(resource, detail)
    } else {
      this.debts.delete(resource)
      this.newest.set(resource, part)
    }
  }

  fetched(resource: string) {
    if (this.debts.has(resource)) this.clear(resource)
  }

  /** The tab no longer has a value of the resources whose names begin so. */
  forget(prefix: string) {
    for (const resource of this.newest.keys()) if (resource.startsWith(prefix)) this.clear(resource)
  }

  checkAtRest() {
    const { tab } = this
    const { writes, opened } = tab.sim
    // The reply may have come, and be waiting for a write that it overlaps.
    const mayBeSent = (write: Write) => (write.attempts || opened > 1) && writes.isPending(tab, write)
    if (!this.debts.size || writes.all.some(mayBeSent)) return
    for (const target of tab.sim.setup.queries as readonly Target[]) {
      const debt = this.debts.get(resourceOf(tab.state(), target))
      if (debt && tab.isIdle(target)) tab.sim.violate('order', `${debt}, and no fetch follows`)
    }
  }

  private clear(resource: string) {
    this.newest.delete(resource)
    this.debts.delete(resource)
  }

  private originsOf = (...values: Value[]) => values.map(({ origin }) => this.tab.sim.server.origins[origin])

  /** Of two values whose requests overlapped, neither is the older. */
  private isOlder(value: Value, other: Value): boolean {
    if (value.version !== other.version) return value.version < other.version
    const [first, second] = this.originsOf(value, other)
    if (!first || !second || first === second) return false
    const isOnePage = first.tab === second.tab && first.kind !== 'hand-over' && second.kind !== 'hand-over'
    return isBefore(first.made, second.began, isOnePage)
  }

  /** One reply had come before the other was asked for. A poll's word of no news renews an old reply. */
  private isSurelyOlder(value: Value, other: Value): boolean {
    const [first, second] = this.originsOf(value, other)
    const areReplies = first?.kind === 'read' && second?.kind === 'read' && value.target !== 'ticker'
    return (
      areReplies && value.target !== 'feed' && isBefore(first.arrived, second.began, first.tab === second.tab)
    )
  }
}
