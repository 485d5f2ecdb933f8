import { EFFECTS, effectsOf } from '../app/effects.js'
import type { Write } from '../model/writes.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

/** A stored write is applied, refused by the server, parked, discarded or logged out, and nothing else. */
export class KeptCheck {
  constructor(readonly sim: Simulation) {}

  stored(tab: Tab, write: Write, owner: string | null) {
    write.storedFor = owner
    this.sim.log?.(`${tab.name} stores write ${write.id}`)
    write.stored ??= this.sim.clock.moment()
  }

  parked(write: Write) {
    const { id, effect, spent, lastFailure } = write
    if (spent <= EFFECTS[effect].retry && !/^40[349]/.test(lastFailure))
      this.sim.violate('kept', `write ${id} was parked after ${spent} failures`)
    write.hasGivenUp = true
    write.isRefused = false
  }

  deleted(tab: Tab, write: Write) {
    const { sim } = this
    sim.log?.(`${tab.name} deletes write ${write.id}`)
    if (sim.disk.has(write) || this.mayGo(write)) return
    sim.violate(
      'kept',
      `write ${write.id} was deleted, and had not succeeded or been refused, discarded or logged out`,
    )
  }

  /** The app is about to cancel a call that the tab lists. */
  cancelling(tab: Tab, write: Write) {
    write.isDiscarded = true
    this.sim.sending.cancelled.add(this.sim.writes.callIn(tab, write))
  }

  /** An effect's `cancel()` takes the calls made in this tab, and those whose tab was not seen to be open. */
  cancellingAll(tab: Tab, effect: string) {
    const { writes } = this.sim
    for (const write of writes.all) {
      if (write.effect !== effect || !writes.isPending(tab, write)) continue
      const { maker, stored } = write
      if (maker === tab) this.cancelling(tab, write)
      else if (
        maker.page.isClosed ||
        maker.page.hasBeenFrozen ||
        !(stored.ms > tab.opened.ms + this.sim.setup.storageLatency)
      )
        write.isDiscarded = true
    }
  }

  /** What the outbox still owes, if anything. `isFinal` once every parked call and every owner has had its turn. */
  debt(isFinal: boolean): string | undefined {
    const { writes, disk, setup } = this.sim
    if (!setup.outbox) return
    const [held] = isFinal ? disk.calls.values() : []
    if (held) return `the outbox still holds write ${held.write.id}`
    for (const tab of this.sim.awakeTabs()) {
      const ids = effectsOf(setup).flatMap(
        (name) => tab.state()[name]?.parked.map(({ input }) => input.id) ?? [],
      )
      if (new Set(ids).size < ids.length) return `${tab.name} lists the parked calls ${ids}`
      const gone = ids.map(writes.get).find((write) => !disk.has(write) && !write.isUnstorable)
      if (gone) return `${tab.name} lists write ${gone.id}, which is not stored`
    }
    const lost = isFinal && writes.all.find((write) => write.stored && !this.mayGo(write))
    return lost ? `write ${lost.id} was stored and never applied` : undefined
  }

  private mayGo(write: Write): boolean {
    const { logouts, writes } = this.sim
    // A page that has no note of the earlier try, which the server is applying, takes its 409 for a refusal.
    const isRefused = write.isRefused || (write.isAttemptUnstorable && write.lastFailure === 'overlap')
    const isOver = write.acknowledged || isRefused || write.isDiscarded
    return !!isOver || logouts.mayTake(write) || !!writes.creatorOf(write)?.isDiscarded
  }
}
