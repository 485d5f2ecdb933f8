import type { Call, Write } from '../model/ledger.js'
import { isLive, partsOf, resourceOf, type Target, type Value } from '../model/resources.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** How long a first value waits for a write that has not failed, in ms. */
const PATIENCE = 1000

/** An optimistic change shows exactly once while it is pending or has succeeded, and not at all otherwise. */
export class ChangeCheck {
  /** Where a call's layer has been dropped along with its entry. */
  private uncovered = new Map<Call, string[]>()
  /** For each tab and target, the resource that it last had a value for. */
  private showing = new Map<string, string | undefined>()
  /** The values that a query has shown for want of any other, as `tab target origin`. */
  private firsts = new Set<string>()
  /** For each call, the origins of the values that it may show twice on. */
  private doubtful = new Map<Call, Set<number>>()

  constructor(readonly sim: Simulation) {}

  /** `reset()` forgets a query's layers with everything else. */
  uncover(tab: Tab, target: Target) {
    for (const { calls } of this.sim.ledger.all) {
      const call = calls.get(tab)
      if (call) this.uncovered.set(call, [...(this.uncovered.get(call) ?? []), target])
    }
  }

  observe(tab: Tab, target: Target, value?: Value | Value[]) {
    const { sim } = this
    const place = `${tab.name} ${target}`
    const resource = value && resourceOf(tab.state(), target)
    const part = partsOf(value).find(({ items }) => items.length) ?? partsOf(value)[0]
    const isFirst = this.showing.get(place) !== resource
    this.showing.set(place, sim.server.origins[part?.origin]?.isPartial ? undefined : resource)
    if (!part) return
    if (!tab.firstShown.has(part.origin)) tab.firstShown.set(part.origin, sim.clock.moment())
    if (isFirst) this.firsts.add(`${place} ${part.origin}`)
    const items = partsOf(value).flatMap((page) => page.items)
    for (const write of sim.ledger.all) {
      const { id } = write
      const call = write.calls.get(tab)
      const isPending = !!call && sim.ledger.isPending(tab, write)
      // Its fields change before its callback runs.
      const hasSucceeded = call?.outcome ? call.outcome === 'success' : write.isAcknowledged
      if (items.includes(-id) && !isPending && !hasSucceeded) {
        sim.violate('optimistic', `${resource} still shows write ${id}, which has failed or gone`)
      }
      if (!call?.patched.includes(resource) || this.uncovered.get(call)?.includes(target)) continue
      if (sim.logouts.covers(tab, call.opened)) continue
      const times = items.filter((item) => Math.abs(item) === id).length
      if (times > 1 && this.mayDouble(tab, call, part, isFirst)) continue
      if (
        times > 1 ||
        (!times && (isPending || (call.outcome === 'success' && !this.mayLack(tab, write, part))))
      ) {
        sim.violate('optimistic', `${resource} shows write ${id} ${times} times: [${items}]`)
      }
    }
  }

  checkSaved(text: string) {
    if (/"items":\[[^\]]*-/.test(text))
      this.sim.violate('optimistic', `an optimistic change was saved: ${text}`)
    for (const [, marks] of text.matchAll(/"marks":(\[[^\]]*-[^\]]*\])/g)) {
      const isUnconfirmed = (id: number) => id < 0 && !this.sim.ledger.get(-id).isAcknowledged
      if (JSON.parse(marks).some(isUnconfirmed))
        this.sim.violate('once', `an optimistic change was saved: ${marks}`)
    }
  }

  /** Whether the store could neither hold this value back for the call, nor know that it has the change already. */
  mayDouble(tab: Tab, call: Call, { origin: id }: Value, isFirst: boolean): boolean {
    const { server, clock } = this.sim
    const origin = server.origins[id]
    const doubtful = this.doubtful.get(call) ?? new Set()
    const isOwn = origin.tab === tab && origin.kind !== 'hand-over'
    const wasThere = tab.firstShown.get(id)?.order < call.opened.order
    const isBlocked = this.sim.ledger.all.some(
      ({ calls }) => calls.get(tab)?.hasFailed && !calls.get(tab).outcome,
    )
    const isStalled = isBlocked || clock.elapsed - origin.arrived?.ms >= PATIENCE
    const isFetched = isOwn && origin.kind !== 'setValue'
    const isBeforeLayer = isFetched ? call.isLate && origin.arrived?.order < call.opened.order : wasThere
    if (isBeforeLayer || (isFirst && (!isOwn || isStalled))) this.doubtful.set(call, doubtful.add(id))
    return doubtful.has(id)
  }

  /** Whether a value may lack the change of a call that has succeeded. */
  mayLack(tab: Tab, write: Write, { target, origin: id }: Value): boolean {
    const origin = this.sim.server.origins[id]
    // A stream's item counts as new when it arrives, though it may have been on its way before the write.
    if (target === 'news') return origin.made.order < write.applied.order
    if (this.sim.ledger.isTied(tab, write, origin)) return true
    // A finished write's layer goes with its entry, which may be collected before an older value comes from elsewhere.
    const isOwn = origin.tab === tab && origin.kind !== 'hand-over'
    // So it does if such a value's clock says that it is the later, and there is no other to show. It is then stale.
    const mayBeRestored = this.sim.logouts.rehydrated.has(tab)
    if (
      (!isOwn || mayBeRestored) &&
      this.firsts.has(`${tab.name} ${target} ${id}`) &&
      origin.made.order < write.applied.order
    )
      return true
    return !isOwn && !isLive(target) && this.sim.clock.elapsed - write.applied.ms >= this.sim.setup.gcTime
  }
}
