import { type EffectName, WRITE_RETRIES } from '../app/effects.js'
import type { Write } from '../model/ledger.js'
import type { WriteInput } from '../model/resources.js'
import type { Simulation } from '../simulation.js'
import type { Tab } from '../tab.js'

interface StoredRecord {
  input: WriteInput
  parked?: object
}

/** A stored write is applied, refused by the server, parked, discarded or logged out, and nothing else. */
export class KeptCheck {
  constructor(readonly sim: Simulation) {}

  stored(tab: Tab, { input: { id }, parked }: StoredRecord) {
    const { sim } = this
    const write = sim.ledger.get(id)
    sim.log?.(`${tab.name} ${parked ? 'parks' : 'stores'} write ${id}`)
    write.stored = sim.clock.moment()
    if (!parked) return
    if (write.spent <= WRITE_RETRIES.enqueue)
      sim.violate('kept', `write ${id} was parked after ${write.spent} failures`)
    write.hasGivenUp = true
  }

  deleted(tab: Tab, { input: { id } }: StoredRecord) {
    const { sim } = this
    const write = sim.ledger.get(id)
    sim.log?.(`${tab.name} deletes a record of write ${id}`)
    if (sim.disk.recordsOf(id).length || this.mayGo(write)) return
    sim.violate(
      'kept',
      `write ${id} was deleted, and had not succeeded or been refused, discarded or logged out`,
    )
  }

  /** `cancel()` takes the calls made in this tab, and those whose tab is not there to claim them. */
  cancelling(tab: Tab, effect: EffectName) {
    const { ledger, clock, setup } = this.sim
    for (const write of ledger.all) {
      const call = write.calls.get(tab)
      if (write.effect !== effect || !call || call.outcome) continue
      const { maker } = write
      if (maker === tab && ledger.isPending(tab, write)) {
        call.isCancelled = true
        ledger.noteEnd(tab, write)
      }
      const isClaimed = maker !== tab && tab.opened.order < write.made.order && !maker.page.isClosed
      // A read of the storage may find a call before its tab has had the time to announce it.
      const isUnannounced = maker.page.isFrozen || clock.elapsed - write.stored?.ms <= setup.storageLatency
      write.isDiscarded ||= !isClaimed || isUnannounced || !!write.hasGivenUp
    }
  }

  /** What the outbox still owes, if anything. `isFinal` once every parked call and every owner has had its turn. */
  debt(isFinal: boolean): string | undefined {
    const { ledger, disk } = this.sim
    const isOwed = (text: string) => !this.sim.logouts.mayLeave(ledger.get(JSON.parse(text).input.id))
    const held = isFinal && [...disk.records.values()].find(isOwed)
    if (held) return `the outbox still holds ${held}`
    for (const tab of this.sim.awakeTabs()) {
      const { pending = [], parked = [] } = tab.state().enqueue ?? {}
      const ids = [...pending, ...parked.map(({ input }) => input)].map(({ id }) => id)
      if (new Set(ids).size < ids.length) return `${tab.name} lists the calls ${ids}`
      const gone = ids.find((id) => !disk.recordsOf(id).length)
      if (gone) return `${tab.name} lists write ${gone}, which is not stored`
    }
    const lost = isFinal && ledger.all.find((write) => write.stored && !this.mayGo(write))
    return lost ? `write ${lost.id} was stored and never applied` : undefined
  }

  private mayGo = (write: Write) =>
    write.isAcknowledged || write.isRefused || write.isDiscarded || this.sim.logouts.mayTake(write)
}
