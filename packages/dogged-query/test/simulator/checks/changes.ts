import { isBefore } from '../model/clock.js'
import { FIRST_PAGE, partsOf, type Value } from '../model/resources.js'
import type { Write } from '../model/writes.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** How often the ids have this write, as an optimistic change or as the server's. */
export const timesIn = (ids: number[], id: number) => ids.filter((other) => Math.abs(other) === id).length

/** A change never shows twice. It shows while it is pending or has succeeded, and not at all otherwise. */
export class ChangeCheck {
  constructor(readonly sim: Simulation) {}

  /** The tab no longer has a value of the resources or records whose names begin so. */
  forget(tab: Tab, prefix: string) {
    for (const { calls } of this.sim.writes.all) {
      const shownOn = calls.get(tab)?.shownOn
      for (const name of shownOn ?? []) if (name.startsWith(prefix)) shownOn.delete(name)
    }
  }

  observe(tab: Tab, resource: string, value?: Value | Value[]) {
    const { sim } = this
    const part = partsOf(value).find(({ cursor = FIRST_PAGE }) => cursor === FIRST_PAGE)
    if (!part) return
    const { items } = part
    const origin = sim.server.origins[part.origin]
    for (const write of sim.writes.all) {
      const { id } = write
      const times = timesIn(items, id)
      if (!write.resources.includes(resource)) {
        if (times) sim.violate('keys', `${tab.name}'s ${resource} shows write ${id}, of ${write.resources}`)
        continue
      }
      const what = `${tab.name}'s ${resource}`
      const isOwed = this.checkIds('optimistic', tab, what, items, write)
      const { shownOn } = sim.writes.callIn(tab, write)
      // A change that the server's reply did not have is one that the library has put there.
      const isLaid = items.includes(-id) || (times > 0 && origin.made.order < write.applied?.order)
      if (!isOwed) shownOn.clear()
      else if (isLaid && !origin.isPartial) shownOn.add(resource)
      if (times || !isOwed || this.isHiddenByLateNews(part, write)) continue
      if (shownOn.has(resource) || this.isSurelyLacking(tab, write))
        sim.violate('optimistic', `${what} lacks write ${id}: [${items}]`)
    }
  }

  /** Checks what needs no history, and says whether the write is pending or has succeeded, as far as the tab knows. */
  checkIds(guarantee: string, tab: Tab, what: string, ids: number[], write: Write): boolean {
    const { sim } = this
    const { id } = write
    const isPending = sim.writes.isPending(tab, write)
    const isTakenForUnsent = write.isAttemptUnstorable && sim.opened > 1
    if (timesIn(ids, id) > 1 && !isTakenForUnsent)
      sim.violate(guarantee, `${what} shows write ${id} twice: [${ids}]`)
    if (ids.includes(-id)) {
      sim.owners.checkChange(tab, write)
      if (!isPending && !write.acknowledged)
        sim.violate(guarantee, `${what} still shows write ${id}, which has failed or gone`)
    }
    // The fields change before the event that tells how it ended.
    const { outcome = write.acknowledged && 'untold' } = write.calls.get(tab) ?? {}
    return isPending || outcome === 'success' || (outcome === 'untold' && ids.includes(-id))
  }

  /** Whether no value that the tab has can have this pending write. Of any other first value that cannot be decided. */
  isSurelyLacking(tab: Tab, write: Write): boolean {
    const { sim } = this
    if (!sim.writes.isPending(tab, write)) return false
    if (!sim.server.hasNews && isBefore(sim.server.lastNews, write.made, sim.opened === 1)) return true
    // A stored call counts as sent from when the storage is told that it is about to be.
    const isUnsent = write.hasOutbox ? sim.clock.elapsed < write.made.ms + write.delay : !write.request
    return isUnsent && sim.isAtRest
  }

  /** A stream's item or a hand-over that was made before a write counts as new, if it came late enough. */
  isHiddenByLateNews({ target, origin: id }: Value, { applied, acknowledged }: Write): boolean {
    const { server } = this.sim
    const origin = server.origins[id]
    if (!(origin.made.order < applied?.order)) return false
    return target === 'news' && origin.kind === 'read'
      ? origin.arrived.ms >= acknowledged?.ms
      : server.isMisdated(origin)
  }

  checkSaved(text: string) {
    for (const [, field, ids] of text.matchAll(/"(items|marks)":(\[[^\]]*-[^\]]*\])/g)) {
      const isPending = (id: number) => id < 0 && !this.sim.writes.get(-id).acknowledged
      if (JSON.parse(ids).some(isPending))
        this.sim.violate(field === 'items' ? 'optimistic' : 'once', `a pending change was saved: ${ids}`)
    }
  }
}
