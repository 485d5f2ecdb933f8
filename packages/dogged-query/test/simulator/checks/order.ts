import { isBefore } from '../model/clock.js'
import { FIRST_PAGE, partsOf, resourceOf, type Target, type Value } from '../model/resources.js'
import type { Tab } from '../tab.js'

/** A newer value never gives way to an older one, unless a fetch follows. */
export class OrderCheck {
  /** For each resource, the newest value that has been shown and not made good by a fetch. */
  private newest = new Map<string, Value>()
  /** The resources that show an older value, each with its description. */
  private debts = new Map<string, string>()
  private present = new Map<Target, string>()
  private leftAt = new Map<string, number>()

  constructor(readonly tab: Tab) {}

  observe(target: Target, value?: Value | Value[]) {
    const { clock, setup } = this.tab.sim
    const resource = resourceOf(this.tab.state(), target)
    const before = this.present.get(target)
    if (before !== resource) {
      if (clock.elapsed - this.leftAt.get(resource) >= setup.gcTime) this.clear(resource)
      this.leftAt.set(before, clock.elapsed)
      this.present.set(target, resource)
    }
    const part = partsOf(value).find(({ cursor = FIRST_PAGE }) => cursor === FIRST_PAGE)
    const newest = this.newest.get(resource)
    if (!part) return this.clear(resource)
    if (newest && this.isOlder(part, newest)) {
      const print = ({ origin, version }: Value) => `#${origin} (version ${version})`
      this.debts.set(resource, `${resource} went back from ${print(newest)} to ${print(part)}`)
    } else {
      this.debts.delete(resource)
      this.newest.set(resource, part)
    }
  }

  fetched(resource: string) {
    if (this.debts.has(resource)) this.clear(resource)
  }

  forget(target: Target) {
    for (const resource of this.newest.keys()) if (resource.startsWith(`${target}/`)) this.clear(resource)
  }

  checkAtRest() {
    const { tab } = this
    if (!this.debts.size) return
    for (const [target, resource] of this.present) {
      if (!this.debts.has(resource) || !tab.isNeeded(target) || tab.isHeldBack(target)) continue
      const { __trigger, status } = tab.query(target)
      if (__trigger || status === 'error') continue
      tab.sim.violate('order', `${tab.name}'s ${this.debts.get(resource)}, and no fetch follows`)
    }
  }

  private clear(resource: string) {
    this.newest.delete(resource)
    this.debts.delete(resource)
  }

  /** Of two values whose requests overlapped, neither is the older. */
  private isOlder(value: Value, other: Value): boolean {
    if (value.version !== other.version) return value.version < other.version
    const [first, second] = [value, other].map(({ origin }) => this.tab.sim.server.origins[origin])
    if (!first || !second || first === second) return false
    const isOnePage = first.tab === second.tab && first.kind !== 'hand-over' && second.kind !== 'hand-over'
    return isBefore(first.made, second.began, isOnePage)
  }
}
